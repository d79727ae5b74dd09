"""Loading from end to end: local files, routes, shaping, and real servers on loopback."""

import json
import os
import socket
from collections.abc import Iterator

import pytest

from harness import ROOT, Browsersim, Json
from http_server import PAGES, Server, serve

CLOCKS = ["virtual", "real"]

TIMED = """
const timed = async (url) => {
  const start = performance.now();
  await (await fetch(url)).arrayBuffer();
  return Math.round(performance.now() - start);
};
"""


@pytest.fixture
def server() -> Iterator[Server]:
    with serve() as running:
        yield running


def open_to_all(server: Server, path: str) -> str:
    return json.dumps(f"{server.origin}{path}&header=Access-Control-Allow-Origin:*")


def request_phases(events: list[Json], url_end: str) -> dict[str, int]:
    """How many milliseconds each phase of one request took."""
    spans = [event for event in events if event["cat"] == "request"]
    request = next(span["id"] for span in spans if span["name"].endswith(url_end))
    times = {(span["name"], span["ph"]): span["ts"] for span in spans if span["id"] == request}
    return {
        name: round((end - times[name, "b"]) / 1000)
        for (name, edge), end in times.items()
        if edge == "e" and not name.endswith(url_end)
    }


@pytest.mark.parametrize("clock", CLOCKS)
def test_real_servers_give_chromiums_answers(
    browsersim: Browsersim, server: Server, clock: str
) -> None:
    with serve() as other, serve() as third:
        page = f"{server.origin}/http.html?origin={other.origin}&origin={third.origin}"
        run = browsersim.run(page, clock=clock)
    assert run.stdout == (PAGES / "http.expected").read_text()
    assert "blocked by CORS: the response has no Access-Control-Allow-Origin header" in run.stderr


def test_local_files_come_only_from_under_the_root(browsersim: Browsersim) -> None:
    paths = ["a b%25é.txt?q", "dir/", "dir", "in.json", "out.txt", "..%2Fsite-b/x", "a%00", "pipe"]
    browsersim.write(
        {
            "site/a b%é.txt": "odd",
            "site/dir/index.html": "index",
            "site-b/x": "private",
            "site/page.mjs": f"""
                for (const path of {json.dumps(paths)}) {{
                  const r = await fetch(path);
                  const type = r.headers.get('content-type').split(';')[0];
                  console.log(r.status, r.redirected, type, await r.text());
                }}""",
        }
    )
    site = browsersim.folder / "site"
    (site / "in.json").symlink_to("dir/index.html")
    (site / "out.txt").symlink_to("../site-b/x")
    os.mkfifo(site / "pipe")
    assert browsersim.run("site/page.mjs").lines == [
        "200 false text/plain odd",
        "200 false text/html index",
        "200 true text/html index",
        "200 false application/json index",
        *["404 false text/plain Not Found"] * 4,
    ]


def test_a_local_page_may_declare_its_own_encoding(browsersim: Browsersim) -> None:
    browsersim.write(
        {"a.html": "<meta charset=gbk><script>console.log('中文')</script>".encode("gbk")}
    )
    assert browsersim.run("a.html").lines == ["中文"]


def test_the_trace_shows_where_each_request_spent_its_time(browsersim: Browsersim) -> None:
    browsersim.write({"a": "x" * 1460})
    run = browsersim.run_script(
        "for (let i = 0; i < 3; i++) fetch(`a?${i}`).then((response) => response.text());",
        *("--set", "network.rtt=100ms", "--set", "network.download=146000B"),
        *("--set", "network.connections_per_host=2"),
    )
    assert {n: request_phases(run.trace.events, f"/a?{n}") for n in range(3)} == {
        0: {"waiting": 100, "receiving": 10},
        1: {"connecting": 100, "waiting": 100, "receiving": 10},
        2: {"queueing": 110, "waiting": 100, "receiving": 10},
    }


def test_a_warm_cache_spares_the_round_trips(browsersim: Browsersim) -> None:
    browsersim.write({"a": "x" * 10_000})
    script = TIMED + "(async () => console.log(await timed('a'), await timed('a')))();"
    slow = ("--set", "network.rtt=100ms", "--set", "network.download=100000B")
    times = {
        cache: browsersim.run_script(script, *slow, "--set", f"network.cache={cache}").stdout
        for cache in ("off", "cold", "warm")
    }
    assert times == {"off": "200 200\n", "cold": "200 100\n", "warm": "0 0\n"}


