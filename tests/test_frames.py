"""The frame pipeline: vsync, the compositor thread, tiles and what reaches the screen."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from harness import ROOT, Browsersim, Json, Run

Color = tuple[int, int, int]
RED: Color = (255, 0, 0)
BLUE: Color = (0, 0, 255)
WHITE: Color = (255, 255, 255)

BUSY = "function busy(ms) { const end = performance.now() + ms; while (performance.now() < end); }"


def long_task(run: Run) -> tuple[float, float]:
    """When the main thread's longest task started and ended."""
    task = max(run.trace.work("task", "renderer main"), key=lambda each: each["dur"])
    return task["ts"], task["ts"] + task["dur"]


def presented(run: Run, start: float = 0, end: float = float("inf")) -> list[Json]:
    return [mark for mark in run.trace.marks("FRAME_PRESENTED") if start < mark["ts"] < end]


def named(run: Run, name: str) -> list[Json]:
    return [event for event in run.trace.events if event["ph"] == "X" and event["name"] == name]


def filmstrip(folder: Path) -> list[tuple[float, Image.Image]]:
    """Each frame, with its time in milliseconds."""
    frames = []
    for path in sorted(folder.glob("*.png")):
        time = re.search(r"-([\d.]+)ms", path.name)
        assert time
        frames.append((float(time[1]), Image.open(path).convert("RGB")))
    return frames


