"""Finds the project's C++ files and what they include."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


class Include(NamedTuple):
    line: int
    name: str


def cpp_files(root: Path) -> list[Path]:
    """The sources and headers, relative to the root. Build folders are left out."""
    folders = (path for path in root.iterdir() if not path.name.startswith((".", "build")))
    files = (file for folder in folders for file in folder.rglob("*"))
    return sorted(file.relative_to(root) for file in files if file.suffix in (".cc", ".h"))


def includes(file: Path) -> Iterator[Include]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            yield Include(number, match[1])


def is_test(file: Path) -> bool:
    return file.name.endswith("_test.cc")
