"""Writes the source archive and the two-file drop-in into a folder."""

import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from headers import HEADERS, ROOT

KERNEL = ROOT / "kernel"

# One file is compiled with one set of flags, so it holds the one tier that those allow.
TIER_CHOICE = """
#if defined(__has_include) && !defined(TAC_NO_SIMDE)
#if __has_include(<simde/x86/avx2.h>)
#define TAC_FOUND_SIMDE
#endif
#endif

#if defined(TAC_FOUND_SIMDE) && defined(__AVX2__)
#define TAC_KERNELS_AVX2
#define TAC_HAS_AVX2
#elif defined(TAC_FOUND_SIMDE) && (defined(__SSE2__) || defined(_M_X64) || \\
    defined(__aarch64__) || defined(_M_ARM64) || defined(__wasm_simd128__))
#define TAC_KERNELS_SIMD128
#define TAC_HAS_SIMD128
#else
#define TAC_HAS_PLAIN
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


def write_drop_in(folder: Path, version: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    licence = (ROOT / "LICENSE").read_text()
    notice = f"/* tacgrid {version}, generated from its sources: do not edit.\n\n{licence}*/\n"
    (folder / "tacgrid.h").write_text(notice + inline(HEADERS / "tacgrid.h", set()))
    seen: set[Path] = set()
    body = "\n".join(inline(source, seen) for source in sorted(KERNEL.glob("*/*.c")))
    (folder / "tacgrid.c").write_text(f'{notice}#include "tacgrid.h"\n{TIER_CHOICE}\n{body}')


def source_files() -> list[Path]:
    if (ROOT / ".git").exists() and shutil.which("git"):
        listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True)
        return [Path(name) for name in listed.splitlines() if (ROOT / name).exists()]
    found = (path.relative_to(ROOT) for path in sorted(ROOT.rglob("*")) if path.is_file())
    return [path for path in found if not {"build", "__pycache__"} & set(path.parts)]


def main() -> None:
    folder = Path(sys.argv[1])
    version = re.findall(r"version: '([\d.]+)'", (ROOT / "meson.build").read_text())[0]
    write_drop_in(folder / "tacgrid", version)
    name = f"tacgrid-{version}"
    with tarfile.open(folder / f"{name}.tar.xz", "w:xz") as archive:
        for path in source_files():
            archive.add(ROOT / path, f"{name}/{path}")
    print(f"Wrote {folder}/{name}.tar.xz, and tacgrid.c and tacgrid.h in {folder}/tacgrid")


if __name__ == "__main__":
    main()
