"""Writes a language's raw layer from the public headers: generate.py LANGUAGE FOLDER."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
from headers import api


def main() -> None:
    """Each write_LANGUAGE.py beside this file has `files(api)`, which maps names to texts."""
    language, folder = sys.argv[1:]
    for name, text in importlib.import_module(f"write_{language}").files(api()).items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


if __name__ == "__main__":
    main()
