# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/bindings.sh sets dist, work, cases and world_cases
# The npm package. The playground sources this too, for prepare, pack and $node_tools.

javascript=$PWD/bindings/javascript
javascript_build=build/variants/javascript
node_tools=$PWD/$javascript_build/tools

prepare() {
    need clang lld binaryen wasi-libc libclang-rt-dev-wasm32 make python3 nodejs
    command -v npm >/dev/null || need npm
    cmp -s "$javascript/tools/package-lock.json" "$node_tools/installed" && return
    say "installing TypeScript, the linters and the benchmark's peers into build/"
    mkdir -p "$node_tools"
    cp "$javascript"/tools/package{,-lock}.json "$node_tools"
    npm ci --prefix "$node_tools" --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
    cp "$node_tools/package-lock.json" "$node_tools/installed"
}

make_javascript() {
    make -s -j"$(nproc)" -f bindings/javascript/package.mk \
        out="$javascript_build/wasm" tools="$javascript_build/tools" "$@" >&2
}

# The types are checked as they are emitted.
lint() {
    need clang-tidy
    local stage=$node_tools/stage warnings=(-std=c11 -Wall -Wextra -Werror -Iinclude)
    quietly clang-tidy --quiet "$javascript/bench/calls.c" -- "${warnings[@]}"
    # One of the kernels brings in the wasm intrinsics, which ./dev lint does not compile.
    quietly clang-tidy --quiet "$javascript"/glue/*.c kernel/grid/set_simd.c -- "${warnings[@]}" \
        -Ikernel --target=wasm32-wasi -msimd128 -DTAC_KERNELS_SIMD128 -DTAC_HAS_SIMD128
    make_javascript "$javascript_build/tools/stage/checked"
    "$node_tools/node_modules/.bin/prettier" --log-level warn --check "$javascript"/{src,test,bench,tools/*.mjs}
    rm -rf "$stage"/{test,bench}
    cp -r "$javascript"/{test,bench,tools/eslint.config.mjs} "$stage"
    (cd "$stage" && ../node_modules/.bin/eslint --max-warnings 0 --ignore-pattern src/generated src test bench)
}

javascript_tarball() { echo "$dist/tacgrid-$(cat "$node_tools/stage/src/generated/version").tgz"; }

pack() {
    make_javascript
    cp "$javascript_build/wasm/tacgrid.tgz" "$(javascript_tarball)"
    within_budget tacgrid.wasm "$(wc -c <"$javascript_build/wasm/tacgrid.wasm")" 900000
}

# install_javascript FOLDER: the packed package, as a user gets it.
install_javascript() {
    mkdir -p "$1"
    echo '{ "private": true, "type": "module" }' >"$1/package.json"
    npm install --prefix "$1" --offline --no-audit --no-fund --loglevel=error "$(javascript_tarball)" >/dev/null
}

check() {
    local root=$PWD log=$work/tests.log status=0 passed failed
    install_javascript "$work/check"
    cp "$javascript"/test/*.js "$work/check"
    (cd "$work/check" && TACGRID_ROOT=$root TACGRID_CASES=$cases TACGRID_WORLD_CASES=$world_cases \
        TACGRID_TOOLS=$node_tools node --test --test-reporter=tap ./*.test.js) >"$log" || status=$?
    [ "$status" = 0 ] || sed -n '/^ *not ok/,/^ *\.\.\.$/p' "$log" >&2
    passed=$(sed -n 's/^# pass //p' "$log")
    failed=$(awk '/^# (fail|cancelled) / { count += $3 } END { print count + 0 }' "$log")
    echo "javascript: ${passed:-0} passed, $failed failed"
    [ "$status" = 0 ] && [ "${passed:-0}" != 0 ] && [ "$failed" = 0 ]
}

measure() {
    local peer
    install_javascript "$work/measure"
    cp "$javascript"/bench/*.js "$work/measure"
    for peer in pathfinding easystarjs rot-js; do
        ln -s "$node_tools/node_modules/$peer" "$work/measure/node_modules"
    done
    "${CC:-cc}" -std=c11 -O2 -Iinclude "$javascript/bench/calls.c" build/kernel/libtacgrid.a -o "$work/measure/calls"
    node "$work/measure/main.js" "${TACGRID_DATA:-../shared}/maps/movingai/den520d.map" "$work/measure/calls"
}
