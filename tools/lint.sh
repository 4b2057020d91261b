#!/usr/bin/env bash
# Formatting, clang-tidy, strict warnings under gcc and clang, and the other languages' linters.
set -euo pipefail
source tools/common.sh

need_to_build clang clang-format clang-tidy shellcheck mypy g++ libcriterion-dev libjansson-dev \
    libtcod-dev libboost-graph-dev eslint
folders=(bench bindings examples fuzz include kernel support tests tools)
mapfile -t c_files < <(find "${folders[@]}" -name '*.[ch]' -o -name '*.cpp')

command -v ruff >/dev/null || from_conda ruff --no-deps ruff
ruff=$(command -v ruff || echo build/variants/ruff/bin/ruff)

clang-format --dry-run --Werror "${c_files[@]}"
shellcheck -x dev .ci/run tools/*.sh tools/*/*.sh bindings/*/*.sh
# Debian keeps its modules where only its own build of node looks.
NODE_PATH=/usr/share/nodejs eslint --format unix --ext .js,.mjs tests tools
"$ruff" check -q --no-cache "${folders[@]}"
"$ruff" format -q --no-cache --diff "${folders[@]}"
mypy --strict --cache-dir=build/variants/mypy tools/*.py bindings/generator/*.py
python3 tools/api_reference.py | diff docs/api.md - || { say "docs/api.md is stale: run ./dev docs" && exit 1; }

# This folder is never built; it only says how every file is compiled.
CC=clang CXX=clang++ variant lint -Dfuzzers=true -Dpeers=enabled -Doptimization=0
compile build/variants/lint build.ninja
python3 tools/check_sources.py build/variants/lint
echo "lint: clean"
