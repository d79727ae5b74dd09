"""What a page can reach. base/real/sandbox_test.cc tests the filter itself."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from background import next_line, printed_pids, started
from harness import Browsersim
from http_server import serve

both_clocks = pytest.mark.parametrize("clock", ["real", "virtual"])

SECRET = "console.log('the secret ran'); // s3cret"

# Asks for each URL in every way that a page has, and logs those that gave anything away.
TRY_EACH = """
const ways = {
  fetch: async (url) => (await (await fetch(url)).text()).includes('s3cret'),
  xhr: (url) => {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return request.responseText.includes('s3cret');
  },
  import: (url) => import(new URL(url, location.href).href),
  script: (src) => new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), {src, onload, onerror}));
  }),
};
(async () => {
  for (const url of URLS) {
    for (const [name, way] of Object.entries(ways)) {
      try {
        if (await way(url)) console.log(name, url);
      } catch {}
    }
  }
  console.log('done');
})();
"""


def seccomp_modes(pid: int) -> set[str]:
    statuses = "".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
    return {line.split()[1] for line in statuses.splitlines() if line.startswith("Seccomp:")}


@pytest.mark.parametrize(("clock", "role"), [("real", "renderer"), ("virtual", "simulation")])
def test_every_thread_is_confined_when_the_page_runs(
    browsersim: Browsersim, clock: str, role: str
) -> None:
    browsersim.write({"page.js": "console.log('started')"})
    with started("run", "page.js", "--keep-open", "--clock", clock, cwd=browsersim.folder) as run:
        pids = printed_pids(run)
        assert next_line(run) == "started"
        assert seccomp_modes(pids[role]) == {"2"}
        assert Path(f"/proc/{pids[role]}/comm").read_text() == f"bsim-{role}\n"


@both_clocks
def test_no_library_complains_of_the_sandbox(browsersim: Browsersim, clock: str) -> None:
    assert browsersim.run_html("<p>Text", clock=clock).stderr.startswith("The run ended")


@both_clocks
def test_a_page_reads_nothing_outside_its_root(browsersim: Browsersim, clock: str) -> None:
    folder = browsersim.folder
    browsersim.write({"site/open.js": SECRET, "secret.js": SECRET, "site-b/secret.js": SECRET})
    (folder / "site/file-link.js").symlink_to("../secret.js")
    (folder / "site/folder-link").symlink_to(folder / "site-b")
    file_url = (folder / "secret.js").as_uri()
    with serve() as server:

        def redirect(to: str) -> str:
            headers = f"header=Access-Control-Allow-Origin:*&header=Location:{quote(to, safe='')}"
            return f"{server.origin}/?status=302&{headers}"

        urls = [
            "open.js",
            "../secret.js",
            "%2e%2e/secret.js",
            "..%2fsecret.js",
            "%2e%2e%2fsite-b%2fsecret.js",
            "..%5csecret.js",
            f"/{quote(str(folder / 'secret.js'), safe='')}",
            "file-link.js",
            "folder-link/secret.js",
            "folder-link/..%2fsecret.js",
            file_url,
            redirect(file_url),
            redirect("http://localhost/..%2fsecret.js"),
            redirect("http://localhost/file-link.js"),
        ]
        browsersim.write({"site/page.js": TRY_EACH.replace("URLS", json.dumps(urls))})
        run = browsersim.run("site/page.js", clock=clock)
        assert len(server.log) == 3 * 4
    # The file inside the root shows that each way would have told.
    ran = "the secret ran"
    assert run.lines == [
        *("fetch open.js", "xhr open.js", ran, "import open.js", ran, "script open.js"),
        "done",
    ]


@both_clocks
def test_nodes_fs_reads_nothing_outside_the_root(browsersim: Browsersim, clock: str) -> None:
    paths = ["open.js", "../secret.js", "../missing.js", "link.js", "../site-b/secret.js"]
    script = f"""
        const fs = require('fs');
        const code = (attempt) => {{
          try {{ attempt(); return 'ok'; }} catch (error) {{ return error.code; }}
        }};
        for (const name of {json.dumps(paths)}) {{
          const path = `${{__dirname}}/${{name}}`;
          console.log(code(() => fs.readFileSync(path)), code(() => fs.statSync(path)),
                      code(() => require(path)) === 'ok');
        }}
        console.log(code(() => fs.readdirSync(`${{__dirname}}/..`)));"""
    browsersim.write(
        {
            "site/main.js": script,
            "site/open.js": "",
            "secret.js": SECRET,
            "site-b/secret.js": SECRET,
        }
    )
    (browsersim.folder / "site/link.js").symlink_to("../secret.js")
    run = browsersim.run("site/main.js", "--loop", "node", clock=clock)
    assert run.lines == ["ok ok true", *["EACCES EACCES false"] * 4, "EACCES"]


@both_clocks
def test_a_remote_page_reads_nothing_local(browsersim: Browsersim, clock: str) -> None:
    """A local page is open in another tab, and has put the file in the cache."""
    local = "http://localhost/secret.js"
    with serve() as server:
        redirect = f"/?status=302&header=Location:{local}"
        urls = [local, redirect, (browsersim.folder / "secret.js").as_uri()]
        script = TRY_EACH.replace("URLS", json.dumps(urls))
        server.pages["/remote.html"] = f"<script>setTimeout(() => {{{script}}}, 200)</script>"
        browsersim.write({"secret.js": SECRET, "local.js": "fetch('secret.js')"})
        remote = f"{server.origin}/remote.html"
        run = browsersim.run(remote, "local.js", "--set", "network.cache=warm", clock=clock)
    assert run.lines == ["done"]
    assert run.stderr.count("ERR_BLOCKED_BY_LOCAL_NETWORK_ACCESS_CHECKS") >= 2


@both_clocks
def test_real_servers_can_be_shut_out(browsersim: Browsersim, clock: str) -> None:
    with serve() as server:
        script = f"""for (const method of ['GET', 'PUT'])
            fetch('{server.origin}/', {{method}}).catch(() => console.log('failed'))"""
        options = ("--set=network.real_servers=false", "--set=network.cache=warm")
        run = browsersim.run_script(script, *options, clock=clock)
        assert (run.lines, server.log) == (["failed"] * 2, [])
    assert "network.real_servers is false" in run.stderr


@both_clocks
@pytest.mark.parametrize("zone", ["Asia/Kolkata", ":{folder}/localtime"])
def test_the_time_zone_is_known_in_the_sandbox(
    browsersim: Browsersim, monkeypatch: pytest.MonkeyPatch, clock: str, zone: str
) -> None:
    (browsersim.folder / "localtime").symlink_to("/usr/share/zoneinfo/Asia/Kolkata")
    monkeypatch.setenv("TZ", zone.format(folder=browsersim.folder))
    run = browsersim.run_script("console.log(new Date(0).toTimeString())", clock=clock)
    assert run.lines == ["05:30:00 GMT+0530 (India Standard Time)"]


@both_clocks
def test_a_page_that_passes_the_memory_limit_is_ended(browsersim: Browsersim, clock: str) -> None:
    script = "const all = []; for (let i = 0; i < 500; i++) all.push(new Uint8Array(4e6).fill(1))"
    run = browsersim.run_script(script, "--set=renderer.memory_limit=64MiB", clock=clock, status=3)
    assert "renderer.memory_limit" in run.stderr
