"""`cmake --install`. test_compose.py installs the Debian package."""

from pathlib import Path

from harness import BUILD
from stack import output_of


def test_an_installation_works_from_any_folder(tmp_path: Path) -> None:
    prefix = tmp_path / "a prefix"
    output_of("cmake", "--install", BUILD, "--prefix", prefix)
    assert all(path.resolve(strict=True).is_relative_to(prefix) for path in prefix.rglob("*"))
    example = prefix / "share/browsersim/examples/hello.html"
    for clock in ("real", "virtual"):
        output = output_of(prefix / "bin/browsersim", "run", example, "--clock", clock, cwd="/")
        assert "fetch: " in output
    assert r"\-\-screenshot" in (prefix / "share/man/man1/browsersim.1").read_text()
