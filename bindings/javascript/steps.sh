# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/bindings.sh sets dist, work and cases
# The npm package. The playground sources this too, for prepare, pack and $node_tools.

javascript=$PWD/bindings/javascript
javascript_build=build/variants/javascript
node_tools=$PWD/$javascript_build/tools

prepare() {
    need clang lld wasi-libc libclang-rt-dev-wasm32 libsimde-dev make python3 nodejs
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

pack() {
    make_javascript
    cp "$javascript_build/wasm/tacgrid.tgz" \
        "$dist/tacgrid-$(cat "$node_tools/stage/src/generated/version").tgz"
}
