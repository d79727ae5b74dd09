"""Several tabs: the process models, hidden pages, and navigation."""

import json
from itertools import pairwise

import pytest

from harness import Browsersim, Run

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])
each_model = pytest.mark.parametrize("model", ["per-tab", "per-site", "shared"])

BLOCK = "const end = performance.now() + 500; while (performance.now() < end);"
SAY_VISIBILITY = """const say = () => console.log(location.pathname[1], document.visibilityState);
say();
document.addEventListener('visibilitychange', say);"""


def renderers(run: Run) -> list[int]:
    """For each navigation, which renderer it used, numbered as they first appear."""
    pids = [mark["args"]["name"] for mark in run.trace.marks("NAVIGATION_START")]
    return [list(dict.fromkeys(pids)).index(pid) for pid in pids]


@both_clocks
@pytest.mark.parametrize(
    ("model", "expected"), [("per-tab", [0, 1, 2]), ("per-site", [0, 0, 1]), ("shared", [0, 0, 0])]
)
def test_the_model_chooses_who_shares_a_renderer(
    browsersim: Browsersim, clock: str, model: str, expected: list[int]
) -> None:
    script = "console.log(location.href, typeof mine); var mine = 1"
    browsersim.write({"a.js": script, "b.js": script, "other/c.js": script})
    run = browsersim.run(
        "a.js", "b.js", "other/c.js", "--set", f"process.model={model}", clock=clock
    )
    assert renderers(run) == expected
    assert sorted(run.lines) == [
        "http://localhost/a.js.html undefined",
        "http://localhost/b.js.html undefined",
        "http://site2.localhost/c.js.html undefined",
    ]


@each_model
def test_a_long_task_stalls_only_the_tabs_of_its_renderer(
    browsersim: Browsersim, model: str
) -> None:
    watch = """let last = 0, longest = 0;
    const timer = setInterval(() => {
      longest = Math.max(longest, -last + (last = performance.now()));
      if (last > 2000) { clearInterval(timer); console.log(longest > 400); }
    }, 10);"""
    browsersim.write({"a.js": watch, "b.js": f"setTimeout(() => {{ {BLOCK} }}, 100)"})
    run = browsersim.run("a.js", "b.js", "--set", f"process.model={model}")
    assert run.lines == ["false" if model == "per-tab" else "true"]
    assert len(run.trace.marks("LONG_TASK")) == 1


