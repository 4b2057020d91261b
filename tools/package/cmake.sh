# shellcheck shell=bash disable=SC2154 # package.sh and meson.sh set the variables
# CMake: from source, and as an installed package.

# game FOLDER LINES OPTIONS...: configures a project that gets the library by those lines.
game() {
    mkdir -p "$1"
    cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.16)
project(game C)
$2
file(GLOB scenario ../source/tests/scenario/*.c)
add_executable(game ../main.c)
add_executable(tiers ../tiers.c)
add_executable(signature \${scenario})
foreach(program game tiers signature)
  target_link_libraries(\${program} PRIVATE tacgrid::tacgrid)
endforeach()
END
    cmake -G Ninja -S "$1" -B "$1/built" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= "${@:3}" >"$1/log" 2>&1 ||
        { cat "$1/log" >&2 && return 1; }
}

# plays NAME FOLDER KIND: it builds, has every tier, and is linked with that kind of library.
plays() {
    local linked=static
    quietly cmake --build "$2/built" --target game tiers
    prints_zone "CMake $1" "$2/built/game"
    prints "CMake $1, every tier" "$every_tier" "$2/built/tiers"
    [[ $(objdump -p "$2/built/game") != *libtacgrid.so* ]] || linked=shared
    [ $linked = "$3" ] || { say "CMake $1 linked the $linked library" && return 1; }
}

# engine LINKING: the lines of a parent that links the library, and exports itself as the manual says.
engine() {
    cat <<END
add_library(engine ../engine.c)
target_link_libraries(engine $1 tacgrid::tacgrid)
set_target_properties(engine PROPERTIES INSTALL_RPATH \$ORIGIN)
install(TARGETS engine EXPORT engine)
install(EXPORT engine NAMESPACE engine:: FILE engine-targets.cmake DESTINATION lib/cmake/engine)
install(FILES ../engine-config.cmake DESTINATION lib/cmake/engine)
export(EXPORT engine)
END
}
sed 's/int main(/int play(/' main.c >engine.c
echo 'int play(void); int main(void) { return play(); }' >player.c
cat >engine-config.cmake <<'END'
include(CMakeFindDependencyMacro)
find_dependency(tacgrid)
include("${CMAKE_CURRENT_LIST_DIR}/engine-targets.cmake")
END

# installs FOLDER KIND: the parent's install, once moved, serves its own users, ours and pkg-config's.
installs() {
    local prefix=$work/$1-moved flags
    quietly cmake --build "$1/built" --target engine
    quietly cmake --install "$1/built" --prefix "$work/$1-prefix"
    mv "$1-prefix" "$prefix"
    game "$1-user" "find_package(engine REQUIRED)
find_package(tacgrid 1.0 REQUIRED)
add_executable(player ../player.c)
target_link_libraries(player PRIVATE engine::engine)" -DCMAKE_PREFIX_PATH="$prefix"
    plays "find_package, $2, installed by CMake and moved" "$1-user" "$2"
    quietly cmake --build "$1-user/built" --target player
    prints_zone "CMake, a parent's export, $2" "$1-user/built/player"
    read -ra flags <<<"$(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig pkg-config --cflags --libs 'tacgrid >= 1.1')"
    cc main.c "${flags[@]}" "-Wl,-rpath,$prefix/lib" -o "$1-by-pkg-config"
    prints_zone "CMake install, pkg-config, $2" "./$1-by-pkg-config"
}

game fetched "include(FetchContent)
FetchContent_Declare(tacgrid GIT_REPOSITORY file://$work/source GIT_TAG $(git -C source rev-parse HEAD))
FetchContent_MakeAvailable(tacgrid)
$(engine PRIVATE)" -DCMAKE_INSTALL_LIBDIR=lib
! grep Warning fetched/log || exit 1
plays FetchContent fetched static
installs fetched static
twins=$(ar t fetched-moved/lib/libtacgrid.a | sort | uniq -d)
[ -z "$twins" ] || { say "Xcode cannot tell these objects apart: $twins" && exit 1; }

without_simde=()
[ "$(uname -m)" != x86_64 ] || without_simde=(-DTACGRID_SIMDE_DIR=/nonexistent)
game added "set(CMAKE_INSTALL_PREFIX relative)
add_subdirectory(../source tacgrid)
$(engine PUBLIC)" -DBUILD_SHARED_LIBS=ON -DCMAKE_INSTALL_LIBDIR=lib "${without_simde[@]}"
[ ${#without_simde[@]} = 0 ] || grep -q "SIMDe was not found" added/log
plays add_subdirectory added shared
quietly cmake --build added/built --target signature
added/built/signature cmake
installs added shared

game alone "add_subdirectory(../source tacgrid)" -DTACGRID_INSTALL=OFF -DTACGRID_PLAIN_ONLY=ON
quietly cmake --install alone/built --prefix "$work/alone-prefix"
[ ! -e alone-prefix ] || { say "TACGRID_INSTALL=OFF installed something" && exit 1; }

if game excluded "add_subdirectory(../source tacgrid EXCLUDE_FROM_ALL)
$(engine PRIVATE)" -DTACGRID_PLAIN_ONLY=ON 2>/dev/null; then
    say "a parent exported a tacgrid that it does not install" && exit 1
fi
grep -q "source is EXCLUDE_FROM_ALL" excluded/log
echo "CMake, no export of an excluded folder: ok"

game found "find_package(tacgrid 1.0 REQUIRED)" -DCMAKE_PREFIX_PATH="$work/prefix"
plays find_package found shared
game found-static "find_package(tacgrid REQUIRED COMPONENTS static)" -DCMAKE_PREFIX_PATH="$work/prefix"
plays "find_package, static" found-static static

# asking ANSWER ARGUMENTS [POINTER_SIZE]: find_package says "is there", or a reason that holds ANSWER.
asking() {
    local output
    rm -rf asked
    mkdir asked
    printf 'cmake_minimum_required(VERSION 3.19)\nproject(asked NONE)\nset(CMAKE_SIZEOF_VOID_P %s)
find_package(tacgrid %s REQUIRED)\nmessage("is there")\n' "${3:-$(($(getconf LONG_BIT) / 8))}" "$2" >asked/CMakeLists.txt
    output=$(cmake -S asked -B asked/built -DCMAKE_PREFIX_PATH="$work/prefix" 2>&1 | tr -s ' \n' ' ') || true
    [[ $output == *"$1"* ]] || { say "find_package(tacgrid $2) should say '$1': $output" && return 1; }
}
asking "is there" ""
asking "is there" "0.5...<2"
asking "is there" "COMPONENTS shared static OPTIONAL_COMPONENTS other"
for version in 0.9 1.99 2.0 "1.0.99 EXACT" "0.1...0.9" "0.1...<1.0" "1.99...3"; do
    asking "requested version" "$version"
done
asking "for pointers of" "" 2
asking "No other library" "COMPONENTS other"
rm prefix/lib/libtacgrid.a
asking "No static library" "COMPONENTS static"
rm prefix/lib/libtacgrid.so.*
asking "The library is missing" ""
rm prefix/include/tacgrid/set.h
asking "set.h is missing" ""
echo "CMake package refuses other versions and pointers, and missing files: ok"