def test_routes_stand_in_for_a_back_end(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "api/user.json": '{"name": "Ada"}',
            "api/routes.toml": """
                [[route]]
                url = "https://api.test/users/*"
                file = "user.json"
                delay = "300ms"
                [[route]]
                path = "/words"
                chunks = ["one", "two"]
                chunk_delay = "1s"
                fail = "reset"
                """,
            "page.mjs": """
                const start = performance.now();
                const log = (text) =>
                  console.log(Math.round((performance.now() - start) / 10), text);
                const user = await fetch('https://api.test/users/7', { method: 'PUT' });
                log((await user.json()).name);
                try {
                  const { body } = await fetch('/words');
                  for await (const chunk of body) log(new TextDecoder().decode(chunk));
                } catch (error) { log(error.message); }""",
        }
    )
    run = browsersim.run("page.mjs", "--routes", "api/routes.toml")
    assert run.lines == ["30 Ada", "30 one", "130 two", "130 network error"]
    assert "/words failed: net::ERR_CONNECTION_RESET" in run.stderr


def test_a_bad_routes_file_is_refused_with_its_line(browsersim: Browsersim) -> None:
    browsersim.write({"a.js": "", "r.toml": "[[route]]\npath = '/'\ndelay = 5\n"})
    result = browsersim.command("run", "a.js", "--routes", "r.toml")
    assert result.returncode == 2
    assert "r.toml:3: `delay` must be a duration" in result.stderr


def test_xhr_reports_progress_every_50_ms_in_both_directions(browsersim: Browsersim) -> None:
    browsersim.write({"a": "x" * 29_200})
    run = browsersim.run_script(
        """const xhr = new XMLHttpRequest();
           xhr.upload.onprogress = (e) => console.log('up', e.loaded, e.total);
           xhr.onprogress = (e) => console.log('down', e.loaded, xhr.responseText.length);
           xhr.open('POST', 'a');
           xhr.send('y'.repeat(14600));""",
        *("--set", "network.download=146000B", "--set", "network.upload=146000B"),
    )
    assert [line.split()[0] for line in run.lines] == ["up"] * 2 + ["down"] * 5
    assert (run.lines[1], run.lines[-1]) == ("up 14600 14600", "down 29200 29200")


def test_a_synchronous_request_blocks_the_loop(browsersim: Browsersim) -> None:
    run = browsersim.run_script(
        """const start = performance.now();
           setTimeout(() => console.log('timer', Math.round(performance.now() - start)), 10);
           const xhr = new XMLHttpRequest();
           xhr.open('GET', 'missing', false);
           xhr.send();
           console.log(xhr.status);""",
        *("--set", "network.rtt=200ms"),
    )
    assert run.lines == ["404", "timer 200"]


def test_a_seed_repeats_jitter_and_random_values(browsersim: Browsersim) -> None:
    script = TIMED + "timed('a').then((time) => console.log(time, crypto.randomUUID()));"
    first, again, other = (
        browsersim.run_script(script, "--set", "network.jitter=1s", "--seed", seed)
        for seed in ("1", "1", "2")
    )
    assert first.trace_path.read_bytes() == again.trace_path.read_bytes()
    assert set(first.stdout.split()).isdisjoint(other.stdout.split())


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("path", ["/drip?", "/bytes?size=40000000"])
def test_an_unread_body_does_not_keep_the_run_alive(
    browsersim: Browsersim, server: Server, clock: str, path: str
) -> None:
    script = f"fetch({open_to_all(server, path)}).then((response) => console.log(response.status));"
    assert browsersim.run_script(script, clock=clock).lines == ["200"]


def test_a_real_server_gets_six_connections(browsersim: Browsersim, server: Server) -> None:
    url = open_to_all(server, "/bytes?delay=100")
    script = f"for (let i = 0; i < 14; i++) fetch({url}).then((response) => response.text());"
    browsersim.run_script(script, clock="real")
    assert (len(server.log), len(server.client_ports)) == (14, 6)


def test_bandwidth_counts_a_real_servers_compressed_bytes(
    browsersim: Browsersim, server: Server
) -> None:
    url = open_to_all(server, "/bytes?size=1000000&gzip")  # About 1,000 bytes on the wire.
    run = browsersim.run_script(
        f"{TIMED} timed({url}).then(console.log);", "--set", "network.download=100B"
    )
    assert 9_000 < int(run.stdout) < 20_000


def test_a_refused_connection_is_named(browsersim: Browsersim) -> None:
    with socket.socket() as bound:  # Ours, and not listening.
        bound.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{bound.getsockname()[1]}/"
        run = browsersim.run_script(f"fetch('{url}').catch((error) => console.log(error.message));")
    assert run.lines == ["Failed to fetch"]
    assert f"GET {url} failed: net::ERR_CONNECTION_REFUSED" in run.stderr


def test_the_example_shows_answers_out_of_order(browsersim: Browsersim) -> None:
    stem = ROOT / "examples/network/search"
    run = browsersim.run(f"{stem}.html", "--routes", f"{stem}.toml", "--actions", f"{stem}.actions")
    assert [line.split()[-1] for line in run.lines] == ['"ti"', '"t"']