def test_each_tab_has_random_numbers_of_its_own_and_the_run_repeats(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": "console.log(Math.random())"})
    actions = "1s kill renderer\n2s reload\n3s kill gpu\n4s stop network\n5s tab 2"
    first, second = (
        browsersim.run("a.js", "a.js", "--seed", "5", actions=actions, status=3) for _ in range(2)
    )
    assert len(set(first.lines)) == 3
    assert first.trace_path.read_bytes() == second.trace_path.read_bytes()


@each_model
def test_only_the_front_tab_is_visible(browsersim: Browsersim, model: str) -> None:
    browsersim.write({"a.js": SAY_VISIBILITY, "b.js": SAY_VISIBILITY})
    actions = "1s tab 2\n2s hide\n3s show\n4s tab 2"
    run = browsersim.run("a.js", "b.js", "--set", f"process.model={model}", actions=actions)
    assert [line for line in run.lines if line[0] == "a"] == ["a visible", "a hidden"]
    assert [line[2:] for line in run.lines if line[0] == "b"] == ["hidden", "visible"] * 2


@each_model
def test_input_goes_to_the_front_tab(browsersim: Browsersim, model: str) -> None:
    page = '<p style="height: {}px"></p><button id=b onclick="console.log(location.pathname)">'
    browsersim.write({"a.html": page.format(0), "b.html": page.format(200)})
    actions = "1s click #b\n2s tab 2\n2s click #b\n3s tab 1\n4s click #b"
    run = browsersim.run("a.html", "b.html", "--set", f"process.model={model}", actions=actions)
    assert run.lines == ["/a.html", "/b.html", "/a.html"]


def test_a_hidden_page_has_no_focus_but_is_still_idle(browsersim: Browsersim) -> None:
    script = """document.onvisibilitychange = () => {
      requestAnimationFrame(() => console.log('frame'));
      requestIdleCallback(() => console.log('idle', document.hasFocus()));
    }"""
    assert browsersim.run_script(script, actions="1s hide").lines == ["idle false"]


def test_a_hidden_page_gets_no_frames_and_does_not_keep_the_run(browsersim: Browsersim) -> None:
    script = """requestAnimationFrame(function frame() {
      console.log(Math.floor(performance.now() / 100));
      requestAnimationFrame(frame);
    })"""
    run = browsersim.run_script(script, actions="nav+150ms hide\nnav+500ms show\nnav+650ms hide")
    assert set(run.lines) == {"0", "1", "5", "6"}


def test_a_hidden_pages_timers_wake_once_a_second_then_once_a_minute(
    browsersim: Browsersim,
) -> None:
    script = "setInterval(() => console.log(performance.now()), 100)"
    run = browsersim.run_script(script, "--for", "301s", actions="nav+550ms hide\nnav+300s show")
    times = [float(line) for line in run.lines]
    gaps = [round(later - earlier, -2) for earlier, later in pairwise(times)]
    assert gaps[:4] == [100] * 4
    assert gaps[6:60] == [1000] * 54
    assert gaps.count(60_000) >= 2
    assert gaps[-8:] == [100] * 8


def test_throttling_keeps_order_and_spares_messages_and_workers(browsersim: Browsersim) -> None:
    script = """document.onvisibilitychange = () => {
      const start = performance.now();
      const say = (what) => () => console.log(what, performance.now() - start > 300);
      setTimeout(say('later'), 40);
      setTimeout(say('sooner'), 20);
      setTimeout(say('zero'));
      new Worker('worker.js').onmessage = say('worker');
    }"""
    browsersim.write({"worker.js": "setTimeout(() => postMessage(0), 50)"})
    run = browsersim.run_script(script, actions="nav+1100ms hide")
    assert run.lines == ["zero false", "worker false", "sooner true", "later true"]


@both_clocks
def test_another_site_gets_another_renderer(browsersim: Browsersim, clock: str) -> None:
    say = """<script>
      console.log(location.href, document.referrer || '-', history.length);
      addEventListener('pagehide', () => console.log('pagehide'));
    </script>"""
    browsersim.write(
        {
            "a.html": say + "<body onload='setTimeout(() => a.click())'><a id=a href=b.html>",
            "b.html": say + "<script>location = 'http://site2.localhost/c.html'</script>",
            "other/c.html": say,
            "other/empty.html": "",
        }
    )
    run = browsersim.run("a.html", "other/empty.html", clock=clock)
    assert run.lines == [
        "http://localhost/a.html - 1",
        "pagehide",
        "http://localhost/b.html http://localhost/a.html 2",
        "pagehide",
        "http://site2.localhost/c.html http://localhost/ 2",
    ]
    assert renderers(run) == [0, 1, 0, 2]


def test_a_new_page_takes_the_spare(browsersim: Browsersim) -> None:
    def renderers_started(*options: str) -> int:
        run = browsersim.run_script("", *options, actions="1s kill renderer\n2s reload", status=3)
        assert renderers(run) == [0, 1]
        return sum(name.startswith("renderer") for name in run.trace.processes.values())

    assert renderers_started() == renderers_started("--set", "process.spare=false") == 2
    run = browsersim.run_script("setTimeout(() => {}, 1000)")
    assert sum(name.startswith("renderer") for name in run.trace.processes.values()) == 2


def test_history_goes_back_to_an_earlier_document(browsersim: Browsersim) -> None:
    script = """const steps = [
      () => { history.replaceState(null, '', '?first'); location = '?second'; },
      () => history.back(),
      () => history.forward(),
      () => history.go(5),
    ];
    console.log(location.search || '-', history.length);
    sessionStorage.step = Number(sessionStorage.step ?? -1) + 1;
    onload = () => setTimeout(steps[sessionStorage.step]);"""
    assert browsersim.run_script(script).lines == ["- 1", "?second 2", "?first 2", "?second 2"]


@both_clocks
def test_a_page_leaves_nothing_running(browsersim: Browsersim, clock: str) -> None:
    page = """<style>@keyframes turn { to { rotate: 1turn; opacity: 0 } }</style>
    <p style="animation: turn 1s infinite">text <img src=missing.png><canvas></canvas>
    <script>
      const visit = sessionStorage.visit = Number(sessionStorage.visit ?? 0) + 1;
      if (visit > 5) location = 'end.html';
      setInterval(() => {}, 5);
      fetch('/slow');
      requestAnimationFrame(function frame() { requestAnimationFrame(frame); });
      new Worker('worker.js').onmessage = () => requestAnimationFrame(() => location.reload());
    </script>"""
    browsersim.write(
        {
            "worker.js": "postMessage(0); for (;;) performance.now();",
            "end.html": "<script>console.log('end')</script>",
            "routes.toml": '[[route]]\npath = "/slow"\ndelay = "1h"\nstatus = 200',
        }
    )
    run = browsersim.run_html(page, "--routes", "routes.toml", clock=clock)
    assert run.lines == ["end"]
    assert renderers(run) == [0] * 7


def test_a_form_and_a_redirect_lead_to_the_right_origin(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "a.html": """<script>localStorage.mine = 1</script>
            <form action=/go><input name=q value='a b'><button id=b></button></form>""",
            "other/c.js": "console.log(location.href, localStorage.length, history.length)",
            "routes.toml": """[[route]]
            path = "/go"
            query = { q = "a b" }
            status = 302
            headers = { Location = "http://site2.localhost/c.js.html?there" }""",
        }
    )
    run = browsersim.run("a.html", "other/c.js", "--routes", "routes.toml", actions="1s click #b")
    assert run.lines[1:] == ["http://site2.localhost/c.js.html?there 0 2"]
    assert renderers(run) == [0, 1, 0, 2]


