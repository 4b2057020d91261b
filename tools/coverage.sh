#!/usr/bin/env bash
# Line coverage of kernel/, from the tests and from the corpora that ./dev fuzz has left.
set -euo pipefail
source tools/common.sh

need_to_build clang libclang-rt-dev llvm libcriterion-dev libjansson-dev
folder=build/variants/coverage
export LLVM_PROFILE_FILE=$PWD/$folder/%m.profraw
profiling='-fprofile-instr-generate -fcoverage-mapping'
CC=clang variant coverage -Dfuzzers=true -Doptimization=1 "-Dc_args=$profiling -DTAC_SMALL_CODE" \
    "-Dc_link_args=$profiling -fsanitize=fuzzer-no-link"
compile $folder
rm -f $folder/*.profraw
$folder/tests/tacgrid-compare 500
$folder/tests/tacgrid-unit --filter '!(compare|memory|perft)/*'
$folder/tests/tacgrid-signature
for corpus in build/fuzzing/*/corpus; do
    [ ! -d "$corpus" ] || "$folder/fuzz/fuzz-$(basename "$(dirname "$corpus")")" -runs=0 "$corpus" 2>/dev/null
done
llvm-profdata merge $folder/*.profraw -o $folder/all.profdata
llvm-cov report $folder/tests/tacgrid-unit -instr-profile=$folder/all.profdata \
    -ignore-filename-regex='/(bench|support|tests)/[^.]*[.][ch]$' |
    awk '$10 ~ /%/ { sub(".*kernel/", "", $1); printf "%-32s %5d lines %8s\n", $1, $8, $10 }'
