#!/usr/bin/env bash
# build_wasm.sh FOLDER: builds the signature and the comparisons for wasm32 with SIMD128.
set -euo pipefail
folder=$1
compiler=(clang --target=wasm32-wasi -msimd128 -std=c11 -O1 -DTAC_SMALL_CODE -D_POSIX_C_SOURCE=200809L
    -DTAC_HAS_PLAIN -DTAC_HAS_SIMD128 -Iinclude -Ikernel -Itests -Isupport)
rm -rf "$folder"
mkdir -p "$folder/tests"

# Lines of SOURCE -o OBJECT and flags. The hot loops are compiled once for each tier.
for source in kernel/*/*.c support/reference/*.c tests/compare/*.c tests/scenario/*.c; do
    object=$folder/${source//\//-}
    echo "$source -o $object.o"
    [[ $source != *_simd.c ]] || echo "$source -o $object.128.o -DTAC_KERNELS_SIMD128"
done | xargs -P "$(nproc)" -L 1 "${compiler[@]}" -c

for program in signature:scenario compare:compare; do
    "${compiler[@]}" -O0 -Wl,-z,stack-size=1048576 "$folder"/{kernel,support-reference,tests-"${program#*:}"}-*.o \
        -o "$folder/tests/tacgrid-${program%:*}"
done
