"""Runs expected answers that are kept outside the project, if they are there.

TACGRID_DATA names their folder, with vectors/*.jsonl, vectors/games/*.jsonl,
vectors/world/*.jsonl and maps/movingai/*.scen in it.
"""

import os
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
PATTERNS = ["vectors/*.jsonl", "vectors/*/*.jsonl", "maps/movingai/*.scen"]

data = Path(os.getenv("TACGRID_DATA", Path(__file__).resolve().parents[2] / "shared"))
files = [file for pattern in PATTERNS for file in sorted(data.glob(pattern))]
if not files:
    print("skipped: no outside vectors; TACGRID_DATA names their folder")
    sys.exit(SKIPPED)
sys.exit(subprocess.run([sys.argv[1], "--every", "25", *files]).returncode)
