"""scheduler.policy: the textbook's rules, and any choice that HTML allows."""

import pytest

from harness import Browsersim

BUSY = (
    "const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };"
)


def lines(browsersim: Browsersim, policy: str, script: str, *options: str) -> list[str]:
    """The script runs once the page has loaded and is at rest."""
    page = (
        f"{BUSY} const log = console.log; setTimeout(() => queueTask(() => {{ {script} }}), 100);"
    )
    page += """function queueTask(steps) {
        const channel = new MessageChannel();
        channel.port1.onmessage = steps;
        channel.port2.postMessage(0);
    }"""
    return browsersim.run_script(page, "--set", f"scheduler.policy={policy}", *options).lines


@pytest.mark.parametrize(
    ("script", "chromium", "textbook"),
    [
        pytest.param(
            "setTimeout(log, 10, 'due'); busy(50); setTimeout(log, 0, 'zero')",
            "zero due",
            "due zero",
            id="a timer joins the one queue at its deadline",
        ),
        pytest.param(
            """for (const priority of ['background', 'user-visible', 'user-blocking'])
                 scheduler.postTask(() => log(priority), { priority })""",
            "user-blocking user-visible background",
            "background user-visible user-blocking",
            id="there are no priorities",
        ),
        pytest.param(
            "setTimeout(log, 0, 'timer'); requestAnimationFrame(() => log('frame'))",
            "timer frame",
            "frame timer",
            id="rendering follows the task",
        ),
        pytest.param(
            "setTimeout(function () { 'use strict'; log(typeof this); })",
            "object",
            "undefined",
            id="a strict timer has no this",
        ),
        pytest.param(
            "setTimeout(log, 2 ** 32 + 500, 'huge'); setTimeout(log, 100, 'short')",
            "short huge",
            "huge short",
            id="a huge delay is zero",
        ),
        pytest.param(
            """let number = 0, last = performance.now();
               setTimeout(function next() {
                 number++;
                 if (performance.now() - last >= 3.9) return log(number);
                 last = performance.now();
                 setTimeout(next);
               })""",
            "7",
            "5",
            id="the clamp starts at the fifth timer",
        ),
        pytest.param(
            """const start = performance.now();
               const id = setInterval(() => {
                 clearInterval(id);
                 log(performance.now() - start >= 3.9);
               }, 1)""",
            "false",
            "true",
            id="an interval is never under 4 ms",
        ),
    ],
)
def test_textbook(browsersim: Browsersim, script: str, chromium: str, textbook: str) -> None:
    assert lines(browsersim, "chromium", script) == chromium.split()
    assert lines(browsersim, "textbook", script) == textbook.split()


def test_a_backlog_holds_frames_back_only_in_chromium(browsersim: Browsersim) -> None:
    script = """let frames = 0, left = 60;
        const frame = () => { frames++; if (left) requestAnimationFrame(frame); };
        requestAnimationFrame(frame);
        for (let i = 0; i < 60; i++) setTimeout(() => { busy(5); if (!--left) log(frames); })"""
    assert int(lines(browsersim, "chromium", script)[0]) <= 4
    assert int(lines(browsersim, "textbook", script)[0]) >= 15


def test_input_waits_its_turn_only_in_the_textbook(browsersim: Browsersim) -> None:
    page = f"""<button id=b onclick="console.log('click')">b</button><script>{BUSY}
        onload = () => setTimeout(() => {{
          setTimeout(console.log, 0, 'timer');
          busy(100);
        }}, 50)</script>"""
    for policy, order in (("chromium", ["click", "timer"]), ("textbook", ["timer", "click"])):
        options = ("--set", f"scheduler.policy={policy}")
        assert browsersim.run_html(page, *options, actions="100ms click #b").lines == order


def test_standard_mixes_task_sources_and_keeps_the_order_within_each(
    browsersim: Browsersim,
) -> None:
    script = """for (const number of [1, 2]) {
          setTimeout(() => { log('t' + number); queueMicrotask(() => log('micro')); });
          queueTask(() => log('m' + number));
        }"""
    orders = {
        tuple(lines(browsersim, "standard", script, "--seed", str(seed))) for seed in range(12)
    }
    assert len(orders) >= 4
    for order in orders:
        assert [line for line in order if line[0] == "t"] == ["t1", "t2"]
        assert [line for line in order if line in ("m1", "m2")] == ["m1", "m2"]
        assert order[order.index("t1") + 1] == order[order.index("t2") + 1] == "micro"


def test_standard_keeps_what_the_scheduling_api_and_timers_promise(browsersim: Browsersim) -> None:
    script = """scheduler.postTask(() => log('low'), { priority: 'background' });
        scheduler.postTask(() => log('high'), { priority: 'user-blocking' });
        setTimeout(log, 1, 'first'); setTimeout(log, 1, 'second'); setTimeout(log, 2, 'third');
        busy(5)"""
    for seed in range(6):
        order = lines(browsersim, "standard", script, "--seed", str(seed))
        assert order.index("high") < order.index("low")
        assert order.index("first") < order.index("second") < order.index("third")
