"""<embed> and the plugin process."""

import os
import random
import signal
from pathlib import Path
from typing import Any

import pytest
from PIL import Image

from background import children_of, eventually, finish, is_running, next_line, started
from harness import ROOT, Browsersim, Run

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])

EMBED = '<embed id=p type="application/x-browsersim-plugin" src="plugin.js" width=40 height=20>'
# Red on the left, and half-transparent blue on the right.
DRAW = """
    const pixels = new Uint8ClampedArray(width * height * 4);
    for (let i = 0; i < width * height; i++) {
      pixels.set(i % width < width / 2 ? [255, 0, 0, 255] : [0, 0, 255, 128], 4 * i);
    }
    draw(pixels);"""


def write(browsersim: Browsersim, plugin: str, page: str = "") -> None:
    html = f"<!DOCTYPE html><body style='margin: 0'>{EMBED}<script>{page}</script>"
    browsersim.write({"plugin.js": plugin, "page.html": html})


def run(browsersim: Browsersim, plugin: str, page: str, *options: str, **keywords: Any) -> Run:
    write(browsersim, plugin, page)
    return browsersim.run("page.html", *options, **keywords)


def colours(browsersim: Browsersim) -> list[Any]:
    """Of the box's two halves, and of the page beside it."""
    picture = Image.open(browsersim.folder / "s.png").convert("RGB")
    return [picture.getpixel((x, 10)) for x in (5, 35, 45)]


@both_clocks
def test_messages_and_calls_keep_their_order(browsersim: Browsersim, clock: str) -> None:
    plugin = """
        console.log('plugin runs', typeof document, width, height);
        onmessage = async ({data}) =>
          postMessage([data.get('n'), await (await fetch('d.txt')).text()]);
        oncall = (value) => { console.log('called'); return {twice: value.date.getTime() * 2}; };"""
    page = """
        p.postMessage(new Map([['n', 1n]]));
        p.onload = () => console.log('embed load');
        const loaded = new Promise((resolve) => { onload = resolve; });
        p.onmessage = async ({data}) => {
          await loaded;
          console.log('message', ...data);
          setTimeout(() => console.log('timer'));
          console.log('returned', p.call({date: new Date(21)}).twice);
        };"""
    browsersim.write({"d.txt": "fetched"})
    result = run(browsersim, plugin, page, clock=clock)
    assert result.lines == [
        *("plugin runs undefined 40 20", "embed load", "message 1n fetched"),
        *("called", "returned 42", "timer"),
    ]
    assert "plugin" in result.trace.processes.values()


def test_a_call_that_cannot_be_answered_throws(browsersim: Browsersim) -> None:
    plugin = "onmessage = () => { oncall = (how) => how ? null.x : () => {}; }"
    page = """
        const p = document.querySelector('embed');
        const attempt = (value) => { try { p.call(value); } catch (e) { console.log(e.name); } };
        attempt();
        onload = () => {
          attempt();
          p.postMessage(0);
          [true, false, Symbol()].forEach(attempt);
          p.remove();
          attempt();
        };"""
    assert run(browsersim, plugin, page).lines == [
        "InvalidStateError",
        *["OperationError"] * 3,
        *("DataCloneError", "InvalidStateError"),
    ]


def test_only_a_call_freezes_the_page(browsersim: Browsersim) -> None:
    plugin = "onmessage = oncall = () => { for (const t = Date.now(); Date.now() < t + 300; ); }"
    page = """
        const wait = (action) => new Promise((resolve) => {
          const start = performance.now();
          setTimeout(() => resolve(Math.round((performance.now() - start) / 100) * 100));
          action();
        });
        onload = async () =>
          console.log(await wait(() => p.call()), await wait(() => p.postMessage(0)));"""
    assert run(browsersim, plugin, page).lines == ["300 0"]


def test_a_plugin_goes_on_drawing_while_its_page_is_stuck(browsersim: Browsersim) -> None:
    plugin = f"""(function frame() {{
        {DRAW}
        if (performance.now() < 600) requestAnimationFrame(frame);
    }})()"""
    page = "setTimeout(() => { while (performance.now() < 500); }, 200)"
    trace = run(browsersim, plugin, page).trace
    task = max(trace.work("task", "renderer main"), key=lambda task: task["dur"])
    during = [m for m in trace.marks("FRAME_PRESENTED") if 0 < m["ts"] - task["ts"] < task["dur"]]
    assert len(during) >= 17


@both_clocks
@pytest.mark.parametrize("actions", ["", "100ms kill gpu"])
def test_the_picture_is_in_the_box(browsersim: Browsersim, clock: str, actions: str) -> None:
    run(browsersim, DRAW, "", "--screenshot=s.png", clock=clock, actions=actions)
    assert colours(browsersim) == [(255, 0, 0), (127, 127, 255), (255, 255, 255)]


@both_clocks
@pytest.mark.parametrize("verb", ["kill", "stop"])
def test_a_dead_plugin_leaves_a_grey_box(browsersim: Browsersim, clock: str, verb: str) -> None:
    page = """
        onload = () => setTimeout(() => {
          try { p.call(); } catch (error) { console.log(error.message); }
        });
        p.oncrash = () => console.log('crash');"""
    plugin = f"{DRAW} oncall = () => {{ for (;;); }};"
    options = ("--screenshot=s.png", "--set=process.deadline=100ms")
    result = run(browsersim, plugin, page, *options, clock=clock, actions=f"300ms {verb} plugin")
    assert result.lines[0].endswith("The plugin has crashed.")
    assert result.lines[1:] == ["crash"]
    assert "the plugin process was" in result.stderr
    left, right, page_colour = colours(browsersim)
    assert left == right != page_colour
    assert len(set(left)) == 1


