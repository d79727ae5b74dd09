"""What goes on when a process is killed or stopped, or a page hangs or eats all the memory."""

import os
import signal

import pytest

from background import finish, is_running, next_line, printed_pids, started
from harness import Browsersim

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])
both_faults = pytest.mark.parametrize("fault", ["kill", "stop"])

SOON = ("--set", "process.deadline=100ms")
# Lives until the user presses a key in it.
WITNESS = """const timer = setInterval(() => {}, 1e6);
onkeydown = () => { clearInterval(timer); console.log('alive'); }"""


@both_clocks
@both_faults
def test_a_dead_renderer_is_one_crashed_tab_until_reload(
    browsersim: Browsersim, clock: str, fault: str
) -> None:
    browsersim.write({"a.js": WITNESS, "b.js": "console.log(document.visibilityState)"})
    actions = f"0s {fault} renderer 2\n300ms key a\n300ms tab 2\n300ms reload"
    run = browsersim.run("a.js", "b.js", *SOON, actions=actions, clock=clock, status=3)
    assert [line for line in run.lines if line != "hidden"] in (
        ["alive", "visible"],
        ["visible", "alive"],
    )
    assert run.stderr.count("crashed: the renderer process") == 1
    assert "tab 2 crashed" in run.stderr


@both_faults
def test_a_fault_just_after_a_page_has_unloaded_spares_the_next_page(
    browsersim: Browsersim, fault: str
) -> None:
    # The page's last message is on its way from 110 ms to 120 ms.
    actions = f"100ms reload\n115ms {fault} renderer"
    run = browsersim.run_script("console.log('a')", "--set", "ipc.latency=10ms", actions=actions)
    assert run.lines == ["a", "a"]
    assert len(run.trace.marks("PROCESS_GONE")) == 1


