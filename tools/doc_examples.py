"""The C in a page of the manual: doc_examples.py PAGE c prints the program, and text its output.

A page's c blocks make one program, in order, and its text blocks are what that prints.
"""

import re
import sys
from pathlib import Path


def blocks(page: Path, language: str) -> str:
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S))


if __name__ == "__main__":
    sys.stdout.write(blocks(Path(sys.argv[1]), sys.argv[2]))
