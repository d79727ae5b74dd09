#!/usr/bin/python3
"""Runs clang-tidy on the sources and tests, or on those under the given paths.

clang-tidy spends most of its time in library headers, so many files are checked as one
translation unit. A unit that passed is not checked again until something in it changes.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from sources import ROOT, cpp_files, includes, is_test

BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "browsersim" / "tidy"
CLANG_TIDY = "clang-tidy-19"

# More would save little time, and leave cores idle at the end.
FILES_PER_UNIT = 64

UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
# clang-format starts each declaration of a namespace at the margin.
DECLARED_NAME = re.compile(
    r"^(?!TEST|using (?:namespace |enum |\w+::))"
    r"\w[^(={;\n]*?\b(\w+)(?: final)?(?:[(;[{]| [={]| : )",
    re.MULTILINE,
)
DIAGNOSTIC = re.compile(r"^(?=\S+:\d+:\d+: (?:warning|error):)", re.MULTILINE)
COMPILE_ERROR = "[clang-diagnostic-error]"

Unit = list[Path]


@cache
def compiler_flags() -> tuple[str, ...]:
    """The include paths and macros of all targets together, as a unit spans targets."""
    flags = {"-std=c++20": None, "-Wall": None, "-Wextra": None}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        for word, following in pairwise(shlex.split(entry["command"])):
            if word.startswith(("-I", "-D")):
                flags[word] = None
            elif word == "-isystem":
                flags[word + following] = None
    # The last fires inside libstdc++'s stable_sort. The build still checks our own uses.
    quiet = (
        "missing-field-initializers",
        "missing-designated-field-initializers",
        "deprecated-declarations",
    )
    return (*flags, *(f"-Wno-{name}" for name in quiet))


@dataclass(frozen=True)
class Names:
    """What one file could change for the files after it in a unit, and what could change it."""

    namespace: str
    private: frozenset[str]
    # From `using a::Name;`, as Name and a.
    imported: frozenset[tuple[str, str]]
    mentioned: frozenset[str]
    has_main: bool

    def may_affect(self, other: "Names") -> bool:
        if self.has_main and other.has_main:
            return True
        if not f"{other.namespace}::".startswith(f"{self.namespace}::") and self.namespace:
            return False
        imported = {name for name, _ in self.imported - other.imported}
        return not other.mentioned.isdisjoint(self.private | imported)


@cache
def names_of(file: Path) -> Names:
    text = re.sub(
        r"(?<!})  // .*|^ *//.*", "", (ROOT / file).read_text("utf-8"), flags=re.MULTILINE
    )
    usings = re.findall(r"^using ([\w:]+)::(\w+);", text, re.MULTILINE)
    return Names(
        namespace="".join(re.findall(r"^namespace ([\w:]+) \{$", text, re.MULTILINE)[:1]),
        private=frozenset(DECLARED_NAME.findall("".join(UNNAMED_NAMESPACE.findall(text)))),
        imported=frozenset((name, source) for source, name in usings),
        mentioned=frozenset(re.findall(r"(?<![\w.>])(?<!::)\w+", text)),
        has_main="\nint main(" in text,
    )


def kind_of(file: Path) -> tuple[bool, bool]:
    """Tests and the engine's layer have headers of their own, which the rest need not pay for."""
    return is_test(file), file.parts[0] == "script"


def make_units(files: list[Path]) -> list[Unit]:
    """Puts each file in the first unit that has room and leaves its names their meaning."""
    units: list[Unit] = []
    for file in files:
        for unit in units:
            if (
                len(unit) < FILES_PER_UNIT
                and kind_of(unit[0]) == kind_of(file)
                and not any(names_of(other).may_affect(names_of(file)) for other in unit)
            ):
                unit.append(file)
                break
        else:
            units.append([file])
    return units


@cache
def direct_headers(file: Path) -> list[Path]:
    folders = (ROOT, BUILD / "generated")
    paths = (folder / include.name for include in includes(file) for folder in folders)
    return [path for path in paths if path.is_file()]


def fingerprint(unit: Unit) -> str:
    """Changes with the unit's files, the headers of ours that they reach, and the checks."""
    seen = {ROOT / file for file in unit}
    pending = list(seen)
    while pending:
        found = set(direct_headers(pending.pop())) - seen
        seen |= found
        pending += found
    digest = hashlib.sha256(" ".join(compiler_flags()).replace(str(ROOT), "").encode())
    for path in (ROOT / ".clang-tidy", Path(__file__), *sorted(seen)):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def run_clang_tidy(unit: Unit) -> list[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as source:
        # Our headers come first, out of reach of the sources' `using`.
        headers = dict.fromkeys(header for file in unit for header in direct_headers(ROOT / file))
        source.writelines(f'#include "{header}"\n' for header in headers if header.suffix == ".h")
        source.writelines(f'#include "{file}"  // NOLINT\n' for file in unit)
        source.flush()
        options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
        result = subprocess.run(
            [CLANG_TIDY, *options, source.name, "--", *compiler_flags()],
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    findings = DIAGNOSTIC.split(result.stdout.replace(f"{ROOT}/", ""))[1:]
    if result.returncode != 0 and not findings:
        return [f"{CLANG_TIDY} failed on {unit[0]} {COMPILE_ERROR}\n{result.stderr[:2000]}\n"]
    return findings


def check_unit(unit: Unit) -> list[str]:
    passed = CACHE / fingerprint(unit)
    if passed.exists():
        return []
    findings = run_clang_tidy(unit)
    # Files that compile apart may still clash. Those with the errors get a unit of their own.
    broken = {Path(finding.partition(":")[0]) for finding in findings if COMPILE_ERROR in finding}
    if broken and len(unit) > 1:
        apart = [file for file in unit if file in broken]
        if len(apart) in (0, len(unit)):
            apart = unit[: len(unit) // 2]
        print(f"tidy: checking apart: {' '.join(map(str, apart))}", file=sys.stderr)
        findings = check_unit(apart) + check_unit([file for file in unit if file not in apart])
    if not findings:
        passed.touch()
    return findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    wanted = [path.resolve() for path in arguments.paths]

    def is_wanted(file: Path | str) -> bool:
        return any((ROOT / file).is_relative_to(path) for path in wanted)

    files = [file for file in cpp_files(ROOT) if file.suffix == ".cc" and is_wanted(file)]
    if not files:
        parser.error("no C++ sources there")
    CACHE.mkdir(parents=True, exist_ok=True)
    units = sorted(make_units(files), key=len, reverse=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        found = {finding for findings in pool.map(check_unit, units) for finding in findings}

    # One in a header elsewhere is for whoever checks that header's folder.
    everything = ROOT in wanted
    findings = sorted(
        finding
        for finding in found
        if everything or COMPILE_ERROR in finding or is_wanted(finding.partition(":")[0])
    )
    print("".join(findings), end="")
    print(f"tidy: {len(files)} files in {len(units)} units, {len(findings)} findings")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
