"""--replay repeats a recorded run, whichever clock it was on."""

import json
from pathlib import Path

import pytest

from harness import Argument, Browsersim, Run
from http_server import serve
from test_conformance import CASES
from test_explore import RACES, race_options

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])

CHANCE = """<button id=b>b</button><input id=i><div style="height: 3000px"></div><script>
const log = (...words) => console.log(...words, performance.now(), Date.now(), Math.random());
log('start', performance.timeOrigin, crypto.randomUUID());
let spins = 0;
for (const end = performance.now() + 5; performance.now() < end; ) spins++;
log('spins', spins);
for (const type of ['click', 'mousemove', 'keydown', 'wheel', 'scroll'])
  addEventListener(type, (event) => log(type, event.timeStamp, scrollY));
let frames = 5;
requestAnimationFrame(function frame(time) {
  log('frame', time);
  if (frames--) requestAnimationFrame(frame);
});
requestIdleCallback((deadline) => log('idle', deadline.timeRemaining()));
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) log(entry.name, entry.startTime, entry.duration);
}).observe({ entryTypes: ['paint', 'resource'] });
const answers = [];
for (const name of ['a', 'b']) {
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => log(name, data);
  worker.postMessage(name);
  fetch('data.txt').then((response) => response.text()).then(log);
}
const id = setInterval(log, 7, 'tick');
setTimeout(clearInterval, 80, id);
</script>"""
WORKER = """onmessage = () => {
  for (let i = 0; i < 3; i++) setTimeout(() => postMessage(Math.random() + performance.now()), i);
}"""
ACTIONS = "20ms click #b\n30ms type #i hello\n45ms wheel 100\n46ms wheel 50\n60ms dblclick #b"


def tasks(run: Run) -> list[str]:
    return [task["name"] for task in run.trace.work("task", "renderer main")]


def replay(
    browsersim: Browsersim, recorded: Run, *arguments: Argument, cwd: Path | None = None
) -> Run:
    trace = recorded.trace_path.with_suffix(".replayed.json")
    options: list[Argument] = ["--replay", recorded.trace_path, "--trace", trace]
    result = browsersim.command("run", *arguments, *options, cwd=cwd)
    assert (result.returncode, result.stdout) == (recorded.status, recorded.stdout), result.stderr
    browsersim.check(trace)
    return Run(result.returncode, result.stdout, result.stderr, trace)


@pytest.mark.parametrize("page", RACES, ids=lambda page: page.stem)
def test_a_real_run_of_a_race(browsersim: Browsersim, page: Path) -> None:
    options = race_options(page)
    recorded = browsersim.run(page.name, *options, clock="real", cwd=page.parent)
    replayed = replay(browsersim, recorded, page.name, *options, cwd=page.parent)
    assert tasks(replayed) == tasks(recorded)


@both_clocks
def test_all_that_a_page_learns_by_chance(browsersim: Browsersim, clock: str) -> None:
    browsersim.write({"worker.js": WORKER, "data.txt": "first"})
    seed = ["--seed", "4"] if clock == "virtual" else []
    recorded = browsersim.run_html(CHANCE, *seed, clock=clock, actions=ACTIONS)
    assert {"click", "scroll", "idle", "a", "first"} <= {line.split()[0] for line in recorded.lines}
    browsersim.write({"data.txt": "second"})
    replayed = replay(browsersim, recorded, "page.html")
    assert tasks(replayed) == tasks(recorded)
    replay(browsersim, replayed)


@pytest.mark.parametrize(
    "case",
    [
        "messaging/workers-talk-through-ports.js",
        "messaging/broadcast-reaches-every-other-channel.js",
        "messaging/terminate-drops-queued-messages.js",
        "network/xhr-fires-its-events-in-order.js",
    ],
)
def test_threads_that_share_ports_and_requests(browsersim: Browsersim, case: str) -> None:
    for _ in range(3):
        replay(browsersim, browsersim.run(CASES / case, clock="real"))


