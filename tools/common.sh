# shellcheck shell=bash
# What ./dev and its scripts share. They run from the project's root, and say what they do on
# standard error so that a command's own output can be piped.

say() { echo "dev: $*" >&2; }

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# Warnings are errors in CI and under lint only, so that a newer compiler never stops a user.
werror=false
[ -z "${CI:-}" ] || werror=true

# within_budget WHAT BYTES MOST: sizes differ between compilers, so this too fails only in CI.
within_budget() {
    if [ "$2" -le "$3" ]; then
        echo "$1: $2 bytes, within the budget of $3"
    else
        say "$1 is $2 bytes, OVER the budget of $3, which fails CI"
        [ -z "${CI:-}" ]
    fi
}

# Off Debian, a package counts as present if its program or its header is.
provides() {
    local header
    case $1 in
    libsimde-dev) header=simde/x86/avx2.h ;;
    libcriterion-dev) header=criterion/criterion.h ;;
    libjansson-dev) header=jansson.h ;;
    libtcod-dev) header=libtcod/path.h ;;
    libboost-graph-dev) header=boost/version.hpp ;;
    libc6-dev) header=stdio.h ;;
    *-dev* | wasi-libc | *-cross) return 0 ;; # the build names these if they are missing
    ninja-build) set -- ninja ;;
    gcc) set -- "${CC:-cc}" ;;
    g++) set -- "${CXX:-c++}" ;;
    llvm) set -- llvm-cov ;;
    xz-utils) set -- xz ;;
    nodejs) set -- node ;;
    binaryen) set -- wasm-opt ;;
    qemu-user) set -- qemu-aarch64 ;;
    abigail-tools) set -- abidiff ;;
    gcc-aarch64-linux-gnu) set -- aarch64-linux-gnu-gcc ;;
    gcc-mingw-w64-x86-64*) set -- x86_64-w64-mingw32-gcc ;;
    esac
    if [ -n "${header:-}" ]; then
        echo "#include <$header>" | "${CC:-cc}" -E -x c - >/dev/null 2>&1
    else
        command -v "$1" >/dev/null
    fi
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
    if has_apt; then
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ] && return
        case $1 in *-dev* | wasi-libc | *-cross) return 1 ;; esac
    fi
    provides "$1"
}

# Installs Debian packages that are missing, or names them and fails.
need() {
    local package missing=() as_root=()
    for package in "$@"; do is_present "$package" || missing+=("$package"); done
    [ ${#missing[@]} != 0 ] || return 0
    if ! has_apt; then
        say "please install what Debian calls: ${missing[*]}"
        return 1
    fi
    say "installing ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # Steps that run side by side take turns at apt, by a lock on this file.
    {
        flock 9
        "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the lists at hand"
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null || return
    } 9<"${BASH_SOURCE[0]}"
}

# from_conda NAME PACKAGES...: what Debian lacks, from conda-forge, in build/variants/NAME.
from_conda() {
    local folder=$PWD/build/variants/$1
    shift
    [ "$(cat "$folder/dev-packages" 2>/dev/null)" != "$*" ] || return 0
    command -v micromamba >/dev/null || { say "please install micromamba, to get: $*" && return 1; }
    say "installing $* from conda-forge into build/"
    rm -rf "$folder"
    micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$@" >/dev/null || return
    echo "$*" >"$folder/dev-packages"
}

wish_for() { need "$@" || say "going on without them"; }
need_to_build() { need gcc libc6-dev meson ninja-build pkg-config python3 libsimde-dev "$@"; }

# Of the packages that Meson can go without, those that are here.
optional_packages() {
    local package
    for package in libcriterion-dev libjansson-dev libtcod-dev libboost-graph-dev g++; do
        if is_present $package; then echo $package; fi
    done
}

# configure FOLDER OPTIONS...: sets a folder up, unless it already has these options and packages.
# Meson alone would not notice a package that came later, and would leave out the tests that need it.
configure() {
    local folder=$1 again=() stamp
    shift
    stamp="$* $(optional_packages)"
    [ "$(cat "$folder/dev-options" 2>/dev/null)" != "$stamp" ] || return 0
    [ ! -f "$folder/build.ninja" ] || { again=(--reconfigure) && meson configure --clearcache "$folder" >/dev/null; }
    quietly meson setup "${again[@]}" "$folder" "$@" || return
    echo "$stamp" >"$folder/dev-options"
}

# compile FOLDER TARGETS...: shows progress on a terminal, and elsewhere only what went wrong.
compile() {
    local log
    if [ -t 2 ]; then ninja -C "$@" >&2 && return || return; fi
    log=$(ninja -C "$@" 2>&1) || { grep -v '^\[[0-9]*/' <<<"$log" >&2 && return 1; }
}

build() {
    need_to_build
    configure build -Dstrict=true -Dwerror="$werror"
    [ -f build/kernel/libtacgrid.a ] || say "building the library, which takes about a minute"
    compile build "$@"
}

# For a cross build: only SIMDe may come from the host's headers. Prints the flag that finds it.
lone_simde() {
    mkdir -p build/variants/simde
    ln -sfn /usr/include/simde build/variants/simde/simde
    echo "-isystem $PWD/build/variants/simde"
}

# The library's flags, one to a line, for C that Meson does not compile.
strict_flags() {
    printf '%s\n' -std=c11 -Wall -Wextra -Wpedantic
    grep -o "'-W[^']*'" meson.build | tr -d "'"
}

# variant NAME OPTIONS...: configures another build of everything, in build/variants/NAME.
variant() {
    configure "build/variants/$1" -Dstrict=true -Dwerror="$werror" -Dpeers=disabled \
        -Ddefault_library=static -Dasserts=true "${@:2}"
}

sanitized_variant() {
    need_to_build clang libclang-rt-dev llvm libcriterion-dev libjansson-dev
    CC=clang variant sanitize -Dfuzzers=true -Db_sanitize=address,undefined -Db_lundef=false \
        -Doptimization=1 -Ddebug=false '-Dc_args=-gline-tables-only -fno-sanitize-recover=all'
}

# snapshot FOLDER: the source archive, unpacked as a git repository of one commit.
snapshot() {
    need_to_build git xz-utils
    rm -f build/dist/tacgrid-*.tar.xz
    python3 tools/dist.py build/dist >/dev/null
    mkdir -p "$1"
    tar xf build/dist/tacgrid-*.tar.xz -C "$1" --strip-components=1
    git -C "$1" init -q
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@example.com commit -qm "Import"
}
