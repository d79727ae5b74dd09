"""The example, through four processes; and what a long script does to everything else."""

import pytest

from harness import ROOT, Browsersim, Json, Run

HELLO = ROOT / "examples" / "hello.html"
HELLO_ACTIONS = ("--actions", HELLO.with_suffix(".actions"))
STEPS = ["script", "microtask", "fetch", "timer", "click", "frame"]

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])


def routes_into_main(run: Run) -> list[list[Json]]:
    return [flow for flow in run.trace.flows() if run.trace.where(flow[-1]) == "renderer main"]


@both_clocks
def test_the_example_runs_through_four_processes(browsersim: Browsersim, clock: str) -> None:
    run = browsersim.run(HELLO, *HELLO_ACTIONS, "--explain", "--screenshot", "s.png", clock=clock)
    steps = [line.partition(":")[0] for line in run.lines]
    assert steps == STEPS if clock == "virtual" else sorted(steps) == sorted(STEPS)
    assert set(run.trace.processes.values()) == {"browser", "gpu", "network", "renderer"}
    assert "queued by" in run.stderr
    assert "unsupported" not in run.stderr
    assert (browsersim.folder / "s.png").read_bytes().startswith(b"\x89PNG")

    passed = {run.trace.where(step) for flow in routes_into_main(run) for step in flow}
    assert {"browser ui", "renderer event-trigger", "renderer timer", "renderer http"} <= passed
    assert any(thread.startswith("network ") for thread in passed)


LONG_SCRIPT = """<!DOCTYPE html>
<button>press</button>
<script>
  document.querySelector("button").onclick = () => console.log("click");
  onload = () => setTimeout(() => {
    console.log("start");
    setTimeout(() => console.log("timer"), 50);
    requestAnimationFrame(() => console.log("frame"));
    for (const end = performance.now() + 200; performance.now() < end;);
    console.log("end");
  }, 300);
</script>"""


@both_clocks
def test_a_long_script_holds_back_what_other_threads_hand_over_on_time(
    browsersim: Browsersim, clock: str
) -> None:
    run = browsersim.run_html(LONG_SCRIPT, actions="400ms click button", clock=clock)
    assert run.lines == ["start", "end", "click", "frame", "timer"]
    start, end = (mark["ts"] for mark in run.trace.marks("CONSOLE")[:2])
    assert end - start >= 199_800
    tasks = run.trace.work("task", "renderer main")
    assert not [task for task in tasks if start < task["ts"] < end]
    assert not [gui for gui in run.trace.work("gui", "renderer main") if start < gui["ts"] < end]

    # When each thread first handed over a task that then had to wait for the script's end.
    handed_over: dict[str, float] = {}
    for *_, last_step, task in sorted(routes_into_main(run), key=lambda flow: flow[-2]["ts"]):
        if start < last_step["ts"] < end <= task["ts"]:
            handed_over.setdefault(run.trace.where(last_step), (last_step["ts"] - start) / 1000)
    handed_over.pop("renderer main", None)  # A timer also has an arrow from the code that set it.
    assert set(handed_over) == {"renderer compositor", "renderer timer", "renderer event-trigger"}
    if clock == "virtual":
        assert handed_over["renderer compositor"] < 17
        assert handed_over["renderer timer"] == pytest.approx(50, abs=0.2)
        assert handed_over["renderer event-trigger"] == pytest.approx(100, abs=0.5)
