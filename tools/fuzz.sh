#!/usr/bin/env bash
# Runs each libFuzzer target for some seconds. Corpora and findings stay in build/fuzzing.
set -euo pipefail
source tools/common.sh

seconds=${1:-10}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { say "usage: ./dev fuzz [SECONDS]" && exit 2; }
comparisons=(reach areas fields routes sight threats order calls)
parsers=(saved_path room_text map_text)
targets=("${comparisons[@]}" "${parsers[@]}")
sanitized_variant
compile build/variants/sanitize "${targets[@]/#/fuzz/fuzz-}"

failed=0
for name in "${targets[@]}"; do
    folder=build/fuzzing/$name
    mkdir -p "$folder/corpus"
    inputs=(-max_len=256 -len_control=0)
    [[ " ${parsers[*]} " != *" $name "* ]] || inputs=(-max_len=3000 -dict=fuzz/words.dict)
    if ! "build/variants/sanitize/fuzz/fuzz-$name" "$folder/corpus" -max_total_time="$seconds" \
        -timeout=60 -print_final_stats=1 -artifact_prefix="$folder/" "${inputs[@]}" 2>"$folder/log"; then
        tail -n 40 "$folder/log" >&2
        failed=1
    fi
    echo "$name: $(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log") runs"
done
exit $failed
