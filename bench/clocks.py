#!/usr/bin/python3
"""Checks the virtual clock on the examples: seeded runs repeat, and it agrees with the real one."""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tools"))

from runtimes import DEFAULT_PROGRAM
from sources import ROOT

EXAMPLES = ROOT / "examples"
FRAME_MS = 1000 / 60
# Each figure, and the difference that one frame makes to it.
FIGURES = {"inp_ms": FRAME_MS, "frames.presented": 1, "first_contentful_paint_ms": FRAME_MS}


def examples() -> list[Path]:
    """A lesson's page needs the options in its lesson.toml, so those are left out."""
    return [page for page in sorted(EXAMPLES.rglob("*.html")) if "lessons" not in page.parts]


def run(program: Path, page: Path, *options: str | Path) -> str:
    """Returns standard error."""
    command = [program, "run", page, "--for=2s", *options]
    for option, suffix in (("--actions", ".actions"), ("--routes", ".toml")):
        if page.with_suffix(suffix).exists():
            command += [option, page.with_suffix(suffix)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 2:
        sys.exit(f"{page}: {result.stderr}")
    return result.stderr


def check_repeats(program: Path, runs: int, folder: Path) -> bool:
    traces = [folder / "first.json", folder / "second.json"]
    differing = excused = 0
    for seed, page in zip(range(runs), itertools.cycle(examples())):
        options = ("--clock=virtual", f"--seed={seed}", "--trace")
        errors = [run(program, page, *options, trace) for trace in traces]
        if any("may not repeat" in text for text in errors):
            excused += 1
        elif traces[0].read_bytes() != traces[1].read_bytes():
            differing += 1
            print(f"{page.relative_to(ROOT)} --seed {seed} gave two traces")
    print(f"Of {runs} seeded runs, each made twice, {differing} gave two traces.", end=" ")
    print(f"{excused} more had a long computation, and said that they may not repeat.\n")
    return differing == 0


def measure(program: Path, page: Path, clock: str, runs: int, file: Path) -> dict[str, float]:
    """The median of each figure that the page has."""
    values: dict[str, list[float]] = {}
    for _ in range(runs):
        run(program, page, f"--clock={clock}", "--set=cost.profile=chromium", "--metrics", file)
        metrics = json.loads(file.read_text())
        metrics["frames.presented"] = metrics["frames"]["presented"]
        for name in FIGURES:
            if metrics[name] is not None:
                values.setdefault(name, []).append(metrics[name])
    return {name: statistics.median(taken) for name, taken in values.items()}


def check_agreement(program: Path, runs: int, file: Path) -> bool:
    print("Real / virtual. A * marks a difference of more than a tenth and more than a frame.\n")
    print(f"| Example | {' | '.join(FIGURES)} |\n|---|--:|--:|--:|")
    agrees = True
    for page in examples():
        real, virtual = (measure(program, page, c, runs, file) for c in ("real", "virtual"))
        cells = []
        for name, frame in FIGURES.items():
            ours, theirs = virtual.get(name, 0), real.get(name, 0)
            is_near = abs(ours - theirs) <= max(frame, theirs / 10)
            agrees &= is_near
            cells.append(f"{theirs:.0f} / {ours:.0f}{'' if is_near else ' *'}" if theirs else "")
        print(f"| {page.relative_to(EXAMPLES)} | {' | '.join(cells)} |", flush=True)
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="to repeat (default: 1000)")
    parser.add_argument("--runs", type=int, default=5, help="on each clock (default: 5)")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        repeats = check_repeats(arguments.program, arguments.seeds, Path(name))
        file = Path(name) / "metrics.json"
        agrees = arguments.runs == 0 or check_agreement(arguments.program, arguments.runs, file)
    return 0 if repeats and agrees else 1


if __name__ == "__main__":
    sys.exit(main())
