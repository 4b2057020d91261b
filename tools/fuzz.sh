#!/usr/bin/env bash
# Runs each libFuzzer target for some seconds, one to a core. The comparisons play small cases, or
# with TACGRID_FUZZ_LARGE set, those of the tests. Corpora and findings stay in build/fuzzing.
set -euo pipefail
source tools/common.sh

seconds=${1:-10}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { say "usage: ./dev fuzz [SECONDS [TARGET...]]" && exit 2; }
mapfile -t comparisons < <(sed -n 's/^ *X([a-z_]*, \([a-z_]*\),.*/\1/p' tests/compare/comparisons.h | sort -u)
parsers=(saved_path room_text map_text)
targets=("${comparisons[@]}" "${parsers[@]}")
for name in "${@:2}"; do
    [[ " ${targets[*]} " == *" $name "* ]] || { say "no target '$name' among: ${targets[*]}" && exit 2; }
done
[ $# -le 1 ] || targets=("${@:2}")
sanitized_variant
compile build/variants/sanitize "${targets[@]/#/fuzz/fuzz-}"

# Entropic scheduling and the stacks of allocations would each cost as much as the comparison does.
# Leaks are looked for at exit only, since libFuzzer would repeat every input that grows a context.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=0:quarantine_size_mb=16}

# CI repeats the same inputs, so that its verdict on a commit does not depend on luck.
seed=0
[ -z "${CI:-}" ] || seed=1

run_target() {
    local folder=build/fuzzing/$1 inputs=(-max_len=256 -len_control=0 -entropic=0 -detect_leaks=0)
    mkdir -p "$folder/corpus"
    rm -f "$folder/passed"
    [[ " ${parsers[*]} " != *" $1 "* ]] || inputs=(-max_len=3000 -dict=fuzz/words.dict)
    if "build/variants/sanitize/fuzz/fuzz-$1" "$folder/corpus" -max_total_time="$seconds" \
        -seed="$seed" -timeout=60 -print_final_stats=1 -artifact_prefix="$folder/" "${inputs[@]}" 2>"$folder/log"; then
        touch "$folder/passed"
    else
        tail -n 40 "$folder/log" >&2
    fi
    local runs
    runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log")
    echo "$1: $runs runs, $((runs / seconds)) a second"
}

cores=$(getconf _NPROCESSORS_ONLN)
for name in "${targets[@]}"; do
    while [ "$(jobs -pr | wc -l)" -ge "$cores" ]; do sleep 0.1; done
    run_target "$name" &
done
wait
for name in "${targets[@]}"; do [ -f "build/fuzzing/$name/passed" ] || exit 1; done
