"""Runs one script in browsersim, Chromium or Node, and reads its console as it goes."""

import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sources import ROOT

DEFAULT_PROGRAM = ROOT / "build" / "bin" / "browsersim"

# A run that takes this long has stalled.
TIMEOUT_SECONDS = 300
EXIT_SECONDS = 10

# Scripts begin each line that they want read with this, as runtimes print lines of their own.
PREFIX = "page: "


class RunFailedError(Exception):
    pass


@dataclass(frozen=True)
class Runtime:
    name: str
    # "{}" stands for the file's path.
    command: Sequence[str]
    is_browser: bool = True
    # Finds a script's line in the runtime's output.
    line: re.Pattern[str] = re.compile(f"^{PREFIX}(.*)")


def browsersim(program: Path, *options: str) -> Runtime:
    command = [str(program.resolve()), "run", "{}", *options]
    return Runtime("browsersim", command, is_browser="node" not in options)


# Chromium's log carries the console, so no DevTools client is attached to slow it. Its sandbox
# does not work for root.
CHROMIUM = Runtime(
    "Chromium",
    [
        "chromium-headless-shell",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--disable-gpu",
        "--disable-background-networking",
        "--enable-logging=stderr",
        "--window-size=800,600",
        "file://{}",
    ],
    line=re.compile(rf'CONSOLE\S*\] "{PREFIX}(.*)", source: '),
)

NODE = Runtime("Node", ["node", "{}"], is_browser=False)


class Run:
    """A script that is running."""

    def __init__(self, runtime: Runtime, file: Path) -> None:
        self._runtime = runtime
        self._other_output: list[str] = []
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [word.replace("{}", str(file)) for word in runtime.command],
            cwd=file.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            start_new_session=True,
        )

    def read_line(self) -> str:
        """Waits for the script's next line."""
        assert self.process.stdout
        for line in self.process.stdout:
            if match := self._runtime.line.search(line):
                return match[1]
            self._other_output.append(line)
            if "Uncaught" in line:
                break
        output = "".join(self._other_output[-5:]).strip()
        raise RunFailedError(f"{self._runtime.name} did not finish the script: {output}")

    def signal(self, number: signal.Signals) -> None:
        """Signals the run's own process group."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)


@contextmanager
def running(runtime: Runtime, script: str) -> Iterator[Run]:
    """Starts the script, in an empty page if the runtime is a browser, and ends it afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / ("page.html" if runtime.is_browser else "script.js")
        page = f'<!DOCTYPE html><meta charset="utf-8"><body><script>{script}</script>'
        file.write_text(page if runtime.is_browser else script, encoding="utf-8")
        run = Run(runtime, file)
        watchdog = threading.Timer(TIMEOUT_SECONDS, run.signal, [signal.SIGKILL])
        watchdog.start()
        try:
            yield run
        finally:
            watchdog.cancel()
            run.signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                run.process.communicate(timeout=EXIT_SECONDS)
            run.signal(signal.SIGKILL)
            run.process.wait()
