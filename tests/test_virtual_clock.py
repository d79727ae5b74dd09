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


def test_workers_tabs_and_faults_repeat_byte_for_byte(browsersim: Browsersim) -> None:
    script = """
        const log = (what) => console.log(what, Date.now(), Math.random(), performance.now());
        for (const name of ['a', 'b'])
          new Worker('worker.js').onmessage = ({ data }) => log(name + data);
        new BroadcastChannel('c').onmessage = ({ data }) => log(data);
        setTimeout(() => new BroadcastChannel('c').postMessage(localStorage.n = Math.random()), 30);
        setTimeout(() => fetch('worker.js').then(() => log('fetched'), () => log('failed')), 60);
        requestAnimationFrame(() => document.body.append('text'));"""
    worker = "for (let i = 0; i < 3; i++) setTimeout(() => postMessage(Math.random()), i)"
    actions = "55ms kill network\n70ms kill gpu\n80ms tab 2\n90ms kill renderer\n100ms reload"

    def trace(seed: int) -> bytes:
        browsersim.write({"a.js": script, "b.js": script, "worker.js": worker})
        run = browsersim.run("a.js", "b.js", "--seed", str(seed), actions=actions, status={0, 3})
        return run.trace_path.read_bytes()

    for seed in range(5):
        assert trace(seed) == trace(seed)


@pytest.mark.parametrize(
    ("script", "culprit"),
    [
        ("\nsetInterval(function poll() {}, 100)", "setInterval 100 ms (poll page.js:2)"),
        (
            "requestAnimationFrame(function draw() { requestAnimationFrame(draw); })",
            "(draw page.js:1)",
        ),
        (
            """document.body.append('a');
            document.body.animate({opacity: 0}, {duration: 1e3, iterations: Infinity})""",
            "an animation",
        ),
    ],
    ids=["interval", "frames", "animation"],
)
def test_an_endless_page_is_stopped_and_told_why(
    browsersim: Browsersim, script: str, culprit: str
) -> None:
    browsersim.write({"page.js": script})
    options = ("--clock=virtual", "--set=endless.steps=2000")
    result = browsersim.command("run", "page.js", *options)
    assert result.returncode == 3
    assert "the page seems endless" in result.stderr
    assert "kept alive by" in result.stderr
    assert culprit in result.stderr
    assert browsersim.command("run", "page.js", *options, "--for=30s").returncode == 0


def test_an_hour_of_timers_is_not_endless(browsersim: Browsersim) -> None:
    script = (
        "let n = 0, id = setInterval(() => ++n == 36e3 && (clearInterval(id), console.log(n)), 100)"
    )
    browsersim.write({"page.js": script})
    result = browsersim.command("run", "page.js", "--clock=virtual")
    assert (result.returncode, result.stdout) == (0, "36000\n")