def find(image: Image.Image, color: Color) -> tuple[int, int, int, int] | None:
    """The bounds of the pixels of exactly this colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, color)).split()
    mask = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: level == 0)
    bounds: tuple[int, int, int, int] | None = mask.getbbox()
    return bounds


def screenshot(browsersim: Browsersim) -> Image.Image:
    return Image.open(browsersim.folder / "screen.png").convert("RGB")


@pytest.mark.parametrize("clock", ["virtual", "real"])
def test_transform_moves_during_a_long_task_and_left_does_not(
    browsersim: Browsersim, clock: str
) -> None:
    run = browsersim.run(ROOT / "examples/compositor.html", "--filmstrip", "film", clock=clock)
    navigation = run.trace.marks("NAVIGATION_START")[0]["ts"]
    began, ended = long_task(run)
    # The last frame that the main thread finished before the task may still be on its way.
    last = max(
        mark["args"]["id"]
        for mark in run.trace.marks("MAIN_FRAME")
        if mark["ts"] < began and mark["args"]["name"] != "unchanged"
    )
    shown = next(mark["ts"] for mark in presented(run) if mark["args"]["id"] >= last)
    start, end = ((time - navigation) / 1000 for time in (max(began, shown), ended))
    frames = filmstrip(browsersim.folder / "film")
    during = [image for time, image in frames if start < time < end]
    by_left = {find(image, (0xC0, 0x39, 0x2B)) for image in during}
    by_transform = [find(image, (0x1E, 0x84, 0x49)) for image in during]

    assert len(during) >= (53 if clock == "virtual" else 2)
    assert len(by_left) == 1 and None not in by_left
    assert all(a and b and a[0] < b[0] for a, b in pairwise(by_transform))
    assert find(frames[-1][1], (0xC0, 0x39, 0x2B)) == (640, 100, 780, 180)
    assert find(frames[-1][1], (0x1E, 0x84, 0x49)) == (640, 220, 780, 300)


@pytest.mark.parametrize(
    ("change", "frames_during_task"),
    [("transform: translateX(600px)", 60), ("opacity: 0", 60), ("left: 600px", 0)],
)
def test_only_a_compositor_animation_is_presented_during_a_long_task(
    browsersim: Browsersim, change: str, frames_during_task: int
) -> None:
    run = browsersim.run_html(
        f"""<style>
          div {{ position: absolute; left: 0; padding: 20px; background: red;
                 animation: a 2s linear }}
          @keyframes a {{ to {{ {change} }} }}
        </style><div>box</div><script>{BUSY} setTimeout(busy, 510, 1000)</script>"""
    )
    start, end = long_task(run)
    assert len(presented(run, start, end)) == frames_during_task
    assert len(run.trace.marks("FRAME_DROPPED")) == pytest.approx(60 - frames_during_task, abs=1)
    assert not [tile for tile in named(run, "raster") if start < tile["ts"] < end]


def scrolling_page(listener: str = "") -> str:
    return f"""<body style="margin: 0; height: 3000px">
      <div id="mark" style="position: absolute; top: 400px; width: 50px; height: 50px;
                            background: red"></div>
      <div style="position: fixed; top: 0; right: 0; width: 20px; height: 20px;
                  background: blue"></div>
      <script>{BUSY} {listener}
        addEventListener('scroll', () => console.log('scroll', scrollY));
        onload = () => setTimeout(() => {{ busy(1000); console.log('free', scrollY); }}, 100);
      </script>"""


@pytest.mark.parametrize(
    "listener",
    [
        "",
        "addEventListener('wheel', () => {})",
        "mark.addEventListener('wheel', (event) => event.preventDefault(), {passive: false})",
    ],
    ids=["none", "passive by default", "blocking elsewhere"],
)
def test_the_compositor_scrolls_during_a_long_task(browsersim: Browsersim, listener: str) -> None:
    run = browsersim.run_html(
        scrolling_page(listener), "--filmstrip", "film", actions="300ms wheel 100\n500ms wheel 200"
    )
    # The first scroll went with the main frame that was waiting, and the second with the next.
    assert run.lines == ["free 0", "scroll 100", "scroll 300"]
    assert len(presented(run, *long_task(run))) == 2
    frames = [image for _, image in filmstrip(browsersim.folder / "film")]
    assert [find(image, RED) for image in frames] == [
        (0, top, 50, top + 50) for top in (400, 300, 100)
    ]
    assert {find(image, BLUE) for image in frames} == {(780, 0, 800, 20)}


@pytest.mark.parametrize(("body", "scrolled"), [("", 100), ("event.preventDefault()", 0)])
def test_a_scroll_waits_for_a_listener_that_is_not_passive(
    browsersim: Browsersim, body: str, scrolled: int
) -> None:
    listener = f"""addEventListener('wheel', (event) => {{
      console.log('wheel', event.cancelable, scrollY); {body} }}, {{passive: false}})"""
    run = browsersim.run_html(
        scrolling_page(listener), "--screenshot", "screen.png", actions="300ms wheel 100"
    )
    assert run.lines == ["free 0", "wheel true 0"] + (["scroll 100"] if scrolled else [])
    assert not presented(run, *long_task(run))
    assert find(screenshot(browsersim), RED) == (0, 400 - scrolled, 50, 450 - scrolled)


def test_a_wheel_scrolls_the_innermost_box_that_can_move(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<body style="height: 3000px">
        <div id="box" style="height: 500px; overflow: auto"><div style="height: 650px"></div></div>
        <script>addEventListener('scroll', () => console.log(box.scrollTop, scrollY), true)</script>
        """,
        actions="100ms wheel 100\n200ms wheel 100\n300ms wheel 100\n400ms wheel -30",
    )
    assert run.lines == ["100 0", "150 0", "150 100", "120 100"]


def test_a_script_that_undoes_a_scroll_wins(browsersim: Browsersim) -> None:
    browsersim.run_html(
        scrolling_page("addEventListener('scroll', () => scrollTo(0, 0))"),
        *("--screenshot", "screen.png"),
        actions="1500ms wheel 100",
    )
    assert find(screenshot(browsersim), RED) == (0, 400, 50, 450)


@pytest.mark.parametrize("clock", ["virtual", "real"])
def test_an_idle_page_wakes_no_thread(browsersim: Browsersim, clock: str) -> None:
    run = browsersim.run_html(
        """<p>Still <input autofocus><script>
          requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => {}, 1500)));
        </script>""",
        clock=clock,
    )
    timer = run.trace.work("task", "renderer main")[-1]["ts"]
    woken = [
        (run.trace.where(event), event["name"])
        for event in run.trace.events
        if event["ph"] == "X" and timer - 1_000_000 < event["ts"] < timer - 200_000
    ]
    assert presented(run)
    assert not woken


