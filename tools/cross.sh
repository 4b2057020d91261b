#!/usr/bin/env bash
# The signature and the comparisons on other CPUs, as the library ships there, and under wine.
set -euo pipefail
source tools/common.sh

need_to_build clang lld llvm qemu-user nodejs gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    binaryen make wasi-libc libclang-rt-dev-wasm32 gcc-mingw-w64-x86-64-win32
programs=(tests/tacgrid-signature tests/tacgrid-compare)
suffix=

# check PLATFORM TIERS CASES FOLDER [RUNNER...]: the tiers must be exactly those expected.
check() {
    local output
    "${@:5}" "$4/tests/tacgrid-signature$suffix" "$1" | tr -d '\r'
    output=$("${@:5}" "$4/tests/tacgrid-compare$suffix" "$3" | tr -d '\r')
    echo "$1: comparisons, ${output//$'\n'/; }"
    [[ $output == tiers:\ $2$'\n'* ]] || { say "$1 should run the tiers: $2" && return 1; }
}

build "${programs[@]}"
check host '*' 1 build
if [ "$(uname -m)" = x86_64 ]; then
    check x86-64-without-avx2 'plain simd128' 10 build qemu-x86_64 -cpu qemu64
    # A compiler may use any of these in the AVX2 tier, so that tier needs them all.
    check x86-64-v3 'plain simd128 avx2' 1 build qemu-x86_64 -cpu max
    for feature in avx2 bmi2 fma f16c movbe abm; do
        tiers=$(qemu-x86_64 -cpu "max,-$feature" build/tests/tacgrid-compare 1 steps)
        [[ $tiers == $'tiers: plain simd128\n'* ]] || { say "without $feature, $tiers" && exit 1; }
    done
fi

simde=$(lone_simde)
configure build/variants/aarch64 --cross-file tools/cross/aarch64.ini -Dstrict=true -Dwerror="$werror" \
    -Dpeers=disabled -Ddefault_library=static "-Dc_args=$simde" -Dc_link_args=-static
compile build/variants/aarch64 "${programs[@]}"
check aarch64 'plain simd128' 30 build/variants/aarch64 qemu-aarch64

make -s -j"$(nproc)" -f tools/cross/wasm_tests.mk out=build/variants/javascript/wasm tests=build/variants/wasm32/tests
# Node 20 can abort in a fast call to WASI once the memory has grown.
check wasm32 simd128 60 build/variants/wasm32 node --no-warnings --no-turbo-fast-api-calls \
    --experimental-wasi-unstable-preview1 tools/cross/run_wasi.mjs

windows=build/variants/windows
# Its plain tier is the one that MSVC, or a CPU without vectors, would get.
variant windows --cross-file tools/cross/windows.ini -Ddefault_library=both -Doptimization=1 \
    "-Dc_args=$simde -DTAC_SMALL_CODE -DTAC_WORDS_ONLY"
compile $windows "${programs[@]/%/.exe}" kernel/libtacgrid-1.dll
exports() { x86_64-w64-mingw32-objdump -p "$1" | grep -c '\] tac_' || true; }
declared=$(cat include/tacgrid/*.h | grep -c '^TAC_API')
[ "$(exports $windows/kernel/libtacgrid-1.dll)" = "$declared" ] ||
    { say "the DLL should export exactly the $declared functions" && exit 1; }
[ "$(exports $windows/tests/tacgrid-signature.exe)" = 0 ] ||
    { say "a program with the static library exports its functions" && exit 1; }
# CMake must take SIMDe, and nothing else, from the host's headers.
need cmake
quietly cmake -G Ninja -B $windows-cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
compile $windows-cmake CMakeFiles/tacgrid.dir/tiers/AVX2_grid_set_simd.c.obj
[ "$(uname -m)" = x86_64 ] || { echo "windows: built; skipped running it, which takes x86-64" && exit 0; }

need wine wine64
export WINEPREFIX=$PWD/build/variants/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver -k || true' EXIT
wine wineboot >/dev/null 2>&1
host_tiers=$(build/tests/tacgrid-compare 1 steps | sed -n 's/^tiers: //p')
suffix=.exe check windows "$host_tiers" 60 $windows wine
x86_64-w64-mingw32-gcc -Iinclude tests/scenario/*.c \
    $windows/kernel/libtacgrid.dll.a -o $windows/kernel/signature.exe
wine $windows/kernel/signature.exe windows-dll | tr -d '\r'
