"""The three values of scheduler.policy, and Chromium's rules against starvation."""

import pytest

from harness import Browsersim

TEXTBOOK = ("--set", "scheduler.policy=textbook")
BLOCK = """
    const block = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
"""

# Each program, with what it prints by the textbook's rules and by Chromium's.
DIFFERENCES = {
    "one queue": (
        """setTimeout(() => console.log('due'), 10);
           block(30);
           scheduler.postTask(() => console.log('urgent'), { priority: 'user-blocking' });
           setTimeout(() => console.log('zero'));""",
        ["due", "urgent", "zero"],
        ["urgent", "zero", "due"],
    ),
    "a port's messages": (
        """const { port1, port2 } = new MessageChannel();
           port1.onmessage = (event) => console.log(event.data);
           port2.postMessage('one');
           port2.postMessage('two');
           setTimeout(() => console.log('timer'));""",
        ["one", "two", "timer"],
        ["one", "timer", "two"],
    ),
    "leeway": (
        """setTimeout(() => console.log('long'), 34);
           setTimeout(() => setTimeout(() => console.log('short'), 19), 19);""",
        ["long", "short"],
        ["short", "long"],
    ),
    "rendering after a task": (
        """requestAnimationFrame(() => setTimeout(() => {
             requestAnimationFrame(() => console.log('frame'));
             setTimeout(() => console.log('timer'));
           }));""",
        ["frame", "timer"],
        ["timer", "frame"],
    ),
    "the first slow timer": (
        """const chain = (n, set = performance.now()) =>
             setTimeout(() => performance.now() - set < 4 ? chain(n + 1) : console.log(n));
           scheduler.postTask(() => chain(1), { delay: 100 });""",
        ["5"],
        ["7"],
    ),
    "a timer's this": (
        "setTimeout(function () { 'use strict'; console.log(String(this)); });",
        ["undefined"],
        ["[object Window]"],
    ),
    "a huge delay": (
        """setTimeout(() => console.log('huge'), 2 ** 32 + 100);
           setTimeout(() => console.log('small'), 50);""",
        ["huge", "small"],
        ["small", "huge"],
    ),
}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_the_textbook_differs_from_chromium(browsersim: Browsersim, name: str) -> None:
    source, textbook, chromium = DIFFERENCES[name]
    assert browsersim.run_script(BLOCK + source, *TEXTBOOK).lines == textbook
    assert browsersim.run_script(BLOCK + source).lines == chromium


@pytest.mark.parametrize("busy_ms", [0, 40])
def test_in_the_textbook_a_scripts_first_timer_beats_its_frame(
    browsersim: Browsersim, busy_ms: int
) -> None:
    source = f"""{BLOCK}
        requestAnimationFrame(() => console.log('frame'));
        setTimeout(() => console.log('first'));
        setTimeout(() => console.log('second'));
        block({busy_ms});
    """
    assert browsersim.run_script(source, *TEXTBOOK).lines == ["first", "frame", "second"]


def test_the_standard_keeps_order_only_within_a_source(browsersim: Browsersim) -> None:
    source = """
        onmessage = (event) => console.log(event.data);
        for (const n of [1, 2]) {
          setTimeout(() => console.log(`timer ${n}`));
          postMessage(`message ${n}`);
        }
    """
    browsersim.write({"page.js": source})
    options = ["--clock", "virtual", "--set", "scheduler.policy=standard", "--seed"]
    orders = {browsersim.command("run", "page.js", *options, str(n)).stdout for n in range(1, 9)}
    assert len(orders) > 1
    for order in orders:
        assert order.index("timer 1") < order.index("timer 2")
        assert order.index("message 1") < order.index("message 2")


def test_a_backlog_holds_a_frame_off_for_100_ms(browsersim: Browsersim) -> None:
    source = f"""{BLOCK}
        requestAnimationFrame(() => setTimeout(() => {{
          let done = 0;
          for (let i = 0; i < 10; i++) setTimeout(() => {{ block(30); done++; }});
          requestAnimationFrame(() => console.log(done));
        }}));
    """
    assert browsersim.run_script(source).lines == ["4"]


def test_an_immediate_task_waits_for_three_delayed_ones_at_most(browsersim: Browsersim) -> None:
    source = f"""{BLOCK}
        setTimeout(() => {{
          setTimeout(() => setTimeout(() => console.log('immediate')), 1);
          for (let i = 1; i <= 5; i++) setTimeout(() => console.log(i), 2);
          block(10);
        }}, 100);
    """
    assert browsersim.run_script(source).lines == ["1", "2", "3", "immediate", "4", "5"]
