"""500 kills and stops of random roles, on each clock, while four tabs are at work."""

import os
import random
from collections import Counter

import pytest

from background import is_running
from harness import Browsersim, Trace

RUNS = 5
FAULTS_IN_A_RUN = 100
MILLISECONDS_APART = 25
TABS = 4
ROLES = ("renderer", "network", "gpu", "plugin")

# Every tab has a plugin, and draws, loads, stores and broadcasts until a key is pressed.
PAGE = """<p id=p></p><embed type=application/x-browsersim-plugin src=plugin.js><script>
const name = location.pathname[1], channel = new BroadcastChannel('all');
console.log(name, 'started');
onkeydown = () => { localStorage.done = true; };
channel.onmessage = ({ data }) => { p.textContent = data; };
const load = () => fetch('data.txt', { cache: 'no-store' }).then((r) => r.text()).catch(load);
(async () => {
  for (let turn = 0; !localStorage.done; turn++) {
    channel.postMessage(localStorage[name] = await load() + turn);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  p.textContent = await load();
  if (name === '1') await new Promise(requestAnimationFrame);
  console.log(name, 'finished');
})();
</script>"""
PLUGIN = "draw(new Uint8ClampedArray(width * height * 4).fill(255))"


def chaos(seed: int) -> str:
    """The first tab's renderer is spared. Another that is hit is reloaded a moment later."""
    chance = random.Random(seed)
    lines = []
    for number in range(FAULTS_IN_A_RUN):
        time, fault = number * MILLISECONDS_APART, chance.choice(["kill", "stop"])
        role = chance.choice(ROLES)
        if role == "renderer":
            later = time + chance.randrange(MILLISECONDS_APART)
            tab = chance.randint(2, TABS)
            lines += [f"{time}ms {fault} renderer {tab}", f"{later}ms tab {tab}"]
            lines += [f"{later}ms reload", f"{later}ms tab {chance.randint(1, TABS)}"]
        elif role == "plugin":
            lines.append(f"{time}ms {fault} plugin {chance.randint(1, TABS)}")
        else:
            lines.append(f"{time}ms {fault} {role}")
    end = FAULTS_IN_A_RUN * MILLISECONDS_APART
    return "\n".join([*lines, f"{end}ms tab 1", f"{end}ms key q"])


def renderers_aimed_at(trace: Trace) -> set[int]:
    pid_of_tab: dict[int, int] = {}
    victims = set()
    marks = trace.marks("NAVIGATION_START") + trace.marks("ACTION")
    for mark in sorted(marks, key=lambda mark: mark["ts"]):
        if mark["name"] == "NAVIGATION_START":
            pid_of_tab[mark["args"]["count"]] = int(mark["args"]["name"])
        elif "renderer" in mark["args"]["detail"]:
            victims.add(pid_of_tab[int(mark["args"]["detail"][-1])])
    return victims


@pytest.mark.parametrize("clock", ["real", "virtual"])
@pytest.mark.parametrize("seed", range(1, RUNS + 1))
def test_only_the_victims_suffer(
    browsersim: Browsersim, monkeypatch: pytest.MonkeyPatch, clock: str, seed: int
) -> None:
    pages = [f"{tab}.html" for tab in range(1, TABS + 1)]
    browsersim.write({**dict.fromkeys(pages, PAGE), "data.txt": "turn ", "plugin.js": PLUGIN})
    monkeypatch.setenv("TMPDIR", str(browsersim.folder))
    settings = ["process.deadline=10ms", "process.crash_limit=1000", "background.timer_period=0s"]
    options = [word for setting in settings for word in ("--set", setting)]
    options += ["--seed", str(seed), "--profile", "profile"]
    run = browsersim.run(*pages, *options, actions=chaos(seed), clock=clock, status=3)

    # It ended by itself, and with every tab at work.
    assert run.trace.marks("RUN_END")[0]["args"]["detail"] == "the page is quiet"
    assert run.lines.count("1 started") == 1
    assert {f"{tab} finished" for tab in range(1, TABS + 1)} <= set(run.lines)

    gone = [mark["args"] for mark in run.trace.marks("PROCESS_GONE")]
    assert {each["name"] for each in gone} >= {"renderer", "network", "gpu"}
    lost_renderers = {each["id"] for each in gone if each["name"] == "renderer"}
    assert lost_renderers == renderers_aimed_at(run.trace)

    # Whatever a page said before it was killed is still in the trace.
    recorded = Counter(mark["args"]["detail"] for mark in run.trace.marks("CONSOLE"))
    assert recorded >= Counter(run.lines)

    if clock == "real":
        assert not any(map(is_running, {*run.trace.processes, *(each["id"] for each in gone)}))
    files = {*pages, "data.txt", "plugin.js", "test.actions", "trace-1.json", "profile"}
    assert set(os.listdir(browsersim.folder)) == files
    assert os.listdir(browsersim.folder / "profile") == ["storage.sqlite"]
