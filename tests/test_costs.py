"""The cost model on both clocks. A busy machine adds time, so real runs get only a lower bound."""

import shutil

import pytest

from harness import Browsersim

TIMED = "const start = performance.now(); %s; console.log(performance.now() - start)"
LAYOUT = "document.body.innerHTML = '<p>a</p>'.repeat(100); document.body.offsetHeight"


def time_of(browsersim: Browsersim, work: str, *settings: str, clock: str = "virtual") -> float:
    options = [f"--set={setting}" for setting in settings]
    return float(browsersim.run_script(TIMED % work, *options, clock=clock).stdout)


@pytest.mark.parametrize("clock", ["virtual", "real"])
@pytest.mark.parametrize(
    ("work", "setting"),
    [
        (LAYOUT, "cost.layout=1ms"),
        (LAYOUT, "cost.style=1ms"),
        (LAYOUT, "cost.parse=500us"),
        ("for (let i = 0; i < 1100; i++) document.title", "cost.dom_call=100us"),
    ],
)
def test_work_takes_at_least_its_price(
    browsersim: Browsersim, work: str, setting: str, clock: str
) -> None:
    assert time_of(browsersim, work, setting, clock=clock) >= 100
    assert time_of(browsersim, work) < 10


def test_a_message_costs_by_its_size(browsersim: Browsersim) -> None:
    browsersim.write({"large.txt": "x" * 100 * 1024})
    work = "const x = new XMLHttpRequest(); x.open('GET', 'large.txt', false); x.send()"
    for clock in ("virtual", "real"):
        assert time_of(browsersim, work, "cost.message_kib=1ms", clock=clock) >= 60


def test_slowdown_multiplies_the_renderers_work(browsersim: Browsersim) -> None:
    usual = time_of(browsersim, LAYOUT, "cost.layout=1ms")
    slowed = ("cost.layout=1ms", "cpu.slowdown=3")
    assert time_of(browsersim, LAYOUT, *slowed) == pytest.approx(3 * usual, abs=0.5)
    assert time_of(browsersim, LAYOUT, *slowed, clock="real") >= 300


@pytest.mark.parametrize("clock", ["virtual", "real"])
def test_slowdown_also_slows_plain_computation(browsersim: Browsersim, clock: str) -> None:
    work = "for (let i = 0, sum = 0; i < 1e6; i++) sum = (sum + i) % 7"
    browsersim.write({"page.js": TIMED % work})
    result = browsersim.command("run", "page.js", "--clock", clock, "--set=cpu.slowdown=200")
    assert float(result.stdout) > 100


def test_the_profile_sets_the_costs_and_a_file_overrides_them(browsersim: Browsersim) -> None:
    tasks = """for (let i = 0; i < 1000; i++) setTimeout(() => {});
        await new Promise((done) => setTimeout(done))"""
    browsersim.write({"page.mjs": TIMED % tasks, "mine.txt": "\ufeff# Slow\r\ncost.task = 1ms\r\n"})

    def time(setting: str) -> float:
        return float(browsersim.run("page.mjs", "--set", setting).stdout)

    assert time("cost.profile=native") <= time("cost.profile=chromium") < 100
    assert time("@mine.txt") >= 1000


def test_calibrate_writes_a_profile_that_run_takes(
    browsersim: Browsersim, pytestconfig: pytest.Config
) -> None:
    if not pytestconfig.getoption("all_real") or not shutil.which("chromium-headless-shell"):
        pytest.skip("it takes Chromium and ten seconds; ask for it with --all-real")
    result = browsersim.command("calibrate", "--out", "costs.txt")
    assert result.returncode == 0, result.stderr
    assert "cost.raster=" in result.stdout
    assert time_of(browsersim, LAYOUT, "@costs.txt") > 0


def test_calibrate_names_a_missing_browser(browsersim: Browsersim) -> None:
    result = browsersim.command("calibrate", "--chromium", "./nowhere")
    assert result.returncode == 2
    assert "cannot start ./nowhere" in result.stderr
