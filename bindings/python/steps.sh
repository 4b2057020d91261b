# shellcheck shell=bash disable=SC2154
# The Python package, for tools/bindings.sh, which sets $dist, $work, $cases and $world_cases.

python_bin=$PWD/build/variants/python/bin
export PYTHONDONTWRITEBYTECODE=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# Runs a program of the conda environment, which also lends it Meson and Ninja.
in_conda() { PATH=$python_bin:$PATH "$@"; }

prepare() {
    need_to_build clang clang-format clang-tidy
    from_conda python python=3.12 pip meson-python python-build numpy scipy scikit-image mypy \
        pytest ruff
}

lint_extension() {
    local sources=(bindings/python/{extension,bench}/*.c) flags
    mapfile -t flags < <(strict_flags)
    flags+=(-Werror -Iinclude -Ibindings/python/extension -isystem "$python_bin"/../include/python3.12)
    clang-format --dry-run --Werror bindings/python/*/*.[ch]
    gcc "${flags[@]}" -fsyntax-only "${sources[@]}" "$1"
    clang "${flags[@]}" -fsyntax-only "${sources[@]}" "$1"
    quietly clang-tidy --quiet --header-filter=bindings/ "${sources[@]}" -- "${flags[@]}" \
        -Xclang -analyzer-config -Xclang max-nodes=10000
}

lint() {
    local package=$work/lint/tacgrid
    local sources=(bindings/python bindings/generator/*python*.py examples/danger.py)
    in_conda python bindings/generator/generate.py python "$package"
    cp bindings/python/tacgrid/*.py "$package"
    lint_extension "$package/tables.c"
    in_conda ruff check -q --no-cache "${sources[@]}"
    in_conda ruff format -q --no-cache --diff "${sources[@]}"
    quietly in_conda mypy --strict --cache-dir=build/variants/python-mypy \
        "$package" bindings/python/bench/*.py examples/danger.py
}

# The wheel links the library that ./dev has already optimised. `check` builds one from nothing.
pack() {
    build kernel/libtacgrid.a
    rm -f "$dist"/tacgrid-*.whl
    quietly in_conda pip wheel --no-index --no-build-isolation --no-deps -w "$dist" . \
        -Cbuild-dir=build/variants/python-wheel \
        -Csetup-args=-Dpython_archive="$PWD/build/kernel/libtacgrid.a"
    snapshot "$work/source"
    quietly in_conda python -m build --sdist --no-isolation -o "$dist" "$work/source"
}

# install_into NAME PIP_ARGUMENTS...: a fresh environment, which sees numpy and the tools.
install_into() {
    in_conda python -m venv --without-pip --system-site-packages "$work/$1"
    quietly in_conda "$work/$1/bin/python" -m pip install --no-index --no-build-isolation \
        --no-cache-dir "${@:2}"
}

check() {
    install_into wheel "$dist"/tacgrid-*.whl
    install_into git "git+file://$work/source" -Csetup-args=-Doptimization=0 \
        -Csetup-args=-Dc_args=-DTAC_SMALL_CODE
    cp -r bindings/python/tests "$work"
    local root=$PWD data
    data=$(realpath -m "${TACGRID_DATA:-../shared}")
    (
        cd "$work" || exit
        TACGRID_ROOT=$root TACGRID_CASES=$cases TACGRID_WORLD_CASES=$world_cases \
            TACGRID_DATA=$data TACGRID_DIST=$dist TACGRID_GIT_PYTHON=$work/git/bin/python \
            wheel/bin/python -X dev -m pytest -q -rfEs -p no:cacheprovider tests
    )
}

measure() {
    [ -d "$work/wheel" ] || install_into wheel "$dist"/tacgrid-*.whl
    cc -O2 -Iinclude bindings/python/bench/calls.c build/kernel/libtacgrid.a -o "$work/calls"
    "$work/wheel/bin/python" bindings/python/bench/measure.py "$work/calls"
}
