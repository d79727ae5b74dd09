"""What --clock virtual and --seed promise."""

import pytest

from harness import ROOT, Browsersim

HELLO = ROOT / "examples" / "hello.html"

COUNT = """
function count(steps) { let sum = 0; for (let i = 0; i < steps; i++) sum = (sum + i) % 7; }
function time(steps) {
  const start = performance.now();
  count(steps);
  return performance.now() - start;
}
"""


def test_the_same_seed_gives_the_same_trace(browsersim: Browsersim) -> None:
    def trace(seed: str) -> bytes:
        run = browsersim.run(HELLO, "--actions", HELLO.with_suffix(".actions"), "--seed", seed)
        return run.trace_path.read_bytes()

    assert trace("7") == trace("7") != trace("8")


def test_the_same_seed_gives_the_same_date_and_random_numbers(browsersim: Browsersim) -> None:
    def output(seed: str) -> str:
        return browsersim.run_script(
            "console.log(Date.now(), Math.random())", "--seed", seed
        ).stdout

    assert output("7") == output("7") != output("8")


def test_days_pass_at_once(browsersim: Browsersim) -> None:
    script = "setTimeout(() => console.log(Math.round(performance.now() / 1000)), 864e6)"
    assert browsersim.run_script(script).lines == ["864000"]


def test_with_a_seed_only_long_computation_takes_time(browsersim: Browsersim) -> None:
    short = browsersim.run_script(COUNT + "console.log(time(1e5))")
    assert float(short.stdout) < 0.2
    assert "may not repeat" not in short.stderr

    script = COUNT + "let steps = 1e6, took; while ((took = time(steps)) < 1) steps *= 2;"
    long = browsersim.run_script(script + "console.log(took)")
    assert float(long.stdout) >= 50
    assert "may not repeat" in long.stderr


def test_without_a_seed_all_computation_takes_time(browsersim: Browsersim) -> None:
    script = "let total = 0; for (let i = 0; i < 300; i++) total += time(1e5); console.log(total)"
    browsersim.write({"page.js": COUNT + script})
    assert float(browsersim.command("run", "page.js", "--clock", "virtual").stdout) > 10


@pytest.mark.parametrize(("latency", "least"), [("0ms", 0), ("20ms", 40)])
def test_ipc_latency_is_added_each_way(browsersim: Browsersim, latency: str, least: int) -> None:
    script = """const start = performance.now();
        fetch('page.js').then(() => console.log(performance.now() - start))"""
    run = browsersim.run_script(script, "--set", f"ipc.latency={latency}")
    assert least <= float(run.stdout) < least + 5
