"""What the metrics, --explain, the filmstrip and the page's own observers say of frames."""

import json
import re

import pytest

from harness import Browsersim, Json

# Backgrounds come at once, small text at 100 ms, large text at 300 ms. Then two long tasks, and a
# click that waits 70 ms for the second and works for 60 ms. What it shows is larger still.
PAGE = """<!doctype html><body style="background: #eee"><button id="go" style="padding: 20px">
</button><p id="small"></p><h1 id="large"></h1><script>
  function busy(ms) { const end = performance.now() + ms; while (performance.now() < end); }
  for (const type of ['paint', 'largest-contentful-paint', 'event']) {
    new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) console.log(JSON.stringify(entry));
    }).observe({ type, durationThreshold: 16 });
  }
  onload = () => {
    setTimeout(() => small.textContent = 'small', 100);
    setTimeout(() => large.textContent = 'A large heading', 300);
    setTimeout(busy, 500, 80);
    setTimeout(busy, 700, 170);
  };
  go.onclick = () => { busy(60); large.textContent += ' that grows after the click'; };
</script>"""
CLICK = "800ms click #go"
FRAME_MS = 1000 / 60


def read_metrics(browsersim: Browsersim) -> Json:
    metrics: Json = json.loads((browsersim.folder / "metrics.json").read_text())
    return metrics


def test_the_metrics_are_right_and_the_page_observes_the_same(browsersim: Browsersim) -> None:
    run = browsersim.run_html(PAGE, "--metrics", "metrics.json", actions=CLICK)
    metrics = read_metrics(browsersim)
    load = metrics["load_ms"]
    first, largest = metrics["first_contentful_paint_ms"], metrics["largest_contentful_paint_ms"]
    assert 100 < first - load < 100 + 2 * FRAME_MS
    assert 300 < largest - load < 300 + 2 * FRAME_MS
    assert metrics["total_blocking_time_ms"] == pytest.approx(30 + 120 + 10, abs=3)
    assert metrics["inp"]["input_delay_ms"] == pytest.approx(70, abs=2)
    assert metrics["inp"]["processing_ms"] == pytest.approx(60, abs=2)
    assert 0 < metrics["inp"]["presentation_delay_ms"] < 2 * FRAME_MS

    entries = [json.loads(line) for line in run.lines]
    paints = [each["startTime"] for each in entries if each["name"] == "first-contentful-paint"]
    assert paints == pytest.approx([first], abs=0.11)
    candidates = [each for each in entries if each["entryType"] == "largest-contentful-paint"]
    assert [each["id"] for each in candidates] == ["small", "large"]
    assert candidates[-1]["startTime"] == pytest.approx(largest, abs=0.11)
    (click,) = (each for each in entries if each["name"] == "click")
    assert click["duration"] == pytest.approx(metrics["inp_ms"], abs=4)


def test_each_vsync_of_an_animation_is_presented_or_dropped(browsersim: Browsersim) -> None:
    browsersim.run_script(
        """let frame = 0;
        requestAnimationFrame(function tick() {
          document.body.textContent = ++frame;
          // Every tenth frame takes two and a half intervals, so it is two vsyncs late.
          const end = performance.now() + (frame % 10 === 5 ? 42 : 0);
          while (performance.now() < end);
          if (frame < 40) requestAnimationFrame(tick);
        });""",
        *("--metrics", "metrics.json", "--filmstrip", "film"),
    )
    # After the first, the screen is a frame behind the main thread, which hides one of the two.
    assert read_metrics(browsersim)["frames"] == {"presented": 40, "dropped": 2 + 1 + 1 + 1}
    assert len(list((browsersim.folder / "film").glob("*.png"))) == 40


@pytest.mark.parametrize("clock", ["virtual", "real"])
def test_the_time_of_each_stage_is_that_of_its_slices(browsersim: Browsersim, clock: str) -> None:
    run = browsersim.run_html("<p>Hello", "--metrics", "metrics.json", clock=clock)
    stages = read_metrics(browsersim)["stages"]
    for stage in ("style", "layout", "paint", "tile", "raster", "activate", "compose"):
        slices = [each for each in run.trace.events if each["ph"] == "X" and each["name"] == stage]
        assert slices, stage
        total = sum(each["dur"] for each in slices) / 1000
        assert stages[f"{stage}_ms"] == pytest.approx(total, abs=0.01), stage


def test_the_explanation_names_each_stage_and_what_was_sent(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        f"""<b id="word">Some</b> {"words " * 3000}
        <script>setTimeout(() => word.innerHTML = '<b>Same</b>', 200)</script>""",
        "--explain",
    )
    stages = (
        r"GUI +style.*\n.*GUI +layout.*\n.*GUI +paint.*\n.*GUI +commit.*\n.*compositor +tile.*\n"
        r".*raster +(\d+) tile.*\n.*activate, submit +quads: 12, new tiles: (\d+).*\n"
        r".*compose, present.*\n.*on the screen at"
    )
    assert re.findall(stages, run.stderr) == [("12", "12"), ("1", "1")], run.stderr
