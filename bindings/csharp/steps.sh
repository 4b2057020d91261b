# shellcheck shell=bash disable=SC2154 # tools/bindings.sh sets $dist, $work and the cases
# The C# binding's steps, for tools/bindings.sh.

here=$PWD/bindings/csharp
staging=$PWD/build/variants/csharp
release=$(PYTHONPATH=tools python3 -Bc 'import headers; print(headers.version())')

# The SDK keeps to build/, asks no server for anything, and leaves no process behind.
dotnet() {
    local conda=$PWD/build/variants/dotnet
    DOTNET_ROOT=$conda/lib/dotnet DOTNET_CLI_HOME=$staging/home NUGET_PACKAGES=$work/packages \
        XDG_DATA_HOME=$staging/home DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 \
        DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=0 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0 DOTNET_LTTNG=0 \
        MSBUILDDISABLENODEREUSE=1 MSBuildEnableWorkloadResolver=false UseSharedCompilation=false \
        NuGetAudit=false "$conda/lib/dotnet/dotnet" "$@"
}

mono_compile() { quietly mcs -unsafe -optimize -langversion:7.2 -warnaserror "$@"; }

host_platform() { echo "linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"; }

prepare() {
    need mono-mcs mono-runtime binutils
    from_conda dotnet dotnet-sdk=8
    mkdir -p "$staging/home"
    # Only what has changed is copied, so that an unchanged library is not compiled again.
    python3 -B bindings/generator/generate.py csharp "$work/generated"
    diff -rq "$work/generated" "$staging/generated" >/dev/null 2>&1 ||
        { rm -rf "$staging/generated" && cp -r "$work/generated" "$staging/"; }
}

lint() {
    quietly dotnet format whitespace "$here" --folder --verify-no-changes
    if grep -rnE --include='*.cs' '.{111}' "$here" >&2; then
        say "these lines are over 110 columns" && return 1
    fi
    # A build that passed with warnings would count as up to date, so this one is always afresh.
    quietly dotnet build "$here" -c Release -p:Version="$release" --no-incremental -warnaserror
}

# add_library PLATFORM FILE: under the one name that the raw layer loads.
add_library() {
    mkdir -p "$staging/runtimes/$1/native"
    cp -L "$2" "$staging/runtimes/$1/native/libtacgrid.${2##*.}"
}

