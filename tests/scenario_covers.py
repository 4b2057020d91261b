"""Every function added since 1.0 is in the scenario, and so in the threads and allocator tests."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from headers import ROOT, functions

TESTS = ROOT / "tests"


def names_in(pattern):
    return {name for path in TESTS.glob(pattern) for name in re.findall(r"\w+", path.read_text())}


known = names_in("abi/1.0/tacgrid/*.h") | names_in("scenario/*.c")
missing = [function.name for function in functions() if function.name not in known]
sys.exit(f"the scenario never calls: {' '.join(missing)}" if missing else 0)
