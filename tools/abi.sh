#!/usr/bin/env bash
# Compares the shared library with the ABI on record. Additions pass; record them at a release.
set -euo pipefail
source tools/common.sh

need_to_build abigail-tools
[ "$(uname -m)" = x86_64 ] || { say "skipped: the ABI is recorded for x86-64" && exit 0; }
CC=gcc variant abi -Dtools=disabled -Ddefault_library=shared -Doptimization=0 -Ddebug=true
compile build/variants/abi
library=build/variants/abi/kernel/libtacgrid.so
record=tests/abi/x86_64.abi

dump() {
    abidw --headers-dir include/tacgrid --drop-private-types --drop-undefined-syms --no-corpus-path \
        --no-comp-dir-path --no-show-locs --no-elf-needed --type-id-style hash "$library" >"$1"
}

if [ "${1:-}" = record ]; then dump $record; fi
dump build/variants/abi/current.abi
abidiff --no-added-syms --suppressions tests/abi/growth.suppressions $record build/variants/abi/current.abi
declared=$(python3 -c 'import sys; sys.path[0] = "tools"; import headers
print(*sorted(function.name for function in headers.functions()), sep="\n")')
diff <(echo "$declared") <(nm -D --defined-only -j $library | LC_ALL=C sort)
echo "abi: compatible, and exactly the $(wc -l <<<"$declared") declared functions are exported"
