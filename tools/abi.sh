#!/usr/bin/env bash
# Compares the ABI with the last release's record. New functions pass, and so do fields appended to
# structs that lead with their size. `record` then puts this version's record in its place.
# It also holds the kernel to its budget of code, and to files that use each other one way only.
set -euo pipefail
source tools/common.sh

need_to_build abigail-tools
[ "$(uname -m)" = x86_64 ] || { say "skipped: the ABI is recorded for x86-64" && exit 0; }
build all
folder=build/variants/abi
mkdir -p $folder

# libabigail tells private types from public ones by file name, and ours share names. So it reads
# empty twins of the functions, which see only the public headers and must match the real exports.
python3 tools/abi_twins.py >$folder/twins.c
soname=$(objdump -p build/kernel/libtacgrid.so | awk '$1 == "SONAME" { print $2 }')
gcc -g -shared -fPIC -Iinclude "-Wl,-soname,$soname" $folder/twins.c -o $folder/twins.so
exports() { nm -D --defined-only -j "$1"; }
diff <(exports $folder/twins.so) <(exports build/kernel/libtacgrid.so)

abidw --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
    --type-id-style hash $folder/twins.so >$folder/current.abi
record=$(echo tests/abi/x86_64-*.abi)
python3 tools/abi_trim.py "$record" $folder/current.abi >$folder/trimmed.abi
abidiff --no-added-syms "$record" $folder/trimmed.abi
echo "abi: compatible with $record"
echo "abi: exactly the $(exports $folder/twins.so | wc -l) declared functions are exported"
python3 tools/cycles.py build
within_budget "the shared library's code" "$(size build/kernel/libtacgrid.so | awk 'NR == 2 { print $1 }')" 2200000

if [ "${1:-}" = record ]; then
    release=$(sed -n "s/^  version: '\([0-9]*\.[0-9]*\)\..*/\1/p" meson.build)
    new_record=tests/abi/x86_64-$release.abi
    [ "$new_record" != "$record" ] || { say "$record exists: raise the version first" && exit 1; }
    cp $folder/current.abi "$new_record"
    rm "$record"
fi