def test_the_metrics_follow_the_first_tab_to_its_next_renderer(browsersim: Browsersim) -> None:
    page = f'<h1 id=h onclick="{BLOCK} this.append(1)">Text</h1>'
    actions = "1s reload\n2s kill renderer\n3s reload\n4s click #h"
    browsersim.run_html(page, "--metrics", "m.json", actions=actions, status=3)
    metrics = json.loads((browsersim.folder / "m.json").read_text())
    assert (metrics["long_tasks"]["count"], metrics["inp_ms"] > 500) == (1, True)
    assert metrics["largest_contentful_paint_ms"] == metrics["first_contentful_paint_ms"] < 1000


def test_a_broken_link_is_reported_and_is_no_fault_of_the_run(browsersim: Browsersim) -> None:
    run = browsersim.run_html("<a id=a href=gone.html>link</a>", actions="1s click #a")
    assert "http://localhost/gone.html: 404" in run.stderr


def test_a_page_cannot_navigate_to_a_file(browsersim: Browsersim) -> None:
    browsersim.write({"b.html": "<script>console.log('read')</script>"})
    run = browsersim.run_script(f"location = '{(browsersim.folder / 'b.html').as_uri()}'")
    assert (run.lines, len(renderers(run))) == ([], 1)


def test_an_action_names_only_a_tab_that_there_is(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": "", "a.actions": "1s tab 3"})
    result = browsersim.command("run", "a.js", "a.js", "--actions", "a.actions")
    assert result.returncode == 2
    assert "a.actions:1: there is no tab 3" in result.stderr
