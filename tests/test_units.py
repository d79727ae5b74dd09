"""Runs the GoogleTest programs, each test in a process of its own."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

from harness import BUILD, ROOT, TIMEOUT_SECONDS

PROGRAMS = sorted((BUILD / "tests").glob("*_test"))


def list_tests(program: Path) -> Iterator[str]:
    listing = subprocess.check_output([program, "--gtest_list_tests"], text=True, errors="replace")
    suite = ""
    for line in listing.splitlines():
        name = line.partition("#")[0].strip()
        if line.startswith(" "):
            yield suite + name
        else:
            suite = name


def test_unit_tests_were_built() -> None:
    assert PROGRAMS, f"no test programs in {BUILD / 'tests'}; run ./dev test"


@pytest.mark.parametrize(
    ("program", "name"),
    [
        pytest.param(program, name, id=f"{program.name}/{name}")
        for program in PROGRAMS
        for name in list_tests(program)
    ],
)
def test_unit(program: Path, name: str) -> None:
    result = subprocess.run(
        [program, f"--gtest_filter={name}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        errors="backslashreplace",
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    output = result.stdout + result.stderr
    assert result.returncode == 0, output
    if "[  SKIPPED ]" in output:
        pytest.skip(output)
    assert "[  PASSED  ] 1 test." in output
