"""Every function added since the last release is in the scenario.

That puts it in the threads and allocator tests too.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from headers import ROOT, functions

TESTS = ROOT / "tests"


def names_in(pattern):
    return {name for path in TESTS.glob(pattern) for name in re.findall(r"\w+", path.read_text())}


known = names_in("abi/*.abi") | names_in("scenario/*.c")
missing = [function.name for function in functions() if function.name not in known]
sys.exit(f"the scenario never calls: {' '.join(missing)}" if missing else 0)
