# shellcheck shell=bash disable=SC2154 # package.sh sets $root and $work
# clang-cl takes the AVX2 tier by every route. Wine's C library stands in for Microsoft's.

wine_libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
[ -d $wine_libraries ] || { echo "clang-cl: skipped, which takes Debian's Wine for x86-64" && return; }

mkdir -p windows/{bin,include,lib}
ln -s "$(command -v clang)" windows/bin/clang-cl
ln -s /usr/include/simde windows/include/simde
ln -s $wine_libraries/libucrtbase.a windows/lib/msvcrt.lib
ln -s $wine_libraries/libucrtbase.a windows/lib/libcmt.lib
ln -s $wine_libraries/libwinecrt0.a windows/lib/oldnames.lib
ln -s $wine_libraries/libkernel32.a windows/lib/kernel32.lib

for_windows() {
    PATH=$work/windows/bin:$PATH LIB=$work/windows/lib \
        INCLUDE="/usr/include/wine/wine/msvcrt;/usr/include/wine/wine/windows;$work/windows/include" quietly "$@"
}

# has_avx2 NAME FOLDER OBJECT: without the flag SIMDe would compile all the same, and emulate.
has_avx2() {
    for_windows ninja -C "$2" "$3"
    [[ $(llvm-objdump -d "$2/$3") == *ymm* ]] || { say "clang-cl, $1: the AVX2 tier has no AVX2" && return 1; }
    echo "clang-cl, $1: ok"
}

for_windows clang-cl /std:c11 /Zs -DTAC_WITH_AVX2 "/Tc$root/build/dist/tacgrid/tacgrid_avx2.c"
echo "clang-cl, drop-in: ok"

for_windows cmake -G Ninja -S source -B windows/cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=clang-cl \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DTACGRID_SIMDE_DIR="$work/windows/include"
has_avx2 CMake windows/cmake CMakeFiles/tacgrid.dir/tiers/AVX2_grid_set_simd.c.obj

printf "[binaries]\nc = 'clang-cl'\nar = 'llvm-lib'\n" >windows/clang-cl.ini
for_windows meson setup source windows/meson --cross-file "$root/tools/cross/windows.ini" \
    --cross-file windows/clang-cl.ini -Dtools=disabled -Doptimization=0
has_avx2 Meson windows/meson kernel/libtier-avx2.a.p/grid_set_simd.c.obj
