#!/usr/bin/env bash
# Whole processes under hyperfine, so that start-up, set-up and checksums count too.
set -euo pipefail
bench=$(dirname "$0")/../build/bench/tacgrid-bench
# What follows the map, such as its --legend, goes to the benchmark.
map=${1:-mixed-64}

for workload in threat:200 threat-long:20 reach-list:50 field:50 turn:2; do
    arguments=(--job "${workload%:*}" --map "$map" "${@:2}")
    command=$(printf '%q ' "$bench" "${arguments[@]}" --passes "${workload#*:}")
    commands=(-n reference "$command --method reference")
    [ "${workload%:*}" = turn ] || commands+=(-n baseline "$command --method baseline")
    for tier in plain simd128 avx2; do
        if [ $tier = plain ] || "$bench" --job follow-10 --isa $tier --passes 1 >/dev/null 2>&1; then
            commands+=(-n "$tier" "$command --method tacgrid --isa $tier")
        fi
    done
    "$bench" "${arguments[@]}" --method tacgrid --passes 1 >/dev/null
    echo "== ${workload%:*} on $map, ${workload#*:} passes"
    hyperfine --shell=none --warmup 1 --runs 4 "${commands[@]}"
done
