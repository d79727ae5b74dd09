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


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The compose test mostly waits for apt and Docker, so it starts first, beside the others."""
    items.sort(key=lambda item: item.path.name != "test_compose.py")


@pytest.fixture
def browsersim(tmp_path: Path) -> Browsersim:
    assert PROGRAM.exists(), f"{PROGRAM} is missing; run ./dev build"
    return Browsersim(tmp_path)
