# shellcheck shell=bash disable=SC2154 # package.sh sets $root and $work
# Installed by Meson into $work/prefix, as a Meson subproject, and for one CPU by ./dev demo.

# No optional dependency may be found or needed.
PKG_CONFIG_LIBDIR=/nonexistent quietly meson setup source built --prefix "$work/prefix" --libdir lib \
    -Doptimization=0 -Dtools=disabled
quietly meson install -C built
read -ra flags <<<"$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs tacgrid)"
flags+=("-Wl,-rpath,$work/prefix/lib")
cc main.c "${flags[@]}" -o by-pkg-config
prints_zone "archive, meson install, pkg-config" ./by-pkg-config
cc main.c -Iprefix/include prefix/lib/libtacgrid.a -o by-archive
prints_zone "static library" ./by-archive
c++ -std=c++14 -Wall -Wextra -Werror "$root/examples/danger.cpp" "${flags[@]}" -o from-cpp
prints "C++" "61 hexes are in danger" ./from-cpp

# What the other routes must match.
cc tiers.c "${flags[@]}" -o installed-tiers
every_tier=$(./installed-tiers)
export every_tier

mkdir subprojects
printf '[wrap-git]\nurl = file://%s\nrevision = head\n\n[provide]\ndependency_names = tacgrid\n' \
    "$work/source" >subprojects/tacgrid.wrap
printf "project('game', 'c')\nexecutable('game', 'main.c', dependencies: dependency('tacgrid'))\n" >meson.build
quietly meson setup by-subproject --force-fallback-for=tacgrid -Doptimization=0
quietly ninja -C by-subproject
! grep -E -- '-Werror|/tests/|/bench/' by-subproject/compile_commands.json || exit 1
prints_zone "Meson subproject" by-subproject/game

# The README's demo, whose library has one tier: it must be the best, and draw the README's picture.
source/dev demo >drawn
grep -q "on the ${every_tier%%:*} tier" drawn || { say "the demo should run ${every_tier%%:*}" && exit 1; }
cmp source/build/demo.svg source/docs/demo.svg
echo "./dev demo, with -Dnative=true: ok"
