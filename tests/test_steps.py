"""What --steps records, and that recording it changes nothing."""

import json
from pathlib import Path

import pytest

from harness import ROOT, Browsersim, Json

CASES = ROOT / "tests" / "conformance"


def steps_of(browsersim: Browsersim, source: str) -> list[tuple[str, Json]]:
    run = browsersim.run_script(source, "--steps")
    assert run.lines == []
    marks = run.trace.marks("CODE_STEP")
    return [(mark["args"]["name"], json.loads(mark["args"]["detail"])) for mark in marks]


@pytest.mark.parametrize("case", sorted(CASES.glob("microtasks/*.js")), ids=lambda case: case.stem)
def test_recording_steps_keeps_the_order(browsersim: Browsersim, case: Path) -> None:
    run = browsersim.run(case, "--steps", status={0, 1})
    assert run.trace.marks("CODE_STEP")
    assert run.stdout == case.with_suffix(".expected").read_text()


def test_values_are_read_without_running_the_pages_code(browsersim: Browsersim) -> None:
    source = """const say = () => console.log('ran');
        const map = new Map([['key', { get getter() { say(); } }]]);
        const proxy = new Proxy({}, { get: say, ownKeys: say, getPrototypeOf: say });
        Map.prototype.forEach = say;"""
    _, last = steps_of(browsersim, source)[-1]
    heap = last["heap"]
    objects = {name: heap[str(number)] for name, number in last["stack"][0]["vars"]}
    [[key, value]] = objects["map"]["props"]
    assert (key, heap[str(value)]["props"][0][0]) == ("key", "getter")
    assert objects["proxy"]["label"] == "Proxy"


def test_an_await_suspends_and_resumes_at_its_line(browsersim: Browsersim) -> None:
    steps = steps_of(browsersim, "async function f() {\n  await 0;\n}\nf();")
    turns = [(kind, step["stack"][0]["line"], step["depth"]) for kind, step in steps]
    assert [turn for turn in turns if turn[0] in ("suspend", "resume")] == [
        ("suspend", 2, 2),
        ("resume", 2, 1),
    ]


def test_a_long_program_is_recorded_up_to_a_limit(browsersim: Browsersim) -> None:
    steps = steps_of(browsersim, "for (let i = 0; i < 5000; i++) (() => {})();")
    assert (len(steps), steps[-1][0]) == (2001, "cut")


def test_an_endless_recursion_still_overflows_the_stack(browsersim: Browsersim) -> None:
    source = "function down() { down(); }\ntry { down(); } catch (error) { console.log('full'); }"
    run = browsersim.run_script(source, "--steps")
    deepest = json.loads(run.trace.marks("CODE_STEP")[-2]["args"]["detail"])
    assert run.lines == ["full"]
    assert (len(deepest["stack"]), deepest["depth"] > 900) == (12, True)
