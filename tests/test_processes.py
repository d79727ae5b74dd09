"""How a run ends: by itself, by the user, by a crash or a hang. No process outlives it."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from background import (
    context_switches,
    eventually,
    finish,
    is_running,
    next_line,
    printed_pids,
    started,
)
from harness import PROGRAM, Browsersim, Trace

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])

OUTPUTS = ("--trace", "t.json", "--metrics", "m.json", "--screenshot", "s.png")
BUSY = "console.log('started'); for (;;);"


def assert_outputs_written(browsersim: Browsersim) -> None:
    browsersim.check(browsersim.folder / "t.json")
    assert "frames" in json.loads((browsersim.folder / "m.json").read_text())
    assert (browsersim.folder / "s.png").read_bytes().startswith(b"\x89PNG")


@both_clocks
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP, signal.SIGTERM])
def test_no_child_outlives_the_browser(browsersim: Browsersim, clock: str, how: int) -> None:
    browsersim.write({"page.js": BUSY})
    with started("run", "page.js", "--keep-open", "--clock", clock, cwd=browsersim.folder) as run:
        pids = printed_pids(run)
        assert pids["browser"] == run.pid
        assert len(set(pids.values())) == (4 if clock == "real" else 2)
        assert next_line(run) == "started"
        assert all(map(is_running, pids.values()))
        run.send_signal(how)
        finish(run)
    assert eventually(lambda: not any(map(is_running, pids.values())))
    assert os.listdir(browsersim.folder) == ["page.js"]


def test_a_stopped_child_does_not_outlive_the_browser(browsersim: Browsersim) -> None:
    browsersim.write({"page.js": BUSY})
    with started("run", "page.js", "--keep-open", cwd=browsersim.folder) as run:
        renderer = printed_pids(run)["renderer"]
        assert next_line(run) == "started"
        os.kill(renderer, signal.SIGSTOP)
    assert eventually(lambda: not is_running(renderer))


@both_clocks
@pytest.mark.parametrize("script", [BUSY, "console.log('started')"], ids=["busy", "quiet"])
def test_ctrl_c_ends_the_run_and_writes_the_outputs(
    browsersim: Browsersim, clock: str, script: str
) -> None:
    browsersim.write({"page.js": script})
    arguments = ("run", "page.js", "--keep-open", "--clock", clock, *OUTPUTS)
    with started(*arguments, cwd=browsersim.folder) as run:
        assert next_line(run) == "started"
        os.killpg(run.pid, signal.SIGINT)
        status, errors = finish(run)
    assert (status, "it was interrupted" in errors) == (0, True), errors
    assert_outputs_written(browsersim)


def test_ctrl_c_does_not_wait_for_ever_for_a_stopped_renderer(browsersim: Browsersim) -> None:
    browsersim.write({"page.js": BUSY})
    options = ("--keep-open", "--set", "process.deadline=1h")
    with started("run", "page.js", *options, cwd=browsersim.folder) as run:
        renderer = printed_pids(run)["renderer"]
        assert next_line(run) == "started"
        os.kill(renderer, signal.SIGSTOP)
        run.send_signal(signal.SIGINT)
        status, errors = finish(run)
    assert (status, "the renderer process does not answer" in errors) == (3, True), errors


@pytest.mark.parametrize("victim", ["renderer", "simulation"])
def test_a_crashed_child_leaves_its_trace(browsersim: Browsersim, victim: str) -> None:
    browsersim.write({"page.js": BUSY})
    clock = "virtual" if victim == "simulation" else "real"
    arguments = ("run", "page.js", "--keep-open", "--clock", clock, "--trace", "t.json")
    with started(*arguments, cwd=browsersim.folder) as run:
        pids = printed_pids(run)
        assert next_line(run) == "started"
        os.kill(pids[victim], signal.SIGKILL)
        assert f"the {victim} process was ended by signal 9" in next_line(run, "stderr")
        run.send_signal(signal.SIGINT)
        assert finish(run)[0] == 3
    assert not any(map(is_running, pids.values()))
    browsersim.check(browsersim.folder / "t.json")
    assert Trace(browsersim.folder / "t.json").work("js", "renderer main")[-1]["args"]["unfinished"]


def test_an_idle_page_wakes_no_thread(browsersim: Browsersim) -> None:
    browsersim.write({"page.js": "console.log('started')"})
    with started("run", "page.js", "--keep-open", cwd=browsersim.folder) as run:
        pids = printed_pids(run).values()
        assert next_line(run) == "started"

        def stays_asleep() -> bool:
            before = [context_switches(pid) for pid in pids]
            time.sleep(1.5)  # gRPC's own timers would wake once a second.
            return before == [context_switches(pid) for pid in pids]

        assert eventually(stays_asleep)


def test_a_missing_program_is_named(browsersim: Browsersim) -> None:
    browsersim.write({"page.js": ""})
    alone = shutil.copy(PROGRAM, browsersim.folder)
    result = subprocess.run(
        [alone, "run", "page.js"],
        cwd=browsersim.folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 3
    assert "could not be started" in result.stderr
    assert "browsersim-renderer: No such file" in result.stderr


@both_clocks
@pytest.mark.parametrize(
    "script",
    [
        "function spin() { for (;;); } spin()",
        "function spin() { for (;;) performance.now(); } spin()",
        "function spin() { Promise.resolve().then(spin); } spin()",
    ],
    ids=["code", "clock", "microtasks"],
)
def test_an_endless_loop_ends_with_its_stack_and_the_outputs(
    browsersim: Browsersim, clock: str, script: str
) -> None:
    browsersim.write({"page.js": f"console.log('before');\n{script}"})
    result = browsersim.command(
        "run", "page.js", "--clock", clock, "--set", "hang.timeout=500ms", *OUTPUTS
    )
    assert (result.returncode, result.stdout) == (3, "before\n")
    assert "the page hung" in result.stderr
    assert "spin" in result.stderr
    assert "page.js:2" in result.stderr
    assert_outputs_written(browsersim)


@both_clocks
def test_an_uncaught_error_gives_status_1_and_the_loop_goes_on(
    browsersim: Browsersim, clock: str
) -> None:
    run = browsersim.run_script(
        "setTimeout(() => console.log('after'));\nconsole.warn('aside'); null.x",
        clock=clock,
        status=1,
    )
    assert run.lines == ["after"]
    assert "aside" in run.stderr
    assert "page.js:2" in run.stderr


@both_clocks
def test_the_run_waits_for_messages_under_way(browsersim: Browsersim, clock: str) -> None:
    browsersim.write({"data.txt": "x"})
    script = """(async () => {
        for (let i = 0; i < 3; i++) {
          await fetch('data.txt');
          await new Promise(requestAnimationFrame);
        }
        console.log('done');
    })()"""
    run = browsersim.run_script(script, "--set", "ipc.latency=15ms", clock=clock)
    assert run.lines == ["done"]


@both_clocks
def test_a_flood_of_lines_arrives_whole(browsersim: Browsersim, clock: str) -> None:
    browsersim.write({"page.js": "for (let i = 0; i < 30000; i++) console.log(`${i}`)"})
    result = browsersim.command("run", "page.js", "--clock", clock)
    assert result.stdout.splitlines() == [str(i) for i in range(30000)]


def test_for_ends_an_endless_page_after_that_much_page_time(browsersim: Browsersim) -> None:
    run = browsersim.run_script("setInterval(() => console.log('tick'), 60000)", "--for", "210s")
    assert run.lines == ["tick"] * 3
    start, end = run.trace.marks("NAVIGATION_START")[0], run.trace.marks("RUN_END")[0]
    assert end["ts"] - start["ts"] == 210e6


def test_for_ends_a_real_run_in_the_middle_of_a_task(browsersim: Browsersim) -> None:
    run = browsersim.run_script(BUSY, "--for", "300ms", clock="real")
    assert "--for" in run.stderr
