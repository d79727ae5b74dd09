"""--explain, --metrics, the summary and `check`, on real runs."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from differential import batch_script
from harness import PROGRAM, Browsersim

# A click arrives 50 ms into a script of 200 ms, and its listener works for 30 ms.
SLOW_CLICK = """<!DOCTYPE html>
<button>Send</button>
<script>
  const work = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
  onload = () => setTimeout(() => work(200), 100);
  document.querySelector("button").onclick = ({ target }) => {
    const start = performance.now();
    work(30);
    target.textContent = "Sent";
    console.log(target.offsetWidth > 0);
    performance.measure("send", { start });
  };
</script>"""
CLICK = "150ms click button"


def test_metrics_say_where_a_clicks_time_went(browsersim: Browsersim) -> None:
    browsersim.run_html(SLOW_CLICK, "--metrics", "m.json", actions=CLICK)
    metrics = json.loads((browsersim.folder / "m.json").read_text())
    parts = metrics["inp"]
    assert parts["input_delay_ms"] == pytest.approx(150, abs=1)
    assert parts["processing_ms"] == pytest.approx(30, abs=1)
    assert 0 < parts["presentation_delay_ms"] < 34
    assert metrics["inp_ms"] == pytest.approx(sum(parts.values()))
    assert metrics["long_tasks"]["count"] == 1
    assert metrics["total_blocking_time_ms"] == pytest.approx(150, abs=1)
    assert 0 < metrics["first_contentful_paint_ms"] == metrics["largest_contentful_paint_ms"] < 34
    assert metrics["measure"]["send_ms"] == pytest.approx(30, abs=1)
    assert metrics["forced_layouts"]["count"] == 1
    assert metrics["frames"]["presented"] >= 2
    assert metrics["requests"] == {"count": 1, "bytes": len(SLOW_CLICK)}
    for stage in ("js", "parse", "style", "layout", "paint", "raster", "compose"):
        assert metrics["stages"][f"{stage}_ms"] > 0, stage


def test_the_explanation_follows_a_click_from_the_browser_to_the_screen(
    browsersim: Browsersim,
) -> None:
    run = browsersim.run_html(SLOW_CLICK, "--explain", actions=CLICK)
    assert run.lines == ["true"]
    assert re.search(
        r"queued by +browser ui → renderer compositor → event-trigger → main.*\n"
        r".*waited +150 ms behind task \d+ \(setTimeout 100 ms\)"
        r"(?s:.*)GUI +layout +forced.*page\.html:10"
        r"(?s:.*)console +> true"
        r"(?s:.*)frame +on the screen at",
        run.stderr,
    ), run.stderr


def test_the_summary_is_the_same_when_no_work_is_recorded(browsersim: Browsersim) -> None:
    recorded = browsersim.run_html(SLOW_CLICK, actions=CLICK).stderr
    # Only a recorded task has its delay in its name.
    recorded = recorded.replace("setTimeout 100 ms", "setTimeout")
    options = ["--actions", "test.actions", "--clock", "virtual", "--seed", "0"]
    unrecorded = browsersim.command("run", "page.html", *options).stderr.splitlines()
    assert unrecorded == [line for line in recorded.splitlines() if "main thread" not in line]
    assert any("INP" in line for line in unrecorded)


def test_css_that_is_lacking_is_listed_once(browsersim: Browsersim) -> None:
    page = "<style>p { mask-type: alpha } b { mask-type: alpha }</style><p><b>text"
    assert browsersim.run_html(page).stderr.count("mask-type") == 1


def explain_on_a_terminal(folder: Path, **environment: str) -> bytes:
    screen, device = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, "run", "page.js", "--clock", "virtual", "--explain"],
        cwd=folder,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        stdout=subprocess.DEVNULL,
        stderr=device,
    ):
        os.close(device)
        shown = b""
        with suppress(OSError):  # How a terminal says that its last writer has gone.
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    return shown


def test_colour_is_for_terminals_and_never_the_pages_own(browsersim: Browsersim) -> None:
    piped = browsersim.run_script(r"console.log('\x1b[2J')", "--explain").stderr
    assert r"> \x1b[2J" in piped
    assert "\x1b" not in piped
    coloured = explain_on_a_terminal(browsersim.folder)
    assert b"\x1b[32m" in coloured
    assert b"\x1b[2J" not in coloured
    assert b"\x1b" not in explain_on_a_terminal(browsersim.folder, NO_COLOR="1")


def test_check_finds_a_breach_in_a_real_trace(browsersim: Browsersim) -> None:
    run = browsersim.run_html(SLOW_CLICK, actions=CLICK)
    file = json.loads(run.trace_path.read_text())
    next(event for event in file["traceEvents"] if event["cat"] == "js")["dur"] += 50_000
    browsersim.write({"broken.json": json.dumps(file)})
    result = browsersim.command("check", "broken.json")
    assert result.returncode == 1
    assert "lanes overlap: renderer main" in result.stdout


def test_check_refuses_what_is_not_a_trace(browsersim: Browsersim) -> None:
    browsersim.write({"cut.json": '{"traceEvents": ['})
    result = browsersim.command("check", "cut.json")
    assert result.returncode == 2
    assert re.fullmatch(r"browsersim: cut\.json: not JSON: .*line 1.*\n", result.stderr)


def test_random_programs_keep_the_rules_and_agree_on_both_clocks(browsersim: Browsersim) -> None:
    script = batch_script(range(20), "browser")
    virtual = browsersim.run_script(script).lines
    assert len(virtual) == 20
    assert browsersim.run_script(script, clock="real").lines == virtual
