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

game fetched "include(FetchContent)
FetchContent_Declare(tacgrid GIT_REPOSITORY file://$work/source GIT_TAG $(git -C source rev-parse HEAD))
FetchContent_MakeAvailable(tacgrid)"
! grep Warning fetched/log || exit 1
plays FetchContent fetched static

without_simde=()
[ "$(uname -m)" != x86_64 ] || without_simde=(-DTACGRID_SIMDE_DIR=/nonexistent)
game added "add_subdirectory(../source tacgrid)" -DBUILD_SHARED_LIBS=ON -DTACGRID_INSTALL=ON \
    -DCMAKE_INSTALL_PREFIX="$work/cmake-prefix" "${without_simde[@]}"
[ ${#without_simde[@]} = 0 ] || grep -q "SIMDe was not found" added/log
plays add_subdirectory added shared
quietly cmake --build added/built --target signature install
added/built/signature cmake

mv cmake-prefix moved-prefix
game moved "find_package(tacgrid 1.0 REQUIRED)" -DCMAKE_PREFIX_PATH="$work/moved-prefix"
plays "find_package, installed by CMake and moved" moved shared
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