def test_a_hung_plugin_is_ended_with_its_stack(browsersim: Browsersim) -> None:
    plugin = "setTimeout(function spin() { for (;;) Date.now(); })"
    page = "p.oncrash = () => console.log('crash')"
    result = run(browsersim, plugin, page, "--set=hang.timeout=200ms")
    assert result.lines == ["crash"]
    assert "the plugin process hung" in result.stderr
    assert "spin" in result.stderr


@both_clocks
def test_a_plugin_past_the_memory_limit_is_ended_alone(browsersim: Browsersim, clock: str) -> None:
    plugin = "const all = []; for (;;) all.push(new Array(1e5).fill(1))"
    page = "p.oncrash = () => console.log('crash')"
    result = run(browsersim, plugin, page, "--set=renderer.memory_limit=64MiB", clock=clock)
    assert result.lines == ["crash"]
    assert "the plugin process passed renderer.memory_limit" in result.stderr


def test_a_missing_script_is_an_error_and_another_type_is_left_alone(
    browsersim: Browsersim,
) -> None:
    page = """
        p.src = 'missing.js';
        p.onerror = () => { console.log('error'); p.type = 'text/plain'; p.src = 'plugin.js'; };
        onload = () => console.log('load');"""
    result = run(browsersim, "console.log('ran')", page)
    assert result.lines == ["error", "load"]
    assert "missing.js" in result.stderr
    assert "plugin" not in result.trace.processes.values()


@pytest.mark.parametrize("how", ["p.remove()", "location = 'other.html'"])
def test_the_process_ends_with_its_element(browsersim: Browsersim, how: str) -> None:
    browsersim.write({"other.html": ""})
    page = f"onload = () => setTimeout(() => {{ {how} }}, 250)"
    assert (
        run(browsersim, "setInterval(() => console.log('tick'), 100)", page).lines == ["tick"] * 2
    )


def test_a_plugin_is_a_confined_process_that_can_be_killed_from_outside(
    browsersim: Browsersim,
) -> None:
    write(browsersim, "console.log('started')", "p.oncrash = () => console.log('crash')")
    with started("run", "page.html", "--keep-open", cwd=browsersim.folder) as browser:
        assert next_line(browser) == "started"
        (pid,) = (
            child
            for child in children_of(browser.pid)
            if Path(f"/proc/{child}/comm").read_text() == "bsim-plugin\n"
        )
        assert "Seccomp:\t2" in Path(f"/proc/{pid}/status").read_text()
        os.kill(pid, signal.SIGKILL)
        assert next_line(browser) == "crash"
        assert eventually(lambda: pid not in children_of(browser.pid))
        browser.send_signal(signal.SIGINT)
        assert finish(browser)[0] == 0


@both_clocks
def test_a_page_outlives_a_hundred_faults_around_its_plugin(
    browsersim: Browsersim, clock: str
) -> None:
    chance = random.Random(1)
    verbs, roles = ["kill", "stop"], ["plugin", "plugin", "gpu", "network"]
    faults = [f"{25 * i}ms {chance.choice(verbs)} {chance.choice(roles)}" for i in range(100)]
    page = """
        let done = false;
        onkeydown = () => { done = true; };
        p.oncrash = p.onerror = () => { p.src = p.src; };
        const timer = setInterval(() => {
          try { p.call(); } catch { return; }
          if (done) console.log('finished'), clearInterval(timer);
        }, 5);"""
    options = ("--set=process.deadline=10ms", "--set=process.crash_limit=1000")
    actions = "\n".join([*faults, "2600ms key q"])
    plugin = f"{DRAW} oncall = () => draw(pixels);"
    result = run(browsersim, plugin, page, *options, clock=clock, actions=actions)
    assert result.lines == ["finished"]
    gone = [mark["args"] for mark in result.trace.marks("PROCESS_GONE")]
    assert {each["name"] for each in gone} == set(roles)
    assert clock == "virtual" or not any(map(is_running, result.trace.processes))


def test_a_seeded_run_with_a_plugin_repeats(browsersim: Browsersim) -> None:
    plugin = "requestAnimationFrame(() => postMessage(Math.random()))"
    page = "p.onmessage = ({data}) => console.log(data === Math.random(), performance.now())"
    first, second = (run(browsersim, plugin, page, "--seed", "7") for _ in range(2))
    assert first.lines[0].startswith("false ")
    assert first.trace_path.read_bytes() == second.trace_path.read_bytes()


def test_a_real_run_with_a_plugin_can_be_replayed(browsersim: Browsersim) -> None:
    plugin = "oncall = Math.random; setTimeout(() => postMessage(performance.now()), 5)"
    page = "p.onmessage = ({data}) => console.log(data, p.call())"
    recorded = run(browsersim, plugin, page, clock="real")
    replayed = browsersim.command("run", "page.html", "--replay", recorded.trace_path)
    assert (replayed.returncode, replayed.stdout) == (0, recorded.stdout), replayed.stderr


def test_the_example(browsersim: Browsersim) -> None:
    folder = ROOT / "examples" / "plugin"
    result = browsersim.run(folder / "plugin.html", "--actions", folder / "plugin.actions")
    assert result.lines == [
        "the plugin has started",
        *("post: the page was free", "message: 400 ms of work"),
        *("returned: 400 ms of work", "call: the page was frozen"),
        "block: the page was frozen",
        "the plugin has crashed, and the page goes on",
    ]
