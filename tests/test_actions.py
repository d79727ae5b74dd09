"""The browser process plays an actions file: the right input, at the right time."""

import pytest

from harness import Browsersim

PAGE = """<!DOCTYPE html>
<body style="margin: 0">
<div id="box" style="width: 100px; height: 40px"></div>
<form><input id="field"></form>
<p id="hidden" style="display: none"></p>
<script>
  let loaded;
  addEventListener("load", () => loaded = performance.now());
  const at = (event) => Math.round(event.timeStamp - loaded);
  for (const type of ["click", "dblclick", "wheel"]) {
    addEventListener(type, (event) => console.log(type, at(event), event.clientX, event.clientY));
  }
  addEventListener("keydown", (event) => console.log(event.key, at(event), event.target.id));
</script>"""


def test_pointer_actions_happen_in_order_of_time_at_the_targets_centre(
    browsersim: Browsersim,
) -> None:
    actions = "400ms wheel 10\n100ms wheel 10\n200ms click #box\n300ms dblclick body > div"
    assert browsersim.run_html(PAGE, actions=actions).lines == [
        "wheel 100 400 300",
        "click 200 50 20",
        "click 300 50 20",
        "click 300 50 20",
        "dblclick 300 50 20",
        "wheel 400 50 20",
    ]


def test_typing_takes_its_pauses_and_lets_other_actions_in_between(browsersim: Browsersim) -> None:
    actions = "100ms type every 120ms 'form input' a中\n150ms key End\n1s type #field bc"
    assert browsersim.run_html(PAGE, actions=actions).lines == [
        "a 100 field",
        "End 150 field",
        "中 220 field",
        "b 1000 field",
        "c 1000 field",
    ]


def test_nav_counts_from_navigation_and_does_not_wait_for_load(browsersim: Browsersim) -> None:
    page = """<img src="slow.png"><script>
        onkeydown = (event) => console.log(event.timeStamp.toFixed(), document.readyState);
    </script>"""
    run = browsersim.run_html(page, "--set", "network.rtt=1s", actions="nav+2500ms key a")
    assert run.lines == ["2500 interactive"]


@pytest.mark.parametrize("clock", ["real", "virtual"])
def test_an_action_on_a_selector_waits_for_the_first_frame(
    browsersim: Browsersim, clock: str
) -> None:
    run = browsersim.run_html(PAGE, actions="0ms click #box", clock=clock)
    assert [line.split()[0] for line in run.lines] == ["click"]


def test_a_selector_follows_the_page(browsersim: Browsersim) -> None:
    page = PAGE + "<script>setTimeout(() => box.style.width = '300px', 100)</script>"
    assert browsersim.run_html(page, actions="200ms click #box").lines == ["click 200 150 20"]


@pytest.mark.parametrize(
    ("selector", "cause"),
    [("#none", "matches nothing"), ("#hidden", "not displayed"), ("p >>", "not a valid selector")],
)
def test_a_selector_that_cannot_be_aimed_at_is_an_error(
    browsersim: Browsersim, selector: str, cause: str
) -> None:
    actions = f"100ms click #box\n200ms click {selector}\n300ms click #box"
    run = browsersim.run_html(PAGE, actions=actions, status=2)
    assert run.lines == ["click 100 50 20"]
    [line] = run.stderr.splitlines()
    assert f"test.actions:2: {selector} " in line
    assert cause in line
