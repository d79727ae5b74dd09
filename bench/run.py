#!/usr/bin/python3
"""Times browsersim beside Chromium and Node, and prints a table of medians and ratios."""

import argparse
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tools"))

import virtual_time
from benchmarks import BENCHMARKS, Benchmark, Figure, Sample, take_sample
from processes import PROCESS_BENCHMARKS
from runtimes import CHROMIUM, DEFAULT_PROGRAM, NODE, RunFailedError, Runtime, browsersim

HEADING = """\
| Benchmark | browsersim | Chromium | Node | Chromium ÷ browsersim | Node ÷ browsersim |
|---|--:|--:|--:|--:|--:|"""

Samples = dict[str, list[Sample]]


def measure(benchmark: Benchmark, runtimes: list[Runtime], runs: int) -> Samples:
    """The runtimes take turns, so that a busy moment of the machine falls on all alike."""
    samples: Samples = {runtime.name: [] for runtime in runtimes}
    for _ in range(1 + runs):
        for runtime in runtimes:
            samples[runtime.name].append(take_sample(benchmark, runtime))
    check_outputs(samples)
    # The first round only fills the machine's file cache.
    return {name: taken[1:] for name, taken in samples.items()}


def check_outputs(samples: Samples) -> None:
    """A run that skipped work must not win."""
    outputs = {(name, repr(sample.output)) for name, taken in samples.items() for sample in taken}
    if len({output for _, output in outputs}) > 1:
        listing = ", ".join(f"{name} {output}" for name, output in sorted(outputs))
        raise RunFailedError(f"the outputs differ: {listing}")


def describe(values: list[float], figure: Figure) -> str:
    """The median, then the least and the most."""
    unit, scale = "MiB" if figure is Figure.MEMORY else "ms", 1
    if unit == "ms" and statistics.median(values) < 0.1:
        unit, scale = "µs", 1000
    median, least, most = (pick(values) * scale for pick in (statistics.median, min, max))
    decimals = 3 if median < 1 else 2 if median < 10 else 1 if median < 100 else 0
    return f"{median:.{decimals}f} {unit} ({least:.{decimals}f}–{most:.{decimals}f})"


def table_rows(benchmark: Benchmark, samples: Samples) -> Iterator[str]:
    for figure in benchmark.figures:
        values = {name: [run.figures[figure] for run in runs] for name, runs in samples.items()}
        each = f" per {benchmark.each}" if benchmark.each and figure is not Figure.MEMORY else ""
        cells = [f"{benchmark.title}: {figure.value}{each}"]
        for name in ("browsersim", CHROMIUM.name, NODE.name):
            cells.append(describe(values[name], figure) if name in values else "")
        ours = statistics.median(values["browsersim"])
        for name in (CHROMIUM.name, NODE.name):
            cells.append(f"{statistics.median(values[name]) / ours:.2f}" if name in values else "")
        yield f"| {' | '.join(cells)} |"


def version_of(runtime: Runtime) -> str:
    return subprocess.check_output([runtime.command[0], "--version"], text=True).strip()


def main() -> int:
    names = [benchmark.name for benchmark in BENCHMARKS] + [b.name for b in PROCESS_BENCHMARKS]
    names.append("virtual-time")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {' '.join(names)}")
    parser.add_argument("--runs", type=int, default=7, help="for each runtime (default: 7)")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"no benchmark is called {min(unknown)}; there are: {' '.join(names)}")
    if arguments.runs < 1:
        parser.error("--runs must be 1 or more")

    print(f"{version_of(CHROMIUM)}, Node {version_of(NODE)}.")
    print(f"The median of {arguments.runs} runs, then their range. A ratio over 1 is our lead.\n")
    print(HEADING, flush=True)
    status = 0
    for benchmark in BENCHMARKS:
        if benchmark.name not in (arguments.names or names):
            continue
        runtimes = [browsersim(arguments.program), CHROMIUM]
        if not benchmark.needs_browser:
            runtimes.append(NODE)
        try:
            rows = table_rows(benchmark, measure(benchmark, runtimes, arguments.runs))
            print("\n".join(rows), flush=True)
        except RunFailedError as error:
            print(f"{benchmark.name} failed: {error}", file=sys.stderr)
            status = 1
    for ours in PROCESS_BENCHMARKS:
        if ours.name in (arguments.names or names):
            values = ours.take(arguments.program, arguments.runs)
            print(f"| {ours.title} | {describe(values, ours.figure)} | | | | |", flush=True)
    if "virtual-time" in (arguments.names or names):
        for row in virtual_time.rows(arguments.program, arguments.runs):
            print(row, flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
