"""Roles that daemons start: on loopback. test_compose.py puts them in containers."""

import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from background import children_of, eventually, finish, next_line, started
from harness import PROGRAM, Browsersim

ROLES = ["renderer", "network", "gpu", "plugin"]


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
        assert set(run.trace.processes.values()) == {"browser", *ROLES} - {"plugin"}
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
        assert len(daemons.children()) >= 3
        (run if victim == "browser" else daemons.processes[victim]).kill()
        status, errors = finish(run)
    assert status == (-signal.SIGKILL if victim == "browser" else 3)
    assert victim == "browser" or "the renderer process was lost with its daemon" in errors
    assert eventually(lambda: daemons.children() == [])


def test_a_paused_daemon_counts_as_stopped_and_is_waited_for(
    browsersim: Browsersim, daemons: Daemons
) -> None:
    script = """(async () => {
        console.log('started');
        try { await fetch('slow'); } catch { console.log('failed'); }
        console.log((await fetch('page.js')).status);
    })()"""
    browsersim.write({"page.js": script, "r.toml": '[[route]]\npath = "/slow"\ndelay = "60s"'})
    options = ("--routes=r.toml", "--set=process.deadline=10ms", *daemons.options())
    with started("run", "page.js", *options, cwd=browsersim.folder) as run:
        assert next_line(run) == "started"
        daemons.processes["network"].send_signal(signal.SIGSTOP)
        assert "the network process was stopped" in next_line(run, "stderr")
        daemons.processes["network"].send_signal(signal.SIGCONT)
        assert [next_line(run), next_line(run)] == ["failed", "200"]
        assert finish(run)[0] == 0
