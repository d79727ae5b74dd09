"""`cmake --install`. test_compose.py installs the Debian package."""

from pathlib import Path

from background import next_line, started
from harness import BUILD
from serving import Server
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

    with started("serve", "--port", "0", cwd=Path("/"), program=prefix / "bin/browsersim") as serve:
        server = Server(serve, next_line(serve).split()[-1], "")
        assert server.get("/api/welcome")["lessons"]
        for path in ("/", "/codemirror/lib/codemirror.js"):
            assert server.ask(path)[0] == 200