# The host's library, and any in $TACGRID_NATIVE/PLATFORM/, such as win-x64/libtacgrid-1.dll.
gather_libraries() {
    local library others=()
    rm -rf "$staging/runtimes"
    add_library "$(host_platform)" build/kernel/libtacgrid.so
    [ -n "${TACGRID_NATIVE:-}" ] || return 0
    mapfile -t others < <(find -L "$TACGRID_NATIVE" -mindepth 2 -maxdepth 2 \
        -name '*tacgrid*' \( -name '*.so' -o -name '*.dll' -o -name '*.dylib' \))
    [ ${#others[@]} != 0 ] || { say "there is no library in $TACGRID_NATIVE/*/" && return 1; }
    for library in "${others[@]}"; do add_library "$(basename "$(dirname "$library")")" "$library"; done
}

pack_sources() {
    local folder=$dist/csharp/Tacgrid platform
    rm -rf "$folder"
    mkdir -p "$folder/Plugins"
    cp "$here"/src/*.cs "$staging"/generated/*.cs "$here/Tacgrid.asmdef" LICENSE "$folder"
    for platform in "$staging"/runtimes/*; do
        cp -r "$platform/native" "$folder/Plugins/${platform##*/}"
    done
}

pack_built_library() {
    gather_libraries
    pack_sources
    rm -f "$dist"/Tacgrid.*.nupkg
    quietly dotnet pack "$here" -c Release -p:Version="$release" -o "$dist"
}

pack() {
    # Meson makes libtacgrid.so, a link to this file, when it configures.
    build "kernel/libtacgrid.so.$release"
    pack_built_library
}

# build_both FOLDER: its sources as dotnet/Consumer.dll, on the NuGet package, and as
# mono/Consumer.exe, on the source folder with Unity's symbol. The packages' cache is new in every run.
build_both() {
    local sources=$dist/csharp/Tacgrid unity=-define:UNITY_5_3_OR_NEWER
    cp "$here/tests/Consumer.csproj" "$here/nuget.config" "$1"
    quietly dotnet build "$1" -c Release --source "$dist" -p:TacgridVersion="$release" -o "$1/dotnet"
    mkdir -p "$1/mono"
    cp "$sources/Plugins/$(host_platform)"/* "$1/mono"
    mono_compile $unity -target:library -out:"$1/mono/Tacgrid.dll" "$sources"/*.cs
    mono_compile $unity -r:"$1/mono/Tacgrid.dll" -out:"$1/mono/Consumer.exe" "$1"/*.cs
}

# write_page PAGE FOLDER/NAME: its program as the class NAME in NAME.cs, and its output as NAME.txt.
write_page() {
    python3 -B tools/doc_examples.py "$1" text >"$2.txt"
    python3 -B tools/doc_examples.py "$1" csharp >"$work/page"
    # Mono's compiler has no top-level statements.
    {
        grep '^using [A-Za-z. ]*;' "$work/page"
        echo "static class ${2##*/} { public static void Run() {"
        sed '/^using [A-Za-z. ]*;/d; /^static .*class /,/^}/d' "$work/page"
        echo '} }'
        sed -n '/^static .*class /,/^}/p' "$work/page"
    } >"$2.cs"
}

# What the tests compare with: C's layouts and exports, the manual, and the build for iOS.
write_expectations() {
    python3 -B "$here/tests/write_probe.py" >"$work/probe.c"
    "${CC:-cc}" -Iinclude "$work/probe.c" -o "$work/probe"
    "$work/probe" >"$1/layouts.txt"
    nm -D --defined-only --format=just-symbols build/kernel/libtacgrid.so | grep ^tac_ >"$1/exports.txt"
    cp "$cases" "$1/cases.txt"
    cp "$world_cases" "$1/world_cases.txt"
    write_page docs/csharp.md "$1/Manual"
    write_page docs/csharp-recipes.md "$1/Recipes"
    mono_compile -target:library -define:UNITY_IOS -out:"$1/ios.bin" "$dist"/csharp/Tacgrid/*.cs
}

# run_tests NAME COMMAND...: prints "passed failed". A crash counts as a failure.
run_tests() {
    local status=0 counts
    # glibc then scribbles on what is freed, so that a use after free gives wrong answers.
    MALLOC_PERTURB_=165 "${@:2}" >"$work/log" 2>&1 || status=$?
    sed "s/^/  $1: /" "$work/log" >&2
    counts=$(sed -nE '$s/^([1-9][0-9]*) passed, ([0-9]+) failed$/\1 \2/p' "$work/log")
    case $status/$counts in */ | [1-9]*/*\ 0) counts="0 1" ;; esac
    echo "$counts"
}

check() {
    local tests=$work/tests dotnet_passed dotnet_failed mono_passed mono_failed
    mkdir -p "$tests"
    cp "$here"/tests/*.cs "$tests"
    write_expectations "$tests"
    build_both "$tests"
    read -r dotnet_passed dotnet_failed < <(run_tests .NET dotnet "$tests/dotnet/Consumer.dll" "$tests")
    read -r mono_passed mono_failed < <(run_tests Mono mono "$tests/mono/Consumer.exe" "$tests")
    echo "csharp: $((dotnet_passed + mono_passed)) passed, $((dotnet_failed + mono_failed)) failed"
    [ $((dotnet_failed + mono_failed)) = 0 ]
}

measure() {
    local bench=$work/bench map=${TACGRID_DATA:-../shared}/maps/movingai/den520d.map
    mkdir -p "$bench"
    cp "$here"/bench/*.cs "$bench"
    build_both "$bench"
    dotnet "$bench/dotnet/Consumer.dll" "$map" >"$bench/dotnet.txt"
    mono "$bench/mono/Consumer.exe" "$map" >"$bench/mono.txt"
    # Each has a line about the map, and then a row of name|native|raw for each job.
    head -1 "$bench/dotnet.txt"
    printf '\n| Call | .NET 8 | .NET 8, raw | Mono | Mono, raw |\n|---|---|---|---|---|\n'
    paste -d'|' "$bench/dotnet.txt" <(cut -d'|' -f2- "$bench/mono.txt") |
        sed '1d; s/|/ | /g; s/.*/| & |/'
}
