"""Every case in conformance/ and apps/ must print what Chromium or Node printed for it."""

import shutil
import zlib
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import Browsersim

CASES = Path(__file__).parent / "conformance"
APPS = Path(__file__).parent / "apps"

# The real clock runs the same code but takes real time, so it gets one case in so many.
REAL_CLOCK_SHARE = 4


@dataclass(frozen=True)
class Case:
    page: Path

    def __str__(self) -> str:
        return f"{self.page.parent.name}/{self.page.stem}"

    @property
    def is_node(self) -> bool:
        return self.page.parent.name == "node"

    @property
    def options(self) -> list[str]:
        actions = self.page.with_suffix(".actions")
        return [
            *(["--loop", "node"] if self.is_node else []),
            *(["--actions", actions.name] if actions.exists() else []),
        ]

    @property
    def statuses(self) -> set[int]:
        """Some pages throw on purpose, and go on as a browser does."""
        return {0} if self.is_node else {0, 1}

    @property
    def expected(self) -> str:
        return self.page.with_suffix(".expected").read_text(encoding="utf-8")


def find_cases(folder: Path) -> list[Case]:
    pages = (page for page in sorted(folder.rglob("*")) if page.suffix in (".js", ".mjs", ".html"))
    return [Case(page) for page in pages if page.with_suffix(".expected").exists()]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "case" not in metafunc.fixturenames:
        return
    cases = find_cases(CASES)
    if metafunc.function is test_real_clock and not metafunc.config.getoption("all_real"):
        cases = [case for case in cases if zlib.crc32(str(case).encode()) % REAL_CLOCK_SHARE == 0]
    metafunc.parametrize("case", cases, ids=str)


def run_case(browsersim: Browsersim, case: Case, clock: str) -> str:
    return browsersim.run(
        case.page.name, *case.options, clock=clock, status=case.statuses, cwd=case.page.parent
    ).stdout


def test_virtual_clock(browsersim: Browsersim, case: Case) -> None:
    assert run_case(browsersim, case, "virtual") == case.expected

    # A run that records nothing takes short cuts, which must not show.
    options = [*case.options, "--clock", "virtual", "--seed", "0"]
    unrecorded = browsersim.command("run", case.page.name, *options, cwd=case.page.parent)
    assert unrecorded.returncode in case.statuses, unrecorded.stderr
    assert unrecorded.stdout == case.expected


def test_real_clock(browsersim: Browsersim, case: Case) -> None:
    assert run_case(browsersim, case, "real") == case.expected


@pytest.mark.parametrize("clock", ["virtual", "real"])
@pytest.mark.parametrize("app", find_cases(APPS), ids=str)
def test_app(browsersim: Browsersim, app: Case, clock: str, pytestconfig: pytest.Config) -> None:
    libraries = pytestconfig.getoption("libraries")
    if not libraries:
        pytest.skip(
            "the libraries are not part of this project; name their folder with --libraries"
        )
    site = shutil.copytree(APPS, browsersim.folder / "site")
    shutil.copytree(libraries, site / "libraries", copy_function=shutil.copyfile)
    assert browsersim.run(app.page.name, *app.options, clock=clock, cwd=site).stdout == app.expected


def test_every_recording_has_a_page() -> None:
    recordings = set(CASES.rglob("*.expected"))
    assert recordings == {case.page.with_suffix(".expected") for case in find_cases(CASES)}
