"""Writes random programs whose order of output the event loop's rules fix.

Microtasks always have one right order. Tasks have one only while they come from a single source,
so a program is a series of acts, each with one kind of task. An act counts its tasks down, and the
last to run starts the next act. For that count to be right, every block runs exactly once.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

Loop = Literal["browser", "node"]

# Longer than any pause between two calls of setTimeout in one script.
DELAY_GAP_MS = 15
# Deep enough to pass the timer clamp, which starts at the seventh level.
MAX_TASK_DEPTH = 9
MAX_NESTING = 14
# The statements in each of an act's strands. Several small strands interleave more than a big one.
MAX_BUDGET = 6


@dataclass(frozen=True)
class Place:
    """Where in a program a block is."""

    nesting: int = 0
    # How many tasks of this act have led here.
    depth: int = 0
    # False where the task that runs the block cannot be told from the program's text.
    may_queue_tasks: bool = True

    def inner(self) -> "Place":
        return replace(self, nesting=self.nesting + 1)

    def in_next_task(self) -> "Place":
        return replace(self.inner(), depth=self.depth + 1)


class Generator:
    def __init__(self, seed: int, loop: Loop) -> None:
        self.random = random.Random(f"{loop} {seed}")
        self.loop = loop
        self.labels = 0
        self.budget = 0
        self.tasks = 0
        self.source = ""
        self.delays: list[int] = []
        self.act = 0

    def program(self) -> str:
        """The body of a function that is given `log` and `done`."""
        count = self.random.randint(1, 3)
        lines = ["const handlers = [];", "const deliver = ({ data }) => handlers[data]();"]
        if self.loop == "browser":
            lines += [
                "const { port1, port2 } = new MessageChannel();",
                "port1.onmessage = globalThis.onmessage = deliver;",
            ]
        for self.act in range(count):
            lines += self.write_act("done" if self.act + 1 == count else f"act{self.act + 1}")
        return "\n".join([*lines, "act0();"])

    def write_act(self, then: str) -> list[str]:
        choose = self.random.choice
        self.budget = self.random.randint(1, MAX_BUDGET)
        self.tasks = 0
        # A timer never overtakes one set earlier with no more delay, so delays rise with depth.
        # Node keeps a list for each delay and can run lists out of order, so there all are equal.
        if self.loop == "browser":
            self.source = choose(["timers", "timers", "spread", "port", "window"])
            self.delays = sorted(choose([0, 0, 0, 0, 1, 2, 5]) for _ in range(MAX_TASK_DEPTH))
        else:
            self.source = choose(["timers", "spread", "immediates", "immediates"])
            self.delays = [choose([0, 1, 2])] * MAX_TASK_DEPTH
        body = self.spread_timers() if self.source == "spread" else self.task(Place())
        for _ in range(self.random.randint(1, 4)):
            self.budget = self.random.randint(1, MAX_BUDGET)
            body += self.statement(Place(may_queue_tasks=self.source != "spread"))
        return [
            f"let left{self.act} = {self.tasks};",
            f"function ran{self.act}() {{ if (--left{self.act} === 0) {then}(); }}",
            f"function act{self.act}() {{ {body} }}",
        ]

    def log(self) -> str:
        self.labels += 1
        return f"log({self.labels}); "

    def block(self, place: Place) -> str:
        count = self.random.choice([0, 1, 1, 2, 3]) if place.nesting < MAX_NESTING else 0
        return self.log() + "".join(self.statement(place) for _ in range(count) if self.budget > 0)

    def function(self, place: Place, ending: str = "") -> str:
        return f"() => {{ {self.block(place.inner())}{ending} }}"

    def statement(self, place: Place) -> str:
        self.budget -= 1
        kinds: list[Callable[[Place], str]] = [
            self.microtask,
            self.chain,
            self.chain,
            self.async_function,
            self.async_function,
            self.async_generator,
            self.deferred,
        ]
        kinds += [self.tick] * 3 if self.loop == "node" else [self.mutation, self.event]
        if self.can_queue_task(place):
            kinds += [self.task] * 5 + [self.cancelled_task, self.task_chain]
        return self.random.choice(kinds)(place) + (self.log() if self.random.random() < 0.3 else "")

    # Tasks

    def can_queue_task(self, place: Place) -> bool:
        return place.may_queue_tasks and place.depth < MAX_TASK_DEPTH

    def queue(self, place: Place, body: str, delay: int | None = None) -> str:
        self.tasks += 1
        callback = f"() => {{ {body}ran{self.act}(); }}"
        if self.source == "port":
            return f"port2.postMessage(handlers.push({callback}) - 1); "
        if self.source == "window":
            return f"postMessage(handlers.push({callback}) - 1, '*'); "
        if self.source == "immediates":
            return f"setImmediate({callback}); "
        return f"setTimeout({callback}, {self.delays[place.depth] if delay is None else delay}); "

    def task(self, place: Place) -> str:
        return self.queue(place, self.block(place.in_next_task()))

    def task_chain(self, place: Place) -> str:
        if not self.can_queue_task(place) or self.random.random() < 0.1:
            return self.block(place)
        return self.queue(place, self.log() + self.task_chain(place.in_next_task()))

    def cancelled_task(self, place: Place) -> str:
        """A task that is cancelled by a microtask, before it can run."""
        kind = "Immediate" if self.source == "immediates" else "Timeout"
        return (
            f"{{ const id = set{kind}(() => log('cancelled')); "
            f"queueMicrotask({self.function(place, f'clear{kind}(id);')}); }} "
        )

    def spread_timers(self) -> str:
        """Timers that one script sets, with delays far apart or equal, in any order."""
        place = Place(may_queue_tasks=False)
        delays = [
            self.random.randint(0, 2) * DELAY_GAP_MS for _ in range(self.random.randint(2, 5))
        ]
        return "".join(self.queue(place, self.block(place.inner()), delay) for delay in delays)

    # Microtasks

    def microtask(self, place: Place) -> str:
        return f"queueMicrotask({self.function(place)}); "

    def tick(self, place: Place) -> str:
        return f"process.nextTick({self.function(place)}); "

    def mutation(self, place: Place) -> str:
        return (
            "{ const node = document.createTextNode(''); "
            f"new MutationObserver({self.function(place)})"
            ".observe(node, { characterData: true }); node.data = 'a'; node.data = 'b'; } "
        )

    def event(self, place: Place) -> str:
        listeners = (f"target.addEventListener('a', {self.function(place)}); " for _ in range(2))
        return (
            f"{{ const target = new EventTarget(); {''.join(listeners)}"
            "target.dispatchEvent(new Event('a')); } "
        )

    def value(self, place: Place) -> str:
        """Something to await or return, which settles within microtasks."""
        if place.nesting >= MAX_NESTING:
            return "0"
        place = place.inner()
        kinds: list[Callable[[], str]] = [
            lambda: "0",
            lambda: "Promise.resolve()",
            lambda: f"Promise.resolve().then({self.function(place)})",
            lambda: f"({{ then(resolve) {{ {self.block(place)}resolve(); }} }})",
            lambda: f"new Promise((resolve) => {{ {self.log()}resolve({self.value(place)}); }})",
            lambda: f"(async () => {self.value(place)})()",
            lambda: f"(async () => await {self.value(place)})()",
            lambda: f"Promise.reject(0).catch({self.function(place)})",
            lambda: (
                f"Promise.{self.random.choice(['all', 'race', 'any', 'allSettled'])}"
                f"([{self.value(place)}, {self.value(place)}])"
            ),
        ]
        return self.random.choices(kinds, [4, 4, 2, 2, 2, 2, 1, 1, 1])[0]()

    def chain(self, place: Place) -> str:
        text = f"Promise.resolve({self.value(place)})"
        for _ in range(self.random.randint(1, 4)):
            handler = self.function(place, f"return {self.value(place)};")
            step = self.random.choice(["then", "then", "then", "finally", "catch"])
            if step == "catch":
                text += f".then({self.function(place, 'throw 0;')}).then(() => log('skipped'))"
            text += f".{step}({handler})"
        return text + "; "

    def async_function(self, place: Place) -> str:
        place = place.inner()
        body = self.block(place)
        for _ in range(self.random.randint(1, 3)):
            roll = self.random.random()
            if roll < 0.3 and self.can_queue_task(place):
                body += f"await new Promise((resolve) => {{ {self.queue(place, 'resolve(); ')}}}); "
                place = place.in_next_task()
            elif roll < 0.45:
                body += f"try {{ await Promise.reject(0); }} catch {{ {self.log()}}} "
            else:
                body += f"await {self.value(place)}; "
            body += self.block(place)
        return f"(async () => {{ {body}}})(); "

    def async_generator(self, place: Place) -> str:
        """It has no `yield*`, which SpiderMonkey 102 is known to make one microtask slower."""
        place = place.inner()
        yields = (f"{self.block(place)}yield {self.value(place)}; " for _ in range(2))
        source = f"(async function* () {{ {''.join(yields)}}})()"
        return (
            f"(async () => {{ for await (const _ of {source}) {self.log()}"
            f"for await (const _ of [{self.value(place)}]) {self.log()}{self.block(place)}}})(); "
        )

    def deferred(self, place: Place) -> str:
        """A promise with handlers, which a later task or microtask settles."""
        handlers = replace(place, may_queue_tasks=False)
        text = "{ let settle; const promise = new Promise((resolve) => { settle = resolve; }); "
        for _ in range(self.random.randint(1, 2)):
            text += f"promise.then({self.function(handlers)}); "
        if self.can_queue_task(place):
            return text + self.queue(place, f"settle(); {self.log()}") + "} "
        return text + "queueMicrotask(settle); } "


def generate(seed: int, loop: Loop) -> str:
    return Generator(seed, loop).program()
