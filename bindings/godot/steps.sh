# shellcheck shell=bash disable=SC2154 # tools/bindings.sh sets $dist, $work and the cases
# The Godot add-on's steps, for tools/bindings.sh. GODOT may name an editor's program, 4.5 or later.

here=$PWD/bindings/godot
staging=$PWD/build/variants/godot-addon
engine=${GODOT:-$PWD/build/variants/godot/godot}
addon_zip=$dist/tacgrid-godot-$(PYTHONPATH=tools python3 -Bc 'import headers; print(headers.version())').zip
mapfile -t c_flags < <(strict_flags)
c_flags+=(-Iinclude "-I$here/src" -isystem "$staging")

# Godot's settings and caches go to the scratch folder.
godot() {
    XDG_DATA_HOME=$work/home XDG_CONFIG_HOME=$work/home XDG_CACHE_HOME=$work/home \
        timeout 300 "$engine" --headless --no-header "$@"
}

generate() { python3 -B bindings/generator/generate.py godot "$staging"; }

prepare() {
    need_to_build zip unzip binutils gcc-mingw-w64-x86-64-win32
    [ -n "${GODOT:-}" ] || [ -x "$engine" ] || "$here/fetch_godot.sh" "${engine%/*}"
    generate
    (cd "$staging" && quietly godot --dump-gdextension-interface)
}

lint_c() {
    need clang-format clang-tidy
    clang-format --dry-run --Werror "$here"/src/*.[ch]
    gcc "${c_flags[@]}" -Werror -fsyntax-only "$@" "$staging/classes.c"
    quietly clang-tidy --quiet --header-filter=bindings/ "$@" -- "${c_flags[@]}" \
        -Xclang -analyzer-config -Xclang max-nodes=10000
}

# In place of all the other steps: what can be checked without Godot, or its header.
skip() {
    local sources
    mapfile -t sources < <(grep -L '"interface.h"' "$here"/src/*.c)
    generate
    lint_c "${sources[@]}"
    echo "godot: skipped, and only its C was linted; ./dev bindings godot builds and tests it"
}

# Godot lints the GDScript as it loads it: see tests/override.cfg.
lint() {
    lint_c "$here"/src/*.c
    if find "$here" -name '*.gd' -exec expand -t4 {} + | grep -E '.{101}' >&2; then
        say "these lines of GDScript are over 100 columns" && return 1
    fi
}

# link_addon COMPILER FILE ARGUMENTS...
link_addon() {
    "$1" "${c_flags[@]}" ${CI:+-Werror} -O2 -s -shared -fPIC -fvisibility=hidden -o "$2" \
        "$here"/src/*.c "$staging/classes.c" "${@:3}"
}

build_windows_library() {
    configure "$1" --cross-file tools/cross/windows.ini -Dtools=disabled -Ddefault_library=static \
        "-Dc_args=$(lone_simde)"
    [ -f "$1/kernel/libtacgrid.a" ] || say "building the library for Windows, which takes a few minutes"
    compile "$1" kernel/libtacgrid.a
}

pack() {
    local addon=$work/zip/addons/tacgrid windows=build/variants/godot-windows
    build kernel/libtacgrid.a
    build_windows_library $windows
    mkdir -p "$addon/bin"
    link_addon "${CC:-cc}" "$addon/bin/libtacgrid.linux.$(uname -m | sed s/aarch64/arm64/).so" \
        build/kernel/libtacgrid.a -Wl,--exclude-libs,ALL,--no-undefined
    link_addon x86_64-w64-mingw32-gcc "$addon/bin/tacgrid.windows.x86_64.dll" \
        $windows/kernel/libtacgrid.a -static
    cp "$staging/tacgrid.gdextension" LICENSE "$addon"
    rm -rf "$dist"/tacgrid-godot-*.zip "$dist/godot-sample"
    (cd "$work/zip" && zip -qr "$addon_zip" addons)
    cp -r "$here/sample" "$dist/godot-sample"
    unzip -q "$addon_zip" -d "$dist/godot-sample"
}

# new_project FOLDER: a copy of bindings/godot/FOLDER in $work, with the zip unpacked into it.
new_project() {
    cp -r "$here/$1" "$work/$1"
    unzip -q "$addon_zip" -d "$work/$1"
    cp "$here/tests/override.cfg" "$work/$1"
}

# The editor would write this list on its first visit, as it does in the sample.
new_script_project() {
    new_project "$1"
    echo config_version=5 >"$work/$1/project.godot"
    mkdir "$work/$1/.godot"
    echo res://addons/tacgrid/tacgrid.gdextension >"$work/$1/.godot/extension_list.cfg"
}

# run_godot PROJECT ARGUMENTS...: its output goes to $work/output, and its errors to $work/errors.
run_godot() {
    # glibc then scribbles on what is freed, so that a use after free gives wrong answers.
    MALLOC_PERTURB_=165 godot --path "$work/$1" "${@:2}" >"$work/output" 2>"$work/errors"
}

# Prints "passed failed". The suites cause errors on purpose, and check them themselves.
run_suites() {
    cp "$cases" "$world_cases" "$work/tests"
    if run_godot tests --quit-after 1 -s run.gd && ! grep -q leaked "$work/errors" &&
        sed -nE '$s/^([0-9]+) passed, ([0-9]+) failed$/\1 \2/p' "$work/output" | grep .; then
        sed '$d' "$work/output" >&2
    else
        tail -n 30 "$work/output" "$work/errors" >&2
        echo 0 1
    fi
}

# in_sample ARGUMENTS...: it must report no error. A script that fails cannot quit by itself.
in_sample() { run_godot sample --quit-after 10000 "$@" && ! grep -q 'ERROR\|WARNING' "$work/errors"; }

sample_plays() { in_sample -s in_sample/play.gd && grep -qx ok "$work/output"; }

manual_is_true() {
    {
        printf 'extends Node2D\nfunc _ready() -> void:\n'
        python3 -B tools/doc_examples.py docs/godot.md gdscript | sed 's/^/\t/'
    } >"$work/sample/manual.gd"
    in_sample -s in_sample/recipes.gd &&
        python3 -B tools/doc_examples.py docs/godot.md text | diff - "$work/output" >&2
}

# This first visit also finds the add-on and imports the tiles, for the other checks.
editor_shows_help() {
    printf '[editor_plugins]\nenabled=PackedStringArray("res://in_sample/plugin.cfg")\n' \
        >>"$work/sample/project.godot"
    in_sample --editor res://main.tscn && grep -qx ok "$work/output"
}

# It cannot be run here, but it must offer its entry point and need only what Windows has.
windows_library_stands_alone() {
    x86_64-w64-mingw32-objdump -p "$work"/tests/addons/tacgrid/bin/*.dll |
        grep -E 'DLL Name|\] tac' >"$work/output"
    [ "$(grep -vE 'KERNEL32|msvcrt' "$work/output" | awk '{print $NF}')" = tacgrid_godot_init ]
}

check() {
    local passed failed test
    new_script_project tests
    new_project sample
    mv "$work/tests/in_sample" "$work/sample"
    read -r passed failed < <(run_suites)
    for test in editor_shows_help sample_plays manual_is_true windows_library_stands_alone; do
        if "$test"; then
            passed=$((passed + 1))
        else
            failed=$((failed + 1))
            say "FAILED $test"
            tail -n 30 "$work/output" "$work/errors" >&2
        fi
    done
    echo "godot: $passed passed, $failed failed"
    [ "$failed" = 0 ]
}

measure() {
    new_script_project bench
    godot --path "$work/bench" --quit-after 1 -s measure.gd
}
