"""`browsersim explore` finds each order that real runs show, and invents none."""

import json
import zlib
from pathlib import Path

import pytest

from harness import Argument, Browsersim, Json
from http_server import serve
from test_conformance import CASES, Case, find_cases

RACES = [page for page in sorted((CASES / "races").glob("*.*")) if page.suffix != ".seen"]

# Without --all-real, one case in so many is explored.
EXPLORED_SHARE = 8
# A press and its release are two messages, so a frame can come between them. These cases record
# the usual order, in which none does.
RACE_WITH_A_RELEASE = {"forms/dialogs-and-details", "scheduler/slow-click-and-key-entries"}

RACE = """setTimeout(() => {
  requestAnimationFrame(function frame() { %s });
  setTimeout(function timer() { %s }, 2);
}, 100);"""
LOUD_RACE = RACE % ("console.log('frame')", "console.log('timer')")


def race_options(page: Path) -> list[str]:
    return ["--loop", "node"] if page.name.startswith("node-") else []


def explore(
    browsersim: Browsersim, page: str, *options: Argument, runs: int = 60, cwd: Path | None = None
) -> list[Json]:
    arguments = ["--json", f"--runs={runs}", "--time-limit=1h", *options]
    result = browsersim.command("explore", page, *arguments, cwd=cwd)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    outcomes: list[Json] = report["outcomes"]
    assert report["runs"] == sum(outcome["count"] for outcome in outcomes) == runs
    return outcomes


def explore_script(browsersim: Browsersim, source: str, *options: Argument) -> list[Json]:
    browsersim.write({"page.js": source})
    return explore(browsersim, "page.js", *options)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "case" in metafunc.fixturenames:
        share = 1 if metafunc.config.getoption("all_real") else EXPLORED_SHARE
        cases = [case for case in find_cases(CASES) if zlib.crc32(str(case).encode()) % share == 0]
        cases = [case for case in cases if str(case) not in RACE_WITH_A_RELEASE]
        metafunc.parametrize("case", cases, ids=str)


@pytest.mark.parametrize("page", RACES, ids=lambda page: page.stem)
def test_every_seen_order_is_found_and_its_seed_repeats_it(
    browsersim: Browsersim, page: Path
) -> None:
    options = race_options(page)
    outcomes = explore(browsersim, page.name, *options, runs=300, cwd=page.parent)
    for seen in page.with_suffix(".seen").read_text().split("---\n"):
        assert seen.splitlines() in [outcome["output"] for outcome in outcomes]
    for outcome in outcomes:
        run = browsersim.run(page.name, *options, "--seed", str(outcome["seed"]), cwd=page.parent)
        assert run.lines == outcome["output"]


def test_a_case_that_is_no_race_has_one_output(browsersim: Browsersim, case: Case) -> None:
    outcomes = explore(browsersim, case.page.name, *case.options, cwd=case.page.parent)
    assert [outcome["output"] for outcome in outcomes] == [case.expected.splitlines()]


@pytest.mark.parametrize(
    "script",
    [
        LOUD_RACE,
        "let last; setTimeout(() => console.log(last), 200);"
        + RACE % ("last = 'frame'", "last = 'timer'"),
    ],
    ids=["that print", "that print nothing"],
)
def test_the_racing_tasks_are_named_with_their_lines(browsersim: Browsersim, script: str) -> None:
    _, second = explore_script(browsersim, script)
    assert (second["race"]["against"], second["race"]["line"]) == (0, 0)
    places = [task["place"] for task in second["race"]["tasks"]]
    assert sorted(places) == ["frame page.js:2", "timer page.js:3"]
    winner = second["output"][0]
    assert places[0].startswith(winner) == (script == LOUD_RACE)


def test_a_random_number_is_not_blamed_on_a_race(browsersim: Browsersim) -> None:
    outcomes = explore_script(browsersim, "setTimeout(() => console.log(Math.random() < 0.5))")
    assert [outcome.get("race", {}).get("tasks") for outcome in outcomes] == [None, []]


