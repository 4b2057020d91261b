"""Adds up the cases of a Meson test log, and prints the closing line."""

import json
import re
import sys
from pathlib import Path

COUNTS = r"(?:^|Passing: )(\d+)(?: passed, | \| Failing: )(\d+)"


def main() -> int:
    log = Path(sys.argv[1])
    passed = failed = 0
    for test in map(json.loads, log.read_text().splitlines()):
        output = test.get("stdout", "") + test.get("stderr", "")
        for line in re.findall(r"^skipped.*", output, re.MULTILINE):
            print(f"{test['name']}: {line}")
        if test["result"] == "SKIP":
            continue
        succeeded = test["result"] == "OK"
        counts = re.findall(COUNTS, output, re.MULTILINE)
        passed += int(counts[-1][0]) if counts else succeeded
        failed += max(int(counts[-1][1]) if counts else 0, not succeeded)
    log.unlink()  # so that a run which never starts cannot pass on the last one's log
    print(f"{passed} passed, {failed} failed")
    return failed > 0 or passed == 0


if __name__ == "__main__":
    sys.exit(main())
