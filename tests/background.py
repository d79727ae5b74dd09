"""Runs that go on while a test acts on them, and a look at the processes that they start."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import PROGRAM, TIMEOUT_SECONDS, Argument


@contextmanager
def started(
    *arguments: Argument, cwd: Path, program: Path = PROGRAM
) -> Iterator["subprocess.Popen[str]"]:
    """A program in a process group of its own, as under a shell. It is ended on the way out."""
    with subprocess.Popen(
        [program, *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def next_line(process: "subprocess.Popen[str]", stream: str = "stdout") -> str:
    line: str = getattr(process, stream).readline()
    return line.rstrip("\n")


def finish(process: "subprocess.Popen[str]") -> tuple[int, str]:
    """The exit status, and the rest of standard error."""
    _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    return process.returncode, errors


def printed_pids(process: "subprocess.Popen[str]") -> dict[str, int]:
    """What --keep-open printed."""
    line = next_line(process, "stderr")
    return {name: int(pid) for name, pid in re.findall(r"(\w+) (\d+)", line)}


def is_running(pid: int) -> bool:
    """False for a zombie too: once its parent is gone, reaping it is up to init."""
    try:
        status = Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return status.rpartition(") ")[2][0] not in "ZX"


def children_of(pid: int) -> list[int]:
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(stat.read_text().rpartition(") ")[2].split()[1]) == pid:
                children.append(int(stat.parent.name))
        except (FileNotFoundError, ProcessLookupError):
            continue
    return children


def context_switches(pid: int) -> list[str]:
    """For each thread, how often it has gone to sleep."""
    threads = sorted(Path(f"/proc/{pid}/task").iterdir())
    statuses = "".join((thread / "status").read_text() for thread in threads)
    return re.findall(r"^voluntary_ctxt_switches:\s+(\d+)", statuses, re.M)


def eventually(condition: Callable[[], bool]) -> bool:
    """For what the kernel does by itself a moment later, such as ending an orphan."""
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        if condition():
            return True
        time.sleep(0.01)
    return False