def test_every_stage_is_in_the_trace_in_order_and_on_its_thread(browsersim: Browsersim) -> None:
    run = browsersim.run_html("<p>Hello")
    stages = [
        ("renderer compositor", "BeginFrame"),
        ("renderer compositor", "BeginMainFrame"),
        ("renderer main", "paint"),
        ("renderer main", "commit"),
        ("renderer compositor", "commit"),
        ("renderer compositor", "tile"),
        ("renderer raster-1", "raster"),
        ("renderer compositor", "activate"),
        ("renderer compositor", "submit"),
        ("gpu display", "compose"),
        ("gpu display", "present"),
    ]
    times = [
        min(event["ts"] for event in named(run, name) if run.trace.where(event) == thread)
        for thread, name in stages
    ]
    assert times == sorted(times)


def test_a_small_change_rasters_one_tile(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        f"""<b id="word">Some</b> {"words " * 3000}
        <script>setTimeout(() => word.style.color = 'red', 200)</script>"""
    )
    first, second = presented(run)
    assert len([tile for tile in named(run, "raster") if tile["ts"] < first["ts"]]) == 12
    assert len([tile for tile in named(run, "raster") if tile["ts"] > first["ts"]]) == 1
    assert re.fullmatch(r"\d+,\d+ 2\d\dx2\d\d", second["args"]["detail"])


def test_a_change_that_cannot_be_seen_is_not_presented(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<p id="near">near<p id="far" style="margin-top: 9000px">far<script>
          setTimeout(() => far.style.color = 'red', 100);
          setTimeout(() => { near.hidden = true; near.offsetTop; near.hidden = false; }, 200);
        </script>"""
    )
    assert len(run.trace.marks("MAIN_FRAME")) == 3
    assert len(presented(run)) == 1


def test_paint_does_not_grow_with_what_is_out_of_sight(browsersim: Browsersim) -> None:
    def paint_time(rows: int) -> float:
        run = browsersim.run_html(
            f"<body><script>document.body.innerHTML = '<p>row'.repeat({rows})</script>"
        )
        return float(named(run, "paint")[-1]["dur"])

    # The virtual clock charges for each display item.
    assert paint_time(5000) == paint_time(200) > 0


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_frames_follow_the_refresh_rate(browsersim: Browsersim, rate: int) -> None:
    browsersim.run_script(
        """let n = 0;
        requestAnimationFrame(function tick() { document.body.textContent = ++n;
                                                requestAnimationFrame(tick); });""",
        *("--for", "1s", "--set", f"display.refresh_rate={rate}", "--metrics", "metrics.json"),
    )
    frames = json.loads((browsersim.folder / "metrics.json").read_text())["frames"]
    assert frames["presented"] == pytest.approx(rate, abs=1)
    assert frames["dropped"] == 0


def test_asking_for_pixels_does_not_change_a_virtual_run(browsersim: Browsersim) -> None:
    page = ROOT / "examples/pages/todo.html"
    without = browsersim.run(page, actions="100ms click li input")
    with_pixels = browsersim.run(page, "--screenshot", "screen.png", actions="100ms click li input")
    assert presented(without) == presented(with_pixels) != []


def test_a_hidden_page_gets_no_frame_but_is_idle(browsersim: Browsersim) -> None:
    run = browsersim.run_script(
        """document.addEventListener('visibilitychange', () => {
          console.log(document.visibilityState);
          if (!document.hidden) return;
          requestAnimationFrame(() => console.log('frame'));
          requestIdleCallback(() => console.log('idle'));
        });""",
        actions="100ms hide\n3s show",
    )
    assert [line for line in run.lines if line != "frame"] == ["hidden", "idle", "visible"]
    assert run.lines.index("frame") > run.lines.index("idle")
