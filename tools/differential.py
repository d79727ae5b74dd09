#!/usr/bin/python3
"""Runs random programs here and in Chromium or Node, and compares the order of their output."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from random_programs import Loop, generate
from runtimes import (
    CHROMIUM,
    DEFAULT_PROGRAM,
    NODE,
    PREFIX,
    RunFailedError,
    Runtime,
    browsersim,
    running,
)

# Starting Chromium takes longer than many programs do.
BATCH_SIZE = 250
# A machine that stalls can make timers race, so a difference must show again in this many runs.
RETRIES = 2
MAX_SHOWN = 5

# Each starts a program in a task of its own, outside any timer, after the last one's microtasks.
NEXT_TASK = {
    "browser": """const channel = new MessageChannel();
const nextTask = (callback) => {
  channel.port1.onmessage = callback;
  channel.port2.postMessage(0);
};""",
    "node": "const nextTask = setImmediate;",
}


def batch_script(seeds: Sequence[int], loop: Loop) -> str:
    """Runs the programs one after another, and prints a line for each."""
    programs = "".join(f"(log, done) => {{\n{generate(seed, loop)}\n}},\n" for seed in seeds)
    return f"""{NEXT_TASK[loop]}
const programs = [\n{programs}];
function run(index) {{
  const labels = [];
  programs[index]((label) => labels.push(label), () => nextTask(() => {{
    console.log('{PREFIX}' + labels.join(' '));
    if (index + 1 < programs.length) run(index + 1);
  }}));
}}
nextTask(() => run(0));
"""


def outputs(runtime: Runtime, seeds: Sequence[int], loop: Loop) -> dict[int, str]:
    found: dict[int, str] = {}
    with running(runtime, batch_script(seeds, loop)) as run:
        for seed in seeds:
            try:
                found[seed] = run.read_line()
            except RunFailedError as error:
                raise RunFailedError(f"seed {seed}: {error}") from None
    return found


def differences(
    ours: Runtime, reference: Runtime, seeds: Sequence[int], loop: Loop
) -> Iterator[tuple[int, str, str]]:
    """Each program that differs every time, with our output and the reference's."""
    for attempt in range(1 + RETRIES):
        if not seeds:
            return
        if attempt > 0:
            print(f"running again, as they differed: seeds {list(seeds)}", file=sys.stderr)
        here, there = outputs(ours, seeds, loop), outputs(reference, seeds, loop)
        seeds = [seed for seed in seeds if here[seed] != there[seed]]
    for seed in seeds:
        yield seed, here[seed], there[seed]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loop", choices=["browser", "node"], default="browser")
    parser.add_argument("--clock", choices=["real", "virtual"], default="virtual")
    parser.add_argument("--count", type=int, default=300, help="of programs (default: 300)")
    parser.add_argument("--first", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--print", type=int, metavar="SEED", help="only print that seed's script")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    arguments = parser.parse_args()
    loop: Loop = arguments.loop
    if arguments.print is not None:
        print(batch_script([arguments.print], loop), end="")
        return 0
    if arguments.count < 1:
        parser.error("--count must be 1 or more")

    options = ["--clock", "virtual", "--seed", "0"] if arguments.clock == "virtual" else []
    if loop == "node":
        options += ["--loop", "node"]
    ours = browsersim(arguments.program, *options)
    reference = CHROMIUM if loop == "browser" else NODE
    seeds = range(arguments.first, arguments.first + arguments.count)
    batches = (seeds[start : start + BATCH_SIZE] for start in range(0, len(seeds), BATCH_SIZE))
    try:
        found = [each for batch in batches for each in differences(ours, reference, batch, loop)]
    except RunFailedError as error:
        print(error, file=sys.stderr)
        return 1
    for seed, here, there in sorted(found, key=lambda each: len(each[1]))[:MAX_SHOWN]:
        print(f"seed {seed} differs; --loop {loop} --print {seed} shows its script")
        print(f"  {ours.name:10} {here}\n  {reference.name:10} {there}")
    print(f"{len(seeds) - len(found)} passed, {len(found)} failed")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
