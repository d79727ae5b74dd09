"""How fast the virtual clock and `explore` go. docs/performance.md gives the method."""

import dataclasses
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from runtimes import CHROMIUM, PREFIX, RunFailedError, Runtime, browsersim, running

HOUR_SECONDS = 3600
TICKS = 36_000
EXPLORED_RUNS = 2000

SMALL_PAGE = """
requestAnimationFrame(() => console.log('frame'));
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('microtask'));
console.log('script');
"""


def hour(runtime: Runtime, tick: str) -> float:
    """The real seconds from the first of an hour's 100 ms timers to the last."""
    script = f"""let ticks = 0;
        const id = setInterval(() => {{
          {tick};
          if (++ticks === 1 || ticks === {TICKS}) console.log('{PREFIX}' + ticks);
          if (ticks === {TICKS}) clearInterval(id);
        }}, 100);"""
    with running(runtime, script) as run:
        run.read_line()
        start = time.perf_counter()
        run.read_line()
        return time.perf_counter() - start


def explore(program: Path) -> float:
    """Runs a second on one core, start-up and report included."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.js"
        page.write_text(SMALL_PAGE)
        options = ["--json", "--jobs=1", f"--runs={EXPLORED_RUNS}", "--time-limit=1h"]
        start = time.perf_counter()
        result = subprocess.run(
            ["taskset", "--cpu-list", "0", program, "explore", page, *options],
            capture_output=True,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - start
    if result.returncode != 0 or json.loads(result.stdout)["runs"] != EXPLORED_RUNS:
        raise RunFailedError(f"explore did not make its runs: {result.stderr}")
    return EXPLORED_RUNS / seconds


def rows(program: Path, runs: int) -> Iterator[str]:
    def median(measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(runs))

    ours = browsersim(program, "--clock=virtual", "--for=2h")
    budget = f"--virtual-time-budget={2 * HOUR_SECONDS * 1000}"
    theirs = dataclasses.replace(CHROMIUM, command=[*CHROMIUM.command, budget, "--dump-dom"])

    our_time, their_time = median(lambda: hour(ours, "")), median(lambda: hour(theirs, ""))
    yield (
        f"| An hour of 100 ms timers in virtual time | {our_time * 1000:.0f} ms "
        f"| {their_time * 1000:.0f} ms | | {their_time / our_time:.2f} | |"
    )
    seconds = median(lambda: hour(ours, "document.body.textContent = ticks"))
    yield (
        f"| The same with a frame for each | {seconds * 1000:.0f} ms, "
        f"{HOUR_SECONDS / seconds:,.0f} times real time | | | | |"
    )
    speed = median(lambda: explore(program))
    yield f"| `explore` of a small page, on one core | {speed:.0f} runs a second | | | | |"
