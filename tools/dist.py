"""Writes the source archive and the drop-in into a folder."""

import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from headers import HEADERS, ROOT, version

KERNEL = ROOT / "kernel"
DROP_IN = ROOT / "tools" / "drop_in"

# Pasted in, a header's helpers count as the file's own, and each tier leaves some unused.
QUIET = """
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif
"""


def inline(path: Path, seen: set[Path]) -> str:
    """A file with the project's own includes pasted in, each the first time it is met."""
    if path in seen:
        return ""
    seen.add(path)

    def paste(include: re.Match[str]) -> str:
        name = include[1]
        return inline(KERNEL / name if "/" in name else HEADERS / name, seen)

    text = re.sub(r"^#include <tacgrid/.*\n", "", path.read_text(), flags=re.MULTILINE)
    return re.sub(r'^#include "(.*)"\n', paste, text, flags=re.MULTILINE)


def joined(pattern: str) -> str:
    seen: set[Path] = set()
    sources = sorted(KERNEL.glob(f"*/{pattern}"))
    return "\n".join([QUIET, *(inline(source, seen) for source in sources)])


def write_drop_in(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    licence = (ROOT / "LICENSE").read_text()
    notice = f"/* tacgrid {version()}, generated from its sources: do not edit.\n\n{licence}*/\n"
    (folder / "tacgrid.h").write_text(notice + inline(HEADERS / "tacgrid.h", set()))
    choice = (DROP_IN / "choose_tier.h").read_text()
    (folder / "tacgrid.c").write_text(f'{notice}#include "tacgrid.h"\n\n{choice}\n{joined("*.c")}')
    avx2 = (DROP_IN / "avx2.c").read_text().replace("/* THE KERNELS */", joined("*_simd.c"))
    (folder / "tacgrid_avx2.c").write_text(notice + avx2)


def source_files() -> list[Path]:
    if (ROOT / ".git").exists() and shutil.which("git"):
        listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True)
        return [Path(name) for name in listed.splitlines() if (ROOT / name).exists()]
    found = (path.relative_to(ROOT) for path in sorted(ROOT.rglob("*")) if path.is_file())
    return [path for path in found if not {"build", "__pycache__"} & set(path.parts)]


def main() -> None:
    folder = Path(sys.argv[1])
    write_drop_in(folder / "tacgrid")
    name = f"tacgrid-{version()}"
    with tarfile.open(folder / f"{name}.tar.xz", "w:xz") as archive:
        for path in source_files():
            archive.add(ROOT / path, f"{name}/{path}")
    print(f"Wrote {folder}/{name}.tar.xz, and the drop-in in {folder}/tacgrid")


if __name__ == "__main__":
    main()
