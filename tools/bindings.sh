#!/usr/bin/env bash
# Lints and packs each binding into build/dist, installs it outside the checkout and tests it there.
# With --bench it then times the binding beside its peers.
#
# bindings/NAME/steps.sh defines prepare, lint, pack, check and measure. They run from the project's
# root, with $dist, an empty folder $work, and C's answers in the files $cases and $world_cases.
set -euo pipefail
source tools/common.sh

all=(python javascript csharp godot playground)
steps=(prepare lint pack check)
names=()
for argument in "$@"; do
    if [ "$argument" = --bench ]; then
        steps=(prepare pack check measure)
    elif [[ " ${all[*]} " == *" $argument "* ]]; then
        names+=("$argument")
    else
        say "usage: ./dev bindings [--bench] [NAME...], where a name is one of: ${all[*]}"
        exit 2
    fi
done
# CI has no time to fetch Godot, so there its steps run only when it is named.
skipped=
[ ${#names[@]} != 0 ] || { names=("${all[@]}") && skipped=${CI:+godot}; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export dist=$PWD/build/dist cases=$scratch/cases.txt world_cases=$scratch/world_cases.txt
build tests/tacgrid-binding-cases
build/tests/tacgrid-binding-cases >"$cases"
build/tests/tacgrid-binding-cases world >"$world_cases"
mkdir -p "$dist"

for name in "${names[@]}"; do
    (
        export work=$scratch/$name
        mkdir -p "$work"
        # shellcheck source=/dev/null
        source "bindings/$name/steps.sh"
        [ "$name" != "$skipped" ] || steps=(skip)
        for step in "${steps[@]}"; do "$step"; done
    )
done
