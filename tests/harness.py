"""Runs browsersim as a user does, then has it check the run's trace."""

import json
import os
import subprocess
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("BROWSERSIM_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "bin" / "browsersim"

# No run comes near this; it only keeps a stuck one from stopping the tests.
TIMEOUT_SECONDS = 120

Json = dict[str, Any]
Argument = str | Path


class Trace:
    """A JSON trace. docs/trace.md describes its events; their times are in microseconds."""

    def __init__(self, path: Path) -> None:
        self.events: list[Json] = json.loads(path.read_bytes())["traceEvents"]
        names = [event for event in self.events if event["ph"] == "M"]
        self.processes: dict[int, str] = {
            event["pid"]: event["args"]["name"]
            for event in names
            if event["name"] == "process_name"
        }
        self._threads: dict[tuple[int, int], str] = {
            (event["pid"], event["tid"]): event["args"]["name"]
            for event in names
            if event["name"] == "thread_name"
        }

    def where(self, event: Json) -> str:
        """The event's process and thread, such as "renderer main"."""
        return f"{self.processes[event['pid']]} {self._threads[event['pid'], event['tid']]}"

    def work(self, category: str, thread: str | None = None) -> list[Json]:
        """The slices of one category (task, microtask, js, gui, rpc, step, thread), by time."""
        return self._select(ph="X", cat=category, thread=thread)

    def marks(self, kind: str) -> list[Json]:
        """The marks of one kind, named as in proto/trace.proto (FRAME_PRESENTED), by time."""
        return self._select(cat="mark", name=kind, thread=None)

    def flows(self) -> list[list[Json]]:
        """Each flow as its steps, from where it starts to the work that it ends in."""
        steps: dict[int, list[Json]] = {}
        for event in self.events:
            if event["cat"] == "flow":
                steps.setdefault(event["id"], []).append(event)
        return list(steps.values())

    def _select(self, thread: str | None, **fields: str) -> list[Json]:
        found = (
            event
            for event in self.events
            if fields.items() <= event.items() and thread in (None, self.where(event))
        )
        return sorted(found, key=lambda event: event["ts"])


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    trace_path: Path

    @property
    def lines(self) -> list[str]:
        """What the page logged."""
        return self.stdout.splitlines()

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.trace_path)


class Browsersim:
    """The program, with a folder of the test's own to work in."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._runs = 0

    def command(
        self, *arguments: Argument, cwd: Path | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Runs any command, and judges nothing."""
        return subprocess.run(
            [PROGRAM, *arguments],
            cwd=cwd or self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )

    def write(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def run(
        self,
        page: Argument,
        *options: Argument,
        clock: str = "virtual",
        status: int | Collection[int] = 0,
        actions: str | None = None,
        cwd: Path | None = None,
    ) -> Run:
        """Runs a page, and asserts its exit status and the invariants of its trace.

        `actions` is the text of an actions file. On the virtual clock the seed is 0 unless the
        options give one.
        """
        self._runs += 1
        trace = self.folder / f"trace-{self._runs}.json"
        arguments = ["run", page, *options, "--clock", clock, "--trace", trace]
        if clock == "virtual" and "--seed" not in options:
            arguments += ["--seed", "0"]
        if actions is not None:
            self.write({"test.actions": actions})
            arguments += ["--actions", self.folder / "test.actions"]

        result = self.command(*arguments, cwd=cwd)
        allowed = {status} if isinstance(status, int) else status
        assert result.returncode in allowed, f"{result.stdout}\n{result.stderr}"
        self.check(trace)
        return Run(result.returncode, result.stdout, result.stderr, trace)

    def run_script(self, source: str, *options: Argument, **keywords: Any) -> Run:
        """Like run, for a script given as text."""
        self.write({"page.js": source})
        return self.run("page.js", *options, **keywords)

    def run_html(self, source: str, *options: Argument, **keywords: Any) -> Run:
        """Like run, for a page given as text."""
        self.write({"page.html": source})
        return self.run("page.html", *options, **keywords)

    def check(self, trace: Path) -> None:
        result = self.command("check", trace)
        assert result.returncode == 0, f"{trace}:\n{result.stdout}{result.stderr}"
