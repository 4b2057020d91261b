#!/usr/bin/env bash
# Builds and runs the README's program, outside the checkout, through every way to get the library.
set -euo pipefail
source tools/common.sh

need_to_build cmake make g++ clang lld llvm libwine-dev
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
snapshot "$work/source"
cd "$work"
python3 "$root/tools/doc_examples.py" "$root/README.md" c >main.c
python3 "$root/tools/doc_examples.py" "$root/README.md" text >expected
cp "$root/tests/package/tiers.c" .

prints() {
    local output
    output=$("${@:3}")
    [ "$output" = "$2" ] || { say "$1 printed: $output" && return 1; }
    echo "$1: ok"
}
prints_zone() { prints "$1" "$(cat "$work/expected")" "$2"; }

# shellcheck source=tools/package/meson.sh
source "$root/tools/package/meson.sh"
# The drop-in is a few long compilations, which would leave a core idle.
# shellcheck source=tools/package/drop_in.sh
source "$root/tools/package/drop_in.sh" &
# shellcheck source=tools/package/cmake.sh
source "$root/tools/package/cmake.sh"
# shellcheck source=tools/package/clang_cl.sh
source "$root/tools/package/clang_cl.sh"
wait $!
