from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import PROGRAM, Browsersim  # noqa: E402


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--all-real",
        action="store_true",
        help="run every conformance case on the real clock too, not only a share",
    )
    parser.addoption(
        "--libraries", type=Path, help="the folder of the libraries that tests/apps are built on"
    )


@pytest.fixture
def browsersim(tmp_path: Path) -> Browsersim:
    assert PROGRAM.exists(), f"{PROGRAM} is missing; run ./dev build"
    return Browsersim(tmp_path)