def test_steering_finds_what_needs_a_stall_in_one_place(browsersim: Browsersim) -> None:
    script = """setTimeout(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => console.log('message');
      setTimeout(() => console.log('timer'), 3);
      setTimeout(() => port2.postMessage(0));
    }, 100)"""
    browsersim.write({"page.js": script})
    options = ("--set", "jitter.stalls=3.05ms")
    _, rare = explore(browsersim, "page.js", *options, runs=120)
    assert rare["output"] == ["timer", "message"]
    assert rare["seed"] >= 2**52
    assert browsersim.run("page.js", "--seed", str(rare["seed"]), *options).lines == rare["output"]
    assert len(explore(browsersim, "page.js", "--set", "jitter.stalls=2ms", runs=120)) == 1


def test_the_standard_allows_more_than_chromium_does(browsersim: Browsersim) -> None:
    script = """setTimeout(() => console.log('timer'));
        onmessage = () => console.log('message');
        postMessage(0)"""
    assert len(explore_script(browsersim, script)) == 1
    assert len(explore_script(browsersim, script, "--set", "scheduler.policy=standard")) == 2


def test_the_findings_do_not_depend_on_the_number_of_cores(browsersim: Browsersim) -> None:
    one, three = (explore_script(browsersim, LOUD_RACE, f"--jobs={jobs}") for jobs in (1, 3))
    assert one == three


def test_expect_one_fails_on_a_race(browsersim: Browsersim) -> None:
    browsersim.write({"race.js": LOUD_RACE, "calm.js": "console.log(1)"})
    assert browsersim.command("explore", "calm.js", "--expect-one", "--runs=30").returncode == 0
    result = browsersim.command("explore", "race.js", "--expect-one", "--runs=30")
    assert result.returncode == 1
    assert "2 outputs in 30 runs" in result.stdout
    assert "There may be others" in result.stdout
    assert "browsersim run race.js --explain --clock virtual --seed" in result.stdout


def test_a_long_computation_is_charged_alike_in_every_run(browsersim: Browsersim) -> None:
    script = """const start = performance.now();
        for (let i = 0, sum = 0; i < 6e7; i++) sum = (sum + i) % 7;
        const took = performance.now() - start;
        console.log(took >= 50 && Math.round(took / 2))"""
    browsersim.write({"page.js": script})
    outcomes = explore(browsersim, "page.js", "--jobs=1", runs=4)
    charges = [int(outcome["output"][0]) for outcome in outcomes]
    assert max(charges) - min(charges) <= 1


def test_workers_that_never_rest_do_not_spoil_the_next_run(browsersim: Browsersim) -> None:
    browsersim.write({"worker.js": "postMessage('up'); for (;;) performance.now();"})
    script = "new Worker('worker.js').onmessage = (event) => console.log(event.data)"
    outcomes = explore_script(browsersim, script, "--for=15ms")
    assert [outcome["output"] for outcome in outcomes] == [["up"]]


def test_no_real_server_is_asked(browsersim: Browsersim) -> None:
    with serve() as server:
        (outcome,) = explore_script(browsersim, f"fetch('{server.origin}/').catch(() => {{}})")
        assert not server.log
    assert "--routes" in outcome["complaints"][0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((), "needs a page"),
        (("missing.js",), "cannot read missing.js"),
        (("http://localhost/",), "needs a local page"),
        (("page.js", "--runs=0"), "--runs takes"),
        (("page.js", "--time-limit=5"), "--time-limit takes"),
        (("page.js", "--actions=bad.actions"), "bad.actions:1"),
    ],
)
def test_bad_input(browsersim: Browsersim, arguments: tuple[str, ...], complaint: str) -> None:
    browsersim.write({"page.js": "", "bad.actions": "10ms click #nothing"})
    result = browsersim.command("explore", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr
