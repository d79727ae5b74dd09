"""docker-compose.yml, for real. It is one test, since the stack takes a while to build."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from background import eventually, finish, next_line, started
from harness import Browsersim, Json, Trace
from serving import Server, console_of, program
from stack import Stack, output_of, stack_up, works
from test_conformance import CASES, find_cases

ROLES = ["renderer", "network", "gpu", "plugin"]

# It logs the time whenever the network, the GPU and a plugin have all answered.
HEARTBEAT = """<embed id=p type=application/x-browsersim-plugin src=plugin.js><script>
  p.oncrash = () => { p.src = p.src; };
  setInterval(async () => {
    const start = Date.now();
    try {
      await fetch('plugin.js', {cache: 'no-store'});
      await new Promise(requestAnimationFrame);
      p.call();
      console.log(start);
    } catch {}
  }, 100);
</script>"""


def browsersim_in(stack: Stack, *arguments: str, folder: str = "") -> list[str]:
    return stack.inside("browser", "browsersim", *arguments, folder=f"/pages/{folder}")


def check_the_example(stack: Stack, browsersim: Browsersim) -> None:
    run = ("run", "--rm", "browser", "run", "examples/hello.html")
    options = ("--actions=examples/hello.actions", "--trace=t.json", "--screenshot=s.png")
    output = stack.compose(*run, *options)
    assert "fetch: from the network process\n" in output
    assert "frame: " in output
    browsersim.check(stack.pages / "t.json")
    assert {"browser", "renderer", "network", "gpu"} <= {
        *Trace(stack.pages / "t.json").processes.values()
    }
    assert (stack.pages / "s.png").read_bytes().startswith(b"\x89PNG")
    assert (stack.pages / "s.png").stat().st_uid == stack.user


def check_conformance(stack: Stack) -> None:
    shutil.copytree(CASES / "microtasks", stack.pages / "cases")
    cases = find_cases(stack.pages / "cases")[:10]
    assert cases
    for case in cases:
        command = browsersim_in(stack, "run", case.page.name, *case.options, folder="cases")
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.stdout == case.expected, result.stderr


def check_the_viewer(stack: Stack) -> None:
    log = ("logs", "--follow", *stack.containers("browser"))
    with started(*log, cwd=stack.pages, program=Path("docker")) as printed:
        server = Server(printed, next_line(printed).split()[-1], "")
    assert server.origin == f"http://localhost:{stack.port}"
    typed = program({"main.js": "console.log('typed in')"})
    assert console_of(server.get("/api/run", typed)) == ["typed in"]

    with server.open("/api/live", typed) as session:
        news = map(json.loads, session)

        def await_gpu(wanted: Callable[[Json], bool]) -> Json:
            processes = (process for line in news for process in line.get("processes", []))
            return next(each for each in processes if each["role"] == "gpu" and wanted(each))

        assert any("png" in line for line in news)
        first = await_gpu(lambda gpu: not gpu["stopped"])
        output_of("docker", "pause", *stack.containers("gpu"))
        await_gpu(lambda gpu: gpu["stopped"])
        await_gpu(lambda gpu: gpu["pid"] != first["pid"])
        output_of("docker", "unpause", *stack.containers("gpu"))
        assert any("png" in line for line in news)


def check_isolation(stack: Stack) -> None:
    assert "fetch: " in output_of(*browsersim_in(stack, "run", "http://site/hello.html"))
    (site,) = stack.inspect("site")["NetworkSettings"]["Networks"].values()
    connect = ("timeout", "1", "bash", "-c", f": </dev/tcp/{site['IPAddress']}/80")
    reaches = [name for name in ("browser", *ROLES) if works(*stack.inside(name, *connect))]
    assert reaches == ["network"]
    assert not works(*stack.inside("renderer", "ls", "/pages"))

    (stack.pages / "wrong").write_text("0" * 64)
    command = browsersim_in(stack, "run", "examples/hello.html", "--token-file=wrong")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, "the token is wrong" in result.stderr) == (3, True)

    for service in ("browser", "site", *ROLES):
        status = output_of(*stack.inside(service, "cat", "/proc/1/status"))
        assert f"Uid:\t{stack.user}\t" in status
        assert "CapBnd:\t0000000000000000" in status
        host = stack.inspect(service)["HostConfig"]
        assert host["ReadonlyRootfs"]
        published = [port["HostIp"] for ports in host["PortBindings"].values() for port in ports]
        assert published == (["127.0.0.1"] if service == "browser" else [])


@contextmanager
def beating(stack: Stack, *options: str) -> Iterator["subprocess.Popen[str]"]:
    (stack.pages / "beat.html").write_text(HEARTBEAT)
    (stack.pages / "plugin.js").write_text("oncall = () => {}")
    limits = ("--for=120s", "--set=process.deadline=300ms", "--set=process.crash_limit=100")
    docker, *command = browsersim_in(stack, "run", "beat.html", *limits, *options)
    with started(*command, cwd=stack.pages, program=Path(docker)) as run:
        await_beat(run)
        yield run


def await_beat(run: "subprocess.Popen[str]") -> None:
    now = time.time() * 1000
    while int(next_line(run)) < now:
        pass


def await_notice(run: "subprocess.Popen[str]", text: str) -> None:
    assert run.stderr
    assert any(text in line for line in run.stderr), f"the run never said: {text}"


def check_healing(stack: Stack, browsersim: Browsersim) -> None:
    def docker(*arguments: str) -> Callable[[str], str]:
        return lambda role: output_of("docker", *arguments, *stack.containers(role))

    network = f"{stack.name}_roles"
    faults = [
        *((role, docker("kill"), docker("start")) for role in ("gpu", "network", "plugin")),
        ("network", docker("pause"), docker("unpause")),
        (
            "gpu",
            docker("network", "disconnect", network),
            docker("network", "connect", "--alias=gpu", network),
        ),
    ]
    with beating(stack, "--trace=faults.json") as run:
        for role, strike, mend in faults:
            strike(role)
            await_notice(run, f"the {role} process was")
            mend(role)
            await_beat(run)
        docker("kill")("renderer")
        status, errors = finish(run)
    assert (status, "the renderer process was lost" in errors) == (3, True), errors
    browsersim.check(stack.pages / "faults.json")
    assert Trace(stack.pages / "faults.json").work("task", "renderer main")


def check_scaling(stack: Stack) -> None:
    """This also brings back the renderer that was killed."""
    stack.compose("up", "--detach", "--scale=renderer=3", "renderer")
    renderers = stack.containers("renderer")

    def all_say(*command: str, text: str) -> bool:
        return all(text in output_of("docker", *command, each) for each in renderers)

    listens = ("bash", "-c", ": </dev/tcp/127.0.0.1/7000")
    assert eventually(lambda: all(works("docker", "exec", each, *listens) for each in renderers))
    (stack.pages / "tab.js").write_text("")
    with beating(stack, "tab.js", "tab.js", "--set=process.spare=false"):
        assert len(renderers) == 3
        assert eventually(lambda: all_say("top", text="--broker"))


def test_the_stack(browsersim: Browsersim) -> None:
    with stack_up(browsersim.folder) as stack:
        check_the_example(stack, browsersim)
        check_conformance(stack)
        check_the_viewer(stack)
        check_isolation(stack)
        check_healing(stack, browsersim)
        check_scaling(stack)

        def states() -> list[str]:
            form = "--format={{.State.Health.Status}} {{.State.ExitCode}}"
            return output_of("docker", "inspect", form, *stack.containers()).splitlines()

        assert eventually(lambda: set(states()) == {"healthy 0"}), states()
        # One that had to be killed after the grace period would show 137.
        stack.compose("stop")
        assert {state.split()[1] for state in states()} == {"0"}
