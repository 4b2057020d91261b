# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/bindings.sh sets dist and work
# The playground. It is staged under the npm package's tools, so that it finds them.

javascript_step() (
    # shellcheck source=/dev/null
    source bindings/javascript/steps.sh
    "$@"
)
show_node_tools() { echo "$node_tools"; }

playground=$PWD/bindings/playground
page=$dist/playground/index.html
tools=$(javascript_step show_node_tools)
stage=$tools/playground

prepare() {
    javascript_step prepare
    need chromium fonts-dejavu-core
}

# Copies the sources, and installs the package's tarball beside them as a user would.
stage_sources() {
    mkdir -p "$dist"
    javascript_step pack
    rm -rf "$stage"
    cp -r "$playground" "$stage"
    in_stage npm install --no-save --ignore-scripts --no-audit --no-fund --loglevel=error \
        --prefer-offline "$(javascript_step javascript_tarball)" >/dev/null
}

in_stage() (cd "$stage" && PATH=$tools/node_modules/.bin:$PATH "$@")

lint() {
    stage_sources
    in_stage tsc -p .
    in_stage eslint --max-warnings 0 src tools test
    in_stage prettier --log-level warn --config "$playground/../javascript/.prettierrc.json" \
        --check src tools test ./*.js
}

pack() {
    stage_sources
    mkdir -p "$dist/playground"
    in_stage node tools/build.js "$page"
}

drive() { in_stage node test/run.js "$work" "$PWD/include" "$PWD/build/kernel/libtacgrid.a" "$@"; }

# CI has time for only a few of the tests in Firefox.
check() {
    local firefox=${FIREFOX:-$PWD/build/variants/firefox/bin/firefox}
    cp "$page" "$work"
    drive chromium
    if [ -z "${FIREFOX:-}" ]; then
        need libgtk-3-0 libasound2 libx11-xcb1
        from_conda firefox firefox
    fi
    FIREFOX=$firefox drive firefox "${CI:+mouse drags|1\.1 shared|X-COM-like: the opening}"
}

measure() {
    need pngquant
    in_stage node test/picture.js "$page" "$work/picture.png"
    pngquant --force --nofs --speed 1 --strip --output docs/playground.png "$work/picture.png"
}
