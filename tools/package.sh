#!/usr/bin/env bash
# Builds and runs the README's program, outside the checkout, through every way to get the library.
set -euo pipefail
source tools/common.sh

need_to_build cmake make g++ git xz-utils
root=$PWD
python3 tools/dist.py build/dist >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 "$root/tools/doc_examples.py" "$root/README.md" c >main.c
python3 "$root/tools/doc_examples.py" "$root/README.md" text >expected

quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }; }
prints() {
    local output
    output=$("${@:3}")
    [ "$output" = "$2" ] || { say "$1 printed: $output" && return 1; }
    echo "$1: ok"
}
prints_zone() { prints "$1" "$(cat "$work/expected")" "$2"; }

# The archive is what gets installed. No optional dependency may be found or needed.
tar xf "$root"/build/dist/tacgrid-*.tar.xz
mv tacgrid-*/ source
PKG_CONFIG_LIBDIR=/nonexistent quietly meson setup source built --prefix "$work/prefix" --libdir lib \
    -Doptimization=0 -Dtools=disabled
quietly meson install -C built
export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig LD_LIBRARY_PATH=$work/prefix/lib
read -ra flags <<<"$(pkg-config --cflags --libs tacgrid)"
cc main.c "${flags[@]}" -o by-pkg-config
prints_zone "archive, meson install, pkg-config" ./by-pkg-config
cc main.c -Iprefix/include prefix/lib/libtacgrid.a -o by-archive
prints_zone "static library" ./by-archive
c++ -std=c++14 -Wall -Wextra -Werror "$root/examples/danger.cpp" "${flags[@]}" -o from-cpp
prints "C++" "61 hexes are in danger" ./from-cpp
prints "Python ctypes" '!!!...!!!!!!' python3 "$root/examples/danger.py"
unset PKG_CONFIG_PATH LD_LIBRARY_PATH

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(tacgrid 1.0 REQUIRED)
add_executable(game main.c)
target_link_libraries(game PRIVATE tacgrid::tacgrid)
END
quietly cmake -B by-cmake -DCMAKE_PREFIX_PATH="$work/prefix"
quietly cmake --build by-cmake
prints_zone "CMake find_package" by-cmake/game

git -C source init -q
git -C source add .
git -C source -c user.name=test -c user.email=test@example.com commit -qm "Import"
mkdir subprojects
printf '[wrap-git]\nurl = file://%s\nrevision = head\n\n[provide]\ndependency_names = tacgrid\n' \
    "$work/source" >subprojects/tacgrid.wrap
printf "project('game', 'c')\nexecutable('game', 'main.c', dependencies: dependency('tacgrid'))\n" >meson.build
quietly meson setup by-subproject --force-fallback-for=tacgrid -Doptimization=0
quietly ninja -C by-subproject
! grep -E -- '-Werror|/tests/|/bench/' by-subproject/compile_commands.json || exit 1
prints_zone "Meson subproject" by-subproject/game

# drop_in TIER FLAGS...: it must give the README's zone, the signature, and say which tier it runs.
cp -r "$root/build/dist/tacgrid" .
printf '#include "tacgrid/tacgrid.h"\n#include <stdio.h>\nint main(void) { tac_context *context;
    return tac_context_create(0, &context) || puts(tac_tier_name(tac_context_tier(context))) < 0; }\n' >tier.c
drop_in() {
    cc -O1 -DTAC_SMALL_CODE "${@:2}" -c tacgrid/tacgrid.c -o "$1.o"
    cc -I. main.c "$1.o" -o "$1-zone"
    prints_zone "drop-in, $1" "./$1-zone"
    cc tier.c "$1.o" -o "$1-tier"
    prints "drop-in says $1" "$1" "./$1-tier"
    cc -I. "$root"/tests/scenario/{rules,run,setup,sides,signature,views}.c "$1.o" -o "$1-signature"
    "./$1-signature" "drop-in-$1"
}
drop_in plain -DTAC_NO_SIMDE &
case $(uname -m) in x86_64 | aarch64) drop_in simd128 ;; esac
wait $!
