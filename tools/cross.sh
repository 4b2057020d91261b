#!/usr/bin/env bash
# The signature and the comparisons on other compilers and CPUs, and the Windows DLL.
set -euo pipefail
source tools/common.sh

need_to_build clang lld llvm qemu-user nodejs gcc-aarch64-linux-gnu libc6-dev-arm64-cross \
    wasi-libc libclang-rt-dev-wasm32 gcc-mingw-w64-x86-64-win32
programs=(tests/tacgrid-signature tests/tacgrid-compare)

# check PLATFORM TIERS CASES FOLDER [RUNNER...]: the tiers must be exactly those expected.
check() {
    local output
    "${@:5}" "$4/tests/tacgrid-signature" "$1"
    output=$("${@:5}" "$4/tests/tacgrid-compare" "$3")
    echo "$1: comparisons, ${output//$'\n'/; }"
    [[ $output == tiers:\ $2$'\n'* ]] || { say "$1 should run the tiers: $2" && return 1; }
}

build "${programs[@]}"
check host '*' 20 build
CC=clang variant clang -Doptimization=2
compile build/variants/clang "${programs[@]}"
check host-clang '*' 100 build/variants/clang
if [ "$(uname -m)" = x86_64 ]; then
    check x86-64-without-avx2 'plain simd128' 40 build qemu-x86_64 -cpu qemu64
fi

# Only SIMDe may come from the host's headers.
simde=$PWD/build/variants/simde
mkdir -p "$simde"
ln -sfn /usr/include/simde "$simde/simde"

# The other CPUs check the instructions, and need not compile every specialised copy of a kernel.
variant aarch64 --cross-file tools/cross/aarch64.ini "-Dc_args=-isystem $simde -DTAC_SMALL_CODE" \
    -Dc_link_args=-static -Doptimization=1
compile build/variants/aarch64 "${programs[@]}"
check aarch64 'plain simd128' 40 build/variants/aarch64 qemu-aarch64

# Meson does not know the wasm linker.
tools/cross/build_wasm.sh build/variants/wasm32 "$simde"
check wasm32 'plain simd128' 60 build/variants/wasm32 node --no-warnings --experimental-wasi-unstable-preview1 tools/cross/run_wasi.mjs

variant windows --cross-file tools/cross/windows.ini "-Dc_args=-isystem $simde" -Dtools=disabled \
    -Ddefault_library=shared -Doptimization=0
compile build/variants/windows
dll=build/variants/windows/kernel/libtacgrid-1.dll
exported=$(x86_64-w64-mingw32-objdump -p $dll | grep -c '\] tac_')
declared=$(cat include/tacgrid/*.h | grep -c '^TAC_API')
[ "$exported" = "$declared" ] || { say "the DLL exports $exported functions, not $declared" && exit 1; }
echo "windows: built $dll, not run"
