"""Roles that daemons start: on loopback, and in containers by docker-compose.yml."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from background import children_of, eventually, finish, next_line, started
from harness import PROGRAM, ROOT, Browsersim, Trace

ROLES = ["renderer", "network", "gpu"]
HELLO = ROOT / "examples" / "hello.html"
BASE_IMAGE = "browsersim-test-base:bookworm"


@dataclass
class Daemons:
    processes: dict[str, "subprocess.Popen[str]"]
    ports: dict[str, str]

    def options(self, token_file: str = "token") -> list[str]:
        remote = ",".join(f"{role}=127.0.0.1:{port}" for role, port in self.ports.items())
        return ["--remote", remote, "--token-file", token_file]

    def children(self) -> list[int]:
        return [child for daemon in self.processes.values() for child in children_of(daemon.pid)]


@pytest.fixture
def daemons(tmp_path: Path) -> Iterator[Daemons]:
    arguments = ("--listen", "127.0.0.1:0", "--token-file", "token")
    with ExitStack() as stack:
        processes = {
            role: stack.enter_context(
                started(*arguments, cwd=tmp_path, program=PROGRAM.with_name(f"browsersim-{role}"))
            )
            for role in ROLES
        }
        ports = {
            role: next_line(process, "stderr").split()[-1].rstrip(".")
            for role, process in processes.items()
        }
        yield Daemons(processes, ports)


def test_daemons_give_each_run_fresh_children_and_the_same_pixels(
    browsersim: Browsersim, daemons: Daemons
) -> None:
    page = "<h1 style='color: teal'>Hello</h1><script>console.log('ran')</script>"
    browsersim.run_html(page, "--screenshot", "local.png", clock="real")
    for _ in range(2):
        run = browsersim.run_html(page, "--screenshot", "s.png", *daemons.options(), clock="real")
        assert run.lines == ["ran"]
        assert sorted(run.trace.processes.values()) == sorted(["browser", *ROLES])
        assert daemons.children() == []
    local, remote = ((browsersim.folder / name).read_bytes() for name in ("local.png", "s.png"))
    assert local == remote
    assert (browsersim.folder / "token").stat().st_mode & 0o077 == 0


def test_a_wrong_token_starts_nothing(browsersim: Browsersim, daemons: Daemons) -> None:
    browsersim.write({"page.js": "console.log('ran')", "wrong": "0" * 64})
    result = browsersim.command("run", "page.js", *daemons.options("wrong"))
    assert (result.returncode, result.stdout) == (3, "")
    assert "the token is wrong" in result.stderr
    assert daemons.children() == []


def test_swapped_addresses_are_noticed(browsersim: Browsersim, daemons: Daemons) -> None:
    daemons.ports["gpu"] = daemons.ports["network"]
    run = browsersim.run_script("", *daemons.options(), clock="real", status=3)
    assert "the gpu process could not be started: its address is that of a network" in run.stderr


@pytest.mark.parametrize("victim", ["browser", "renderer"])
def test_no_child_is_left_when_one_side_is_killed(
    browsersim: Browsersim, daemons: Daemons, victim: str
) -> None:
    browsersim.write({"page.js": "console.log('started'); for (;;);"})
    with started("run", "page.js", *daemons.options(), cwd=browsersim.folder) as run:
        assert next_line(run) == "started"
        assert len(daemons.children()) == 3
        (run if victim == "browser" else daemons.processes[victim]).kill()
        status, errors = finish(run)
    assert status == (-signal.SIGKILL if victim == "browser" else 3)
    assert victim == "browser" or "the renderer process was lost with its daemon" in errors
    assert eventually(lambda: daemons.children() == [])


def works(*command: str) -> bool:
    return bool(shutil.which(command[0])) and (
        subprocess.run(command, capture_output=True, check=False).returncode == 0
    )


def find_compose() -> list[str]:
    if not works("docker", "info"):
        pytest.skip("needs a Docker engine")
    for command in (["docker", "compose"], ["docker-compose"]):
        if works(*command, "version"):
            return command
    pytest.skip("needs Docker Compose")


def ensure_base_image() -> None:
    """Makes a Debian image from packages, so that the test needs no container registry."""
    if works("docker", "image", "inspect", BASE_IMAGE):
        return
    if os.geteuid() != 0 or not works("debootstrap", "--version"):
        pytest.skip("needs root and debootstrap, to make a base image")
    with tempfile.TemporaryDirectory() as folder:
        root, archive = f"{folder}/root", f"{folder}/root.tar"
        subprocess.run(["debootstrap", "--variant=minbase", "bookworm", root], check=True)
        subprocess.run(["tar", "-C", root, "-cf", archive, "."], check=True)
        subprocess.run(["docker", "import", archive, BASE_IMAGE], check=True)


def test_compose_runs_the_example_in_four_containers(browsersim: Browsersim) -> None:
    if "bookworm" not in Path("/etc/os-release").read_text():
        pytest.skip("the programs built here go into a Debian 12 image")
    compose = [*find_compose(), "--project-name", f"browsersim-test-{os.getpid()}"]
    ensure_base_image()
    project = browsersim.folder
    for name in ("Dockerfile", "docker-compose.yml"):
        shutil.copy(ROOT / name, project)
    shutil.copytree(HELLO.parent, project / "examples")
    shutil.copytree(PROGRAM.parent, project / "prebuilt")

    def call(*arguments: str) -> str:
        result = subprocess.run(
            [*compose, *arguments],
            cwd=project,
            env={**os.environ, "BROWSERSIM_BASE_IMAGE": BASE_IMAGE},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    try:
        call("build")
        run = ("run", "--rm", "browser", "run", "examples/hello.html")
        assert "fetch: from the network process\n" in call(*run)
        options = ("--actions=examples/hello.actions", "--trace=t.json", "--screenshot=s.png")
        assert "frame: " in call(*run, *options)
        assert len(call("ps", "--quiet").split()) == len(ROLES)
    finally:
        call("down", "--volumes", "--rmi", "local")
    browsersim.check(project / "t.json")
    assert sorted(Trace(project / "t.json").processes.values()) == sorted(["browser", *ROLES])
    assert (project / "s.png").read_bytes().startswith(b"\x89PNG")
