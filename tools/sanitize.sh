#!/usr/bin/env bash
# Every suite, the signature and the programs under ASan and UBSan, and the threads under TSan.
# With `build`, it only compiles them.
set -euo pipefail
source tools/common.sh

sanitized_variant
folder=build/variants/sanitize
compile $folder
CC=clang variant threads -Db_sanitize=thread -Db_lundef=false -Doptimization=0 -Ddebug=true
compile build/variants/threads tests/tacgrid-threads
[ "${1:-}" != build ] || exit 0

export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1
TACGRID_FEW_SEEDS=1 $folder/tests/tacgrid-unit &
$folder/tests/tacgrid-signature sanitized
python3 tests/programs.py $folder

# ThreadSanitizer cannot cope with the address randomisation of some kernels.
fixed_layout=(setarch "$(uname -m)" -R)
"${fixed_layout[@]}" true 2>/dev/null || fixed_layout=()
TSAN_OPTIONS=halt_on_error=1 "${fixed_layout[@]}" build/variants/threads/tests/tacgrid-threads
wait $!
