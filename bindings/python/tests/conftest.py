"""The tests run outside the checkout, against the installed package. steps.sh sets them up."""

import copy
import os
import pickle
import sys
from pathlib import Path

import pytest
import tacgrid as tg

ROOT = Path(os.environ["TACGRID_ROOT"])
sys.path.append(str(ROOT / "tools"))


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.fixture(params=[copy.deepcopy, pickled])
def twin_of(request):
    return request.param


@pytest.fixture
def grid():
    return tg.Grid(7, 5)


@pytest.fixture
def piece(grid):
    return tg.Piece((1, 1), 2, tg.Costs(grid), id=4, shape=tg.Shape(grid, [(1, 1)]))


def pytest_configure(config):
    for kind in "UnhandledThread", "Unraisable":
        config.addinivalue_line("filterwarnings", f"error::pytest.Pytest{kind}ExceptionWarning")


def pytest_unconfigure(config):
    stats = config.pluginmanager.get_plugin("terminalreporter").stats
    passed, failed, errors = (len(stats.get(name, ())) for name in ("passed", "failed", "error"))
    skipped = f", {len(stats['skipped'])} skipped" if "skipped" in stats else ""
    print(f"python: {passed} passed, {failed + errors} failed{skipped}")
