#!/usr/bin/python3
"""Times the lecture viewer in Chromium. BROWSERSIM_BUILD names another build folder."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parent.parent / name) for name in ("tests", "tools")]

from chromium import Tab, chromium
from harness import Browsersim
from serving import Server, console_of, program, serving

RUNS = 9
STUDENTS = 40

# Each ends in the task after the next frame, by when that frame has been drawn.
TIMED = """(async () => {{
    const start = performance.now();
    {action};
    while (document.body.ariaBusy === 'true') await new Promise((done) => setTimeout(done));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}})()"""
# Callbacks run in the order of their requests, so these two enclose the timeline's own.
REDRAW = """new Promise((done) => {
    let start;
    requestAnimationFrame(() => { start = performance.now(); });
    document.getElementById('zoom-in').click();
    requestAnimationFrame(() => done(performance.now() - start));
})"""


def whole_class(server: Server) -> float:
    def attend(number: int) -> None:
        asked = program({"a.js": f"setTimeout(() => console.log({number}))"})
        assert console_of(server.get("/api/run", asked, server.join())) == [str(number)]

    start = time.perf_counter()
    with ThreadPoolExecutor(STUDENTS) as students:
        list(students.map(attend, range(STUDENTS)))
    return (time.perf_counter() - start) * 1000


def report(title: str, measure: Callable[[], float]) -> None:
    times = [measure() for _ in range(RUNS)]
    print(f"| {title} | {statistics.median(times):.1f} ms ({min(times):.1f}–{max(times):.1f}) |")


def main(folder: Path) -> None:
    print(f"| The viewer | The median of {RUNS} runs, then their range |\n|---|--:|")
    with serving("--classroom", cwd=folder) as server, chromium() as browser:
        tab = Tab(browser, folder)
        tab.open(server.address)
        tab.box("#run")
        report(
            "From Run to the first step", lambda: tab.evaluate(TIMED.format(action="run.click()"))
        )
        assert tab.text("#why")
        report(f"{STUDENTS} students press Run, until the last answer", lambda: whole_class(server))

        run = Browsersim(folder).run_script("for (let i = 0; i < 30_000; i++) setTimeout(() => {})")
        tab.click("#show-timeline")
        before = tab.text("#position")
        tab.upload("#trace-file", run.trace_path)
        tab.wait(f"position.textContent !== '{before}' && document.body.ariaBusy === 'false'")
        tab.screenshot()
        events = len(run.trace.events)
        report(f"Redrawing the timeline, with {events:,} events", lambda: tab.evaluate(REDRAW))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
