"""What many processes cost and give: the memory of 50 tabs, and the time to recover from a kill."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import SETTLE_MS, Figure, memory_mebibytes
from runtimes import RunFailedError

TABS = 50

TAB_PAGE = """<h1>A tab</h1><p>With some text.</p>
<script>onload = () => console.log(document.querySelector('p').offsetHeight > 0)</script>"""

# It has a request in flight and a frame to draw at every moment.
BUSY_PAGE = """<h1 id=face></h1><script>
(async () => { for (;;) await fetch('page.html', { cache: 'no-store' }).catch(() => {}); })();
requestAnimationFrame(function draw(now) { face.textContent = now; requestAnimationFrame(draw); });
</script>"""


def memory_per_tab(model: str, program: Path, folder: Path) -> float:
    """Of all the run's processes, once every tab has been laid out."""
    (folder / "page.html").write_text(TAB_PAGE)
    command = [str(program), "run", *["page.html"] * TABS, "--set", f"process.model={model}"]
    with subprocess.Popen(
        [*command, "--keep-open"], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        try:
            assert run.stdout is not None
            if any(run.stdout.readline() != b"true\n" for _ in range(TABS)):
                raise RunFailedError("a tab did not load")
            time.sleep(SETTLE_MS / 1000)
            return memory_mebibytes(run.pid) / TABS
        finally:
            run.terminate()


def recovery(role: str, sign_of_life: str, program: Path, folder: Path) -> float:
    """From the kill until the new process has finished a request or presented a frame."""
    (folder / "page.html").write_text(BUSY_PAGE)
    (folder / "kill.actions").write_text(f"{SETTLE_MS}ms kill {role}")
    options = ["--actions", "kill.actions", "--for", f"{3 * SETTLE_MS}ms", "--trace", "trace.json"]
    subprocess.run(
        [program, "run", "page.html", *options], cwd=folder, capture_output=True, check=True
    )
    events = json.loads((folder / "trace.json").read_bytes())["traceEvents"]
    marks = [event for event in events if event.get("cat") == "mark"]
    kill = next(mark["ts"] for mark in marks if mark["name"] == "ACTION")
    dead = next(mark["args"]["id"] for mark in marks if mark["name"] == "PROCESS_GONE")
    signs = [mark["ts"] for mark in marks if mark["name"] == sign_of_life and mark["pid"] != dead]
    if not signs:
        raise RunFailedError(f"the {role} process did not come back")
    return float(min(signs) - kill) / 1000


@dataclass(frozen=True)
class ProcessBenchmark:
    """One that only browsersim takes part in."""

    name: str
    title: str
    figure: Figure
    measure: Callable[[Path, Path], float]

    def take(self, program: Path, runs: int) -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            return [self.measure(program.resolve(), Path(folder)) for _ in range(runs)]


PROCESS_BENCHMARKS = [
    *(
        ProcessBenchmark(
            f"tabs-{model}",
            f"{TABS} tabs of one site, `{model}`: memory per tab",
            Figure.MEMORY,
            partial(memory_per_tab, model),
        )
        for model in ("per-tab", "per-site", "shared")
    ),
    *(
        ProcessBenchmark(
            f"recover-{role}",
            f"From `kill {role}` to the next {what}",
            Figure.TIME,
            partial(recovery, role, mark),
        )
        for role, what, mark in [
            ("network", "response", "REQUEST_DONE"),
            ("gpu", "frame", "FRAME_PRESENTED"),
        ]
    ),
]
