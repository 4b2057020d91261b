"""What is in the packages, and that the manual's programs run on them."""

import os
import platform
import re
import subprocess
import sys
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import tacgrid as tg
from conftest import ROOT
from doc_examples import blocks
from headers import version

PAGES = sorted(ROOT.glob("docs/python*.md"))
DIST = Path(os.environ["TACGRID_DIST"])


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_is_the_installed_package():
    assert Path(tg.__file__).is_relative_to(sys.prefix)
    assert tg.__version__ == metadata.version("tacgrid") == version()


def test_the_wheel_holds_only_the_package():
    (wheel,) = DIST.glob("tacgrid-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = {f"tacgrid/{file.name}" for file in (ROOT / "bindings/python/tacgrid").glob("*.*")}
    assert names == sources | {"tacgrid/raw.pyi", f"tacgrid/{Path(tg.raw.__file__).name}"}


def test_the_sdist_holds_the_sources():
    with tarfile.open(DIST / f"tacgrid-{version()}.tar.gz") as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"PKG-INFO", "kernel/meson.build", "tools/headers.py", "docs/python.md"} <= names


@pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="reads /proc")
def test_the_best_tier_runs():
    has_avx2 = re.search(r"\bavx2\b", Path("/proc/cpuinfo").read_text())
    assert tg.tier() == ("avx2" if has_avx2 else "simd128")


@pytest.mark.parametrize("python", [sys.executable, os.environ["TACGRID_GIT_PYTHON"]])
def test_the_examples_print_what_they_should(python, tmp_path):
    assert len(PAGES) > 1
    for page in PAGES:
        # As a file, which a spawned process can import.
        (tmp_path / "page.py").write_text(blocks(page, "python"))
        assert output_of(python, tmp_path / "page.py") == blocks(page, "text") != ""
    assert output_of(python, ROOT / "examples/danger.py") == "!!!...!!!!!!\n"


def test_the_hints_accept_the_manual_and_refuse_mistakes(tmp_path):
    mistakes = """import tacgrid as tg
tg.Grid(3, 3, "hex")  # type: ignore[arg-type]
tg.Grid(4, 4, wraps=True)  # type: ignore[arg-type]
tg.Piece((0, 0)).budget = 1.5  # type: ignore[assignment]
tg.Gait().turn_cost = 1  # type: ignore[misc]
tg.Costs(tg.Grid(3, 3)).copy(out=tg.Field(tg.Grid(3, 3)))  # type: ignore[arg-type]
tg.raw.tac_set_count(tg.Grid(3, 3))  # type: ignore[arg-type]
"""
    for number, program in enumerate([mistakes, *(blocks(page, "python") for page in PAGES)]):
        (tmp_path / f"manual{number}.py").write_text(program)
    cache = ROOT / "build/variants/python-mypy"
    output_of(sys.executable, "-m", "mypy", "--strict", f"--cache-dir={cache}", tmp_path)
