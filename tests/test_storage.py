"""localStorage between tabs and between runs. conformance/storage has the API on one tab."""

import random
import signal
import sqlite3
from contextlib import closing

import pytest

from background import finish, next_line, started
from harness import Browsersim

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])

LISTEN = """addEventListener('storage', (e) => console.log(JSON.stringify(
  [e.key, e.oldValue, e.newValue, e.url, e.storageArea === localStorage, localStorage.a])));"""
COUNT = "console.log(localStorage.runs = Number(localStorage.runs ?? 0) + 1, sessionStorage.length)"


@pytest.mark.parametrize("model", ["per-tab", "shared"])
def test_other_tabs_of_the_origin_hear_of_each_change(browsersim: Browsersim, model: str) -> None:
    write = """setTimeout(() => {
      localStorage.a = 1; localStorage.a = 1; localStorage.a = 2; sessionStorage.s = 1;
      localStorage.removeItem('nothing'); delete localStorage.a;
      localStorage.b = ''; localStorage.clear(); localStorage.clear();
    }, 100);"""
    browsersim.write(
        {"a.js": LISTEN + write, "b.js": LISTEN + "localStorage.length", "other/c.js": LISTEN}
    )
    run = browsersim.run("a.js", "b.js", "other/c.js", "--set", f"process.model={model}")
    url = '"http://localhost/a.js.html",true'
    assert run.lines == [
        f'["a",null,"1",{url},"1"]',
        f'["a","1","2",{url},"2"]',
        f'["a","2",null,{url},null]',
        f'["b",null,"",{url},null]',
        f"[null,null,null,{url},null]",
    ]


def test_session_storage_belongs_to_its_tab_and_outlives_a_crash(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": "console.log(sessionStorage.n = Number(sessionStorage.n ?? 0) + 1)"})
    run = browsersim.run("a.js", "a.js", actions="1s kill renderer\n2s reload", status=3)
    assert run.lines == ["1", "1", "2"]


@pytest.mark.parametrize("seed", range(1, 5))
def test_tabs_that_race_end_with_the_same_items(browsersim: Browsersim, seed: int) -> None:
    script = """(async () => {
      for (let i = 0; i < 300; i++) {
        const key = Math.floor(Math.random() * 6), what = Math.random();
        if (what < 0.02) localStorage.clear();
        else if (what < 0.2) localStorage.removeItem(key);
        else try { localStorage.setItem(key, 'x'.repeat(Math.random() * 40)); } catch {}
        await new Promise((resolve) => scheduler.postTask(resolve));
      }
      setTimeout(() => console.log(JSON.stringify(Object.entries(localStorage).sort())), 3000);
    })()"""
    browsersim.write({"a.js": script})
    settings = ("--set", "ipc.latency=100us", "--set", "storage.quota=200B")
    run = browsersim.run("a.js", "a.js", "a.js", "--seed", str(seed), *settings)
    assert len(run.lines) == 3
    assert len(set(run.lines)) == 1


def test_only_the_first_use_waits_for_the_browser_process(browsersim: Browsersim) -> None:
    script = """for (let i = 0; i < 2; i++) {
      const start = performance.now();
      localStorage.a = i;
      console.log(Math.round((performance.now() - start) / 10) * 10);
    }"""
    run = browsersim.run_script(script, "--set", "ipc.latency=20ms")
    assert run.lines == ["40", "0"]
    assert run.trace.work("thread", "browser storage")


def test_a_profile_keeps_local_storage_only(browsersim: Browsersim) -> None:
    script = COUNT + "; sessionStorage.s = 1"
    lines = [
        browsersim.run_script(script, "--profile", "p", clock=clock).lines
        for clock in ("real", "virtual", "real")
    ]
    assert lines == [["1 0"], ["2 0"], ["3 0"]]
    assert browsersim.run_script(script).lines == ["1 0"]
    assert [path.name for path in (browsersim.folder / "p").iterdir()] == ["storage.sqlite"]


def test_a_profile_keeps_any_string_and_each_kind_of_change(browsersim: Browsersim) -> None:
    show = "console.log(JSON.stringify(Object.entries(localStorage).sort()));"
    steps = [
        r"""localStorage[''] = ''; localStorage["'; --"] = '\0\ud800'; localStorage.c = 1""",
        "delete localStorage.c",
        "localStorage.clear(); localStorage.d = 2",
        "",
    ]
    lines = [browsersim.run_script(show + step, "--profile", "p").lines[0] for step in steps]
    kept = r"""["'; --","\u0000\ud800"],["",""]"""
    assert lines == ["[]", f'[{kept},["c","1"]]', f"[{kept}]", '[["d","2"]]']


@both_clocks
def test_ctrl_c_in_the_middle_of_a_task_loses_no_write(browsersim: Browsersim, clock: str) -> None:
    browsersim.write({"a.js": "localStorage.runs = 7; console.log('written'); for (;;);"})
    with started("run", "a.js", "--profile", "p", "--clock", clock, cwd=browsersim.folder) as run:
        assert next_line(run) == "written"
        run.send_signal(signal.SIGINT)
        assert finish(run)[0] == 0
    assert browsersim.run_script(COUNT, "--profile", "p").lines == ["8 0"]


def test_a_kill_at_any_moment_leaves_a_profile_that_opens(browsersim: Browsersim) -> None:
    # Whatever was saved is the state after one of the writes: `b` is `a`, or one behind.
    write = """let n = Number(localStorage.a ?? 0);
    localStorage.b = n;
    setInterval(() => {
      localStorage.a = ++n;
      localStorage.padding = String(n).padEnd(100000);
      localStorage.b = n;
      console.log(n);
    }, 4);"""
    browsersim.write({"write.js": write})
    read = "console.log(Number(localStorage.a ?? 0) - Number(localStorage.b ?? 0))"
    for lines in random.Random(1).sample(range(1, 60), 6):
        with started("run", "write.js", "--profile", "p", cwd=browsersim.folder) as run:
            for _ in range(lines):
                assert next_line(run)
        assert browsersim.run_script(read, "--profile", "p").lines in (["0"], ["1"])


def test_a_profile_that_cannot_be_used_is_refused_and_left_alone(browsersim: Browsersim) -> None:
    def complaint(folder: str) -> str:
        result = browsersim.command("run", "page.js", "--profile", folder)
        assert (result.returncode, result.stdout) == (2, "")
        return result.stderr

    browsersim.run_script(COUNT, "--profile", "p")
    with started("run", "page.js", "--profile", "p", "--keep-open", cwd=browsersim.folder) as run:
        assert next_line(run) == "2 0"
        assert "another run is using it" in complaint("p")
    with closing(sqlite3.connect(browsersim.folder / "p/storage.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "its format is version 2" in complaint("p")
    browsersim.write({"text/storage.sqlite": "my notes " * 100})
    assert "not a database" in complaint("text")
    assert (browsersim.folder / "text/storage.sqlite").read_text() == "my notes " * 100
    assert "cannot open the profile" in complaint("page.js")
