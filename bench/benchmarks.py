"""What is measured, and how one run of it is taken. docs/performance.md gives the method."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from runtimes import PREFIX, Runtime, running

PAGES = Path(__file__).parent / "pages"

# Lets a runtime finish starting, so that its start-up does not count against its throughput.
SETTLE_MS = 500


class Figure(Enum):
    """Less is better for each."""

    LAUNCH = "from launch to the first console line"
    TIME = "time"
    CPU = "CPU time"
    MEMORY = "memory"


@dataclass(frozen=True)
class Benchmark:
    name: str
    title: str
    # A file of pages/, a call that is not timed, and the call that is.
    page: str = ""
    prepare: str = ""
    call: str = ""
    # Times are divided by this many, of `each`.
    count: int = 1
    each: str = ""
    figures: tuple[Figure, ...] = (Figure.TIME,)

    @property
    def needs_browser(self) -> bool:
        return self.page in ("dom.js", "rendering.js")

    @property
    def script(self) -> str:
        # The interval keeps every runtime alive until its memory has been read.
        alive = "setInterval(() => {}, 1e6);"
        if not self.page:
            return f"console.log('{PREFIX}start'); console.log('{PREFIX}[0, 0]'); {alive}"
        return f"""{(PAGES / self.page).read_text(encoding="utf-8")}
            {self.prepare}; {alive}
            setTimeout(async () => {{
              console.log('{PREFIX}start');
              const start = performance.now();
              const output = await {self.call};
              console.log('{PREFIX}' + JSON.stringify([performance.now() - start, output]));
            }}, {SETTLE_MS});"""


def throughput(function: str, title: str, count: int, each: str) -> Benchmark:
    return Benchmark(function, title, "tasks.js", "", f"{function}({count})", count, each)


def dom(function: str, title: str, count: int, each: str, items: int = 0) -> Benchmark:
    """`items` elements are made first."""
    call = f"{function}({count})"
    return Benchmark(f"dom-{function}", title, "dom.js", f"create({items})", call, count, each)


def nodes(count: int) -> Benchmark:
    return Benchmark(
        f"nodes-{count // 1000}k",
        f"Build and lay out {count:,} nodes",
        "rendering.js",
        call=f"nodes({count})",
        count=count,
        each="node",
        figures=(Figure.TIME, Figure.MEMORY),
    )


def frames(name: str, title: str, prepare: str, call: str) -> Benchmark:
    """`call` is given the number of frames."""
    count = 120
    figures = (Figure.TIME, Figure.CPU)
    return Benchmark(
        name, title, "rendering.js", prepare, call.format(count), count, "frame", figures
    )


BENCHMARKS = [
    Benchmark("start-up", "Start-up", figures=(Figure.LAUNCH, Figure.MEMORY)),
    throughput("timers", "50,000 zero-delay timers", 50_000, "timer"),
    throughput("messages", "50,000 messages in a chain", 50_000, "message"),
    throughput("microtasks", "200,000 queueMicrotask callbacks", 200_000, "microtask"),
    throughput("promises", "500,000 promises in a chain", 500_000, "promise"),
    throughput("awaits", "1,000,000 awaits", 1_000_000, "await"),
    dom("create", "Make and append 100,000 elements with text", 100_000, "element"),
    dom("move", "Move 300,000 elements", 300_000, "element", items=1000),
    dom("remove", "Remove 100,000 elements", 100_000, "element", items=100_000),
    dom("parse", "50,000 table rows by innerHTML", 50_000, "row"),
    dom("clone", "Clone 30,000 table rows", 30_000, "row"),
    dom("attributes", "Change 200,000 classes, attributes and texts", 200_000, "item", items=1000),
    dom("walk", "Visit 2,000,000 nodes", 2_000_000, "node", items=1000),
    dom("query", "1,000 queries among 1,000 elements", 1000, "query", items=1000),
    dom("dispatch", "Dispatch 200,000 bubbling events", 200_000, "event"),
    Benchmark("first-text", "The first layout of text", "rendering.js", call="rows(1)"),
    Benchmark("rows", "Build and lay out 3,000 rows", "rendering.js", call="rows(3000)"),
    Benchmark(
        "thrash",
        "One write and a forced layout, among 600 boxes",
        "rendering.js",
        prepare="addBars(600)",
        call="widenBars()",
        count=600,
        each="write",
    ),
    Benchmark(
        "changes",
        "One change and a forced layout, among 3,000 rows",
        "rendering.js",
        prepare="rows(3000)",
        call="changes(200)",
        count=200,
        each="change",
    ),
    frames("boxes", "1,000 boxes moved by left", "addBoxes(1000)", "moveBoxes({}, 'left')"),
    frames(
        "boxes-transform",
        "1,000 boxes moved by transform",
        "addBoxes(1000)",
        "moveBoxes({}, 'transform')",
    ),
    frames(
        "boxes-layers",
        "1,000 layers moved by transform",
        "addBoxes(1000, 'transform')",
        "moveBoxes({}, 'transform')",
    ),
    frames("scroll-10k", "Scrolling 10,000 nodes", "nodes(10000)", "scrollDown({})"),
    frames("scroll-100k", "Scrolling 100,000 nodes", "nodes(100000)", "scrollDown({})"),
    nodes(10_000),
    nodes(100_000),
]


@dataclass(frozen=True)
class Sample:
    # Times in milliseconds, memory in MiB.
    figures: dict[Figure, float]
    # What the page computed.
    output: object


def process_tree(pid: int) -> Iterator[Path]:
    folder = Path(f"/proc/{pid}")
    yield folder
    for children in folder.glob("task/*/children"):
        with suppress(OSError):  # The thread has just ended.
            for child in children.read_text().split():
                yield from process_tree(int(child))


def read_all(pid: int, name: str) -> Iterator[str]:
    for folder in process_tree(pid):
        with suppress(OSError):
            yield (folder / name).read_text()


def cpu_milliseconds(pid: int) -> float:
    # proc(5): after the command's name, the 12th and 13th fields are user and system time.
    ticks = (stat.rpartition(")")[2].split()[11:13] for stat in read_all(pid, "stat"))
    return sum(int(user) + int(system) for user, system in ticks) * 1000 / os.sysconf("SC_CLK_TCK")


def memory_mebibytes(pid: int) -> float:
    """Proportional set size, in which a page that processes share counts once."""
    lines = (line for text in read_all(pid, "smaps_rollup") for line in text.splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def take_sample(benchmark: Benchmark, runtime: Runtime) -> Sample:
    with running(runtime, benchmark.script) as run:
        run.read_line()
        launch = (time.perf_counter() - run.started) * 1000
        cpu_before = cpu_milliseconds(run.process.pid)
        milliseconds, output = json.loads(run.read_line())
        figures = {
            Figure.LAUNCH: launch,
            Figure.TIME: milliseconds / benchmark.count,
            Figure.CPU: (cpu_milliseconds(run.process.pid) - cpu_before) / benchmark.count,
        }
        if Figure.MEMORY in benchmark.figures:
            time.sleep(SETTLE_MS / 1000)  # The frame that shows the page counts too.
            figures[Figure.MEMORY] = memory_mebibytes(run.process.pid)
    return Sample(figures, output)