def test_tabs_that_share_a_renderer_crash_together(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": WITNESS})
    options = ("--set", "process.model=shared")
    run = browsersim.run("a.js", "a.js", *options, actions="1s kill renderer", status=3)
    assert "tab 1 crashed" in run.stderr
    assert "tab 2 crashed" in run.stderr


def test_a_crashed_tab_has_a_picture_of_its_own(browsersim: Browsersim) -> None:
    def screen(actions: str, status: int) -> bytes:
        browsersim.run_html(
            "<h1>Page</h1>", "--screenshot", "s.png", actions=actions, status=status
        )
        return (browsersim.folder / "s.png").read_bytes()

    page = screen("", 0)
    assert screen("1s kill renderer", 3) != page
    assert screen("1s kill renderer\n2s reload", 3) == page
    assert screen("1s kill gpu", 0) == page


@both_clocks
@both_faults
def test_a_dead_network_process_fails_what_is_in_flight_and_comes_back(
    browsersim: Browsersim, clock: str, fault: str
) -> None:
    browsersim.write(
        {"data.txt": "back", "routes.toml": '[[route]]\npath = "/slow"\ndelay = "1h"\nstatus = 200'}
    )
    script = """fetch('/slow').catch(async (error) => {
      console.log(error.name);
      console.log(await (await fetch('data.txt')).text());
    })"""
    options = ("--routes", "routes.toml", *SOON)
    run = browsersim.run_script(script, *options, actions=f"100ms {fault} network", clock=clock)
    assert run.lines == ["TypeError", "back"]
    assert "the network process" in run.stderr


def test_a_page_whose_load_the_network_process_took_with_it_is_loaded_again(
    browsersim: Browsersim,
) -> None:
    page = "<script>console.log('loaded')</script>"
    run = browsersim.run_html(page, "--set", "network.rtt=100ms", actions="nav+50ms kill network")
    assert run.lines == ["loaded"]


@both_clocks
@both_faults
def test_frames_resume_after_the_gpu_process_dies(
    browsersim: Browsersim, clock: str, fault: str
) -> None:
    script = """onkeydown = async () => {
      for (let i = 0; i < 5; i++) {
        document.body.textContent = i;
        await new Promise(requestAnimationFrame);
      }
      console.log('drawn');
    }"""
    run = browsersim.run_script(script, *SOON, actions=f"0s {fault} gpu\n0s key a", clock=clock)
    assert run.lines == ["drawn"]
    (gone,) = run.trace.marks("PROCESS_GONE")
    assert run.trace.marks("FRAME_PRESENTED")[-1]["pid"] != gone["args"]["id"]


@pytest.mark.parametrize("role", ["network", "gpu"])
def test_a_role_that_keeps_crashing_is_given_up_on(browsersim: Browsersim, role: str) -> None:
    def kills(seconds_apart: int) -> str:
        return "\n".join(f"{i * seconds_apart}s kill {role}" for i in range(1, 9))

    assert len(browsersim.run_script("", actions=kills(3)).trace.marks("PROCESS_GONE")) == 8
    run = browsersim.run_script("", actions=kills(1), status=3)
    assert "giving up on it after 6 crashes within 10s" in run.stderr


@both_clocks
def test_a_hung_page_is_reported_with_its_stack_while_other_tabs_go_on(
    browsersim: Browsersim, clock: str
) -> None:
    browsersim.write(
        {
            "a.js": "function spin() { for (;;) performance.now(); } onkeydown = spin;",
            "b.js": "setTimeout(() => console.log('alive'), 1500)",
        }
    )
    options = ("--set", "hang.timeout=1s", "--set", "background.timer_period=0s")
    run = browsersim.run("a.js", "b.js", *options, actions="0s key a", clock=clock, status=3)
    assert run.lines == ["alive"]
    assert "tab 1: the page hung and is unresponsive" in run.stderr
    assert "at spin (http://localhost/a.js:1" in run.stderr


def test_with_keep_open_a_hung_page_may_recover_or_be_reloaded(browsersim: Browsersim) -> None:
    script = """console.log('loaded');
    onkeydown = ({ key }) => {
      const end = performance.now() + key * 200;
      while (performance.now() < end);
    }"""
    options = ("--keep-open", "--for", "1500ms", "--set", "hang.timeout=100ms")
    run = browsersim.run_script(
        script, *options, actions="0s key 1\n500ms key 9\n1s reload", status=3
    )
    assert run.lines == ["loaded", "loaded"]
    assert run.stderr.count("unresponsive") == 2
    assert run.stderr.count("responds again") == 1


@both_clocks
@pytest.mark.parametrize("item", ["new Uint8Array(1 << 20).fill(1)", "new Array(1e5).fill(1.5)"])
def test_past_the_memory_limit_only_that_tab_crashes(
    browsersim: Browsersim, clock: str, item: str
) -> None:
    browsersim.write(
        {
            "a.js": f"const kept = []; for (let i = 0; i < 1000; i++) kept.push({item});",
            "b.js": f"for (let i = 0; i < 300; i++) globalThis.last = {item}; console.log('alive')",
        }
    )
    limit = ("--set", "renderer.memory_limit=200MiB")
    run = browsersim.run("a.js", "b.js", *limit, clock=clock, status=3)
    assert run.lines == ["alive"]
    assert "tab 1 crashed: the renderer process passed renderer.memory_limit" in run.stderr


@pytest.mark.parametrize("role", ["renderer", "network", "gpu"])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_a_signal_from_another_terminal_is_a_fault_like_any_other(
    browsersim: Browsersim, role: str, how: int
) -> None:
    browsersim.write({"page.js": "console.log('started')"})
    options = ("--keep-open", "--set", "process.spare=false", *SOON)
    with started("run", "page.js", *options, cwd=browsersim.folder) as run:
        victim = printed_pids(run)[role]
        assert next_line(run) == "started"
        os.kill(victim, how)
        notice = next_line(run, "stderr")
        assert f"the {role} process was {'ended by' if how == signal.SIGKILL else 'stop'}" in notice
        if role != "renderer":
            assert is_running(printed_pids(run)[role])
        run.send_signal(signal.SIGINT)
        assert finish(run)[0] == (3 if role == "renderer" else 0)
    assert not is_running(victim)


def test_a_process_that_goes_on_in_time_is_left_alone(browsersim: Browsersim) -> None:
    browsersim.write({"page.js": "console.log('started'); setTimeout(() => {}, 300)"})
    options = ("--keep-open", "--for", "1500ms", "--set", "process.deadline=1s")
    with started("run", "page.js", *options, cwd=browsersim.folder) as run:
        gpu = printed_pids(run)["gpu"]
        assert next_line(run) == "started"
        os.kill(gpu, signal.SIGSTOP)
        os.kill(gpu, signal.SIGCONT)
        status, errors = finish(run)
    assert (status, "stopped" in errors) == (0, False), errors