def test_tabs_and_a_crash(browsersim: Browsersim) -> None:
    script = """const channel = new BroadcastChannel('c');
        channel.onmessage = ({ data }) => console.log(data, localStorage.n, performance.now());"""
    sender = "setTimeout(() => channel.postMessage(localStorage.n = Math.random()), 300)"
    browsersim.write({"a.js": script + sender, "b.js": script})
    recorded = browsersim.run("a.js", "b.js", clock="real", actions="1s kill renderer", status=3)
    assert len(recorded.lines) == 1
    replay(browsersim, recorded, "a.js", "b.js")


def test_it_needs_no_network(browsersim: Browsersim) -> None:
    script = """for (const delay of [30, 0, 10])
        fetch(`ORIGIN/bytes?size=300000&delay=${delay}&header=Access-Control-Allow-Origin:*`)
          .then((response) => response.text()).then((text) => console.log(delay, text.length));"""
    with serve() as server:
        recorded = browsersim.run_script(script.replace("ORIGIN", server.origin), clock="real")
        assert len(recorded.lines) == len(server.log) == 3
        replay(browsersim, recorded, "page.js")
        assert len(server.log) == 3


def test_node_reads_its_files_from_the_trace(browsersim: Browsersim) -> None:
    browsersim.write({"data.txt": "first"})
    script = """const fs = require('fs');
        fs.readFile('data.txt', 'utf8', (error, text) => console.log(text, Math.random()));
        setTimeout(() => console.log(fs.readFileSync('data.txt', 'utf8'), process.hrtime()), 1)"""
    recorded = browsersim.run_script(script, "--loop", "node", clock="real")
    (browsersim.folder / "data.txt").unlink()
    replay(browsersim, recorded, "page.js")


@both_clocks
def test_a_run_that_was_cut_off(browsersim: Browsersim, clock: str) -> None:
    script = "setInterval(() => console.log(performance.now()), 1)"
    recorded = browsersim.run_script(script, "--for", "300ms", clock=clock)
    replay(browsersim, recorded)


@pytest.mark.parametrize("loop", ["browser", "node"])
def test_a_changed_page_is_told_where(browsersim: Browsersim, loop: str) -> None:
    script = "console.log(1);\nsetTimeout(() => console.log(2), 5);\n"
    recorded = browsersim.run_script(script, "--loop", loop)
    browsersim.write({"page.js": script.replace("5", "6")})
    result = browsersim.command("run", "page.js", "--replay", recorded.trace_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "page.js:2\n  was: " in result.stderr
    assert "console.log(2), 6);" in result.stderr
    replay(browsersim, recorded)


def test_a_replay_that_goes_its_own_way_says_where(browsersim: Browsersim) -> None:
    recorded = browsersim.run_script("console.log('same'); console.log('written')")
    trace = json.loads(recorded.trace_path.read_text())
    for event in trace["traceEvents"]:
        if event.get("args", {}).get("detail") == "written":
            event["args"]["detail"] = "forged"
    browsersim.write({"forged.json": json.dumps(trace)})
    result = browsersim.command("run", "--replay", "forged.json")
    assert result.returncode == 2
    assert 'printed "forged", and in the replay it printed "written"' in result.stderr


def test_bad_input(browsersim: Browsersim) -> None:
    trace = browsersim.run_script("", "--set", "network.rtt=5ms").trace_path
    damaged = trace.read_text().replace('"replay":"', '"replay":"AAAA')
    browsersim.write({"other.js": "", "damaged.json": damaged})
    for arguments, complaint in [
        (["--replay", "missing.json"], "cannot read missing.json"),
        (["--replay", "page.js"], "not JSON"),
        (["--replay", "damaged.json"], "missing or damaged"),
        (["--replay", trace.name, "other.js"], "not of other.js"),
        (["--replay", trace.name, "--seed", "3"], "not recorded with --seed 3"),
        (["--replay", trace.name, "--set", "network.rtt=6ms"], "not recorded with --set"),
        (["--replay", trace.name, "--trace", trace.name], "would overwrite"),
    ]:
        result = browsersim.command("run", *arguments)
        assert result.returncode == 2
        assert complaint in result.stderr
    same = browsersim.command("run", "--replay", trace, "--seed=0", "--set=network.rtt=5ms")
    assert same.returncode == 0
