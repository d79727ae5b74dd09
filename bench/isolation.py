#!/usr/bin/python3
"""What the sandbox adds to start-up, and what a hop costs on one machine and between containers.

BROWSERSIM_BUILD names another build folder.
"""

import dataclasses
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parent.parent / name) for name in ("tests", "tools")]

from harness import PROGRAM
from runtimes import PREFIX, browsersim, running
from stack import BASE_IMAGE, output_of, stack_up, works

HOP_PAGE = Path(__file__).parent / "pages" / "hop.html"
STARTS = 101
HOP_RUNS = 7


def report(title: str, samples: list[float], unit: str) -> None:
    median = statistics.median(samples)
    print(f"| {title} | {median:.1f} {unit} ({min(samples):.1f}–{max(samples):.1f}) |", flush=True)


def start_up(no_sandbox: int) -> float:
    plain = browsersim(PROGRAM)
    command = ["env", f"BROWSERSIM_NO_SANDBOX={no_sandbox}", *plain.command]
    with running(dataclasses.replace(plain, command=command), f"console.log('{PREFIX}')") as run:
        run.read_line()
        return (time.perf_counter() - run.started) * 1000


def call_times(*command: str) -> list[float]:
    return [float(output_of(*command)) for _ in range(HOP_RUNS)]


def image_megabytes(image: str) -> float:
    return int(output_of("docker", "image", "inspect", "--format={{.Size}}", image)) / 1e6


def main(folder: Path) -> None:
    print("| Isolation | The median, then the range |\n|---|--:|")
    in_turns = [(start_up(0), start_up(1)) for _ in range(STARTS)]
    report("Start-up", [pair[0] for pair in in_turns], "ms")
    report("Start-up without the seccomp filter", [pair[1] for pair in in_turns], "ms")
    report("A call to a plugin, one machine", call_times(str(PROGRAM), "run", str(HOP_PAGE)), "µs")
    if not works("docker", "info"):
        sys.exit("The other figures need a Docker engine.")
    with stack_up(folder) as stack:
        shutil.copy(HOP_PAGE, stack.pages)
        command = stack.inside("browser", "browsersim", "run", HOP_PAGE.name, folder="/pages")
        report("A call to a plugin, between containers", call_times(*command), "µs")
        added = image_megabytes(stack.inspect("browser")["Image"]) - image_megabytes(BASE_IMAGE)
        print(f"| The image, beyond its base | {added:.0f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
