"""What `browsersim serve` answers, and what it refuses."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from pathlib import Path

import pytest

import http_server
from background import eventually, is_running
from harness import ROOT, Browsersim, Json
from serving import Server, console_of, program, serving

HELLO = program({"main.js": "console.log('hello')"})


@pytest.fixture(scope="module")
def server() -> Iterator[Server]:
    with serving("--classroom", cwd=ROOT) as started:
        yield started


def test_only_the_viewers_own_page_with_a_token_is_served(server: Server) -> None:
    assert server.origin.startswith("http://127.0.0.1:")
    assert server.ask("/api/run", HELLO, headers={"Origin": server.origin})[0] == 200
    assert server.ask("/api/run", HELLO, headers={"Origin": "http://other.test"})[0] == 403
    for host in "other.test", "localhost.other.test", "192.0.2.1":
        assert server.ask("/", headers={"Host": host})[0] == 403
    for token in "", server.token[:-1], server.class_address.partition("#class=")[2]:
        assert server.ask("/api/welcome", token=token)[0] == 401
    assert server.ask("/join", token=server.token)[0] == 401
    for path in "/web/../lessons/01-stack-heap-queue/main.js", "/web/%2e%2e/web/main.js":
        assert server.ask(path)[0] == 404
    with server.open("/", token="") as page:
        assert "default-src 'none'; script-src 'self'" in page.headers["Content-Security-Policy"]
        assert server.token not in page.read().decode()


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (program({"../out.js": ""}), "cannot be a file's name"),
        (program({"--trace=x.js": ""}), "cannot be a file's name"),
        ({**HELLO, "pages": ["other.js"]}, 'no file "other.js"'),
        ({**HELLO, "actions": "../trace.json"}, "no file"),
        ({**HELLO, "pages": []}, "from 1 to 4 pages"),
        ({**HELLO, "set": {"network.real_servers": "true"}}, "cannot be set"),
        ({**HELLO, "set": {"renderer.memory_limit": "8GiB"}}, "cannot be set"),
        ({**HELLO, "set": {"display.width": "8000"}}, "1920 x 1080"),
        ({**HELLO, "for": "ever"}, "--for takes a duration"),
        ({**HELLO, "colour": "red"}, "colour"),
        (program({"a.js": "", "a.actions": "soon click"}, actions="a.actions"), "a.actions:1"),
        (program({"a.js": " " * (5 << 20)}), "4 MiB"),
    ],
)
def test_a_bad_program_is_refused_with_the_reason(server: Server, asked: Json, reason: str) -> None:
    status, text = server.ask("/api/run", asked)
    assert status in (400, 413)
    assert reason in text


def test_a_program_reaches_no_file_of_the_host(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    private = tmp_path / "private.txt"
    private.write_text("private words")
    monkeypatch.setenv("PRIVATE", "private words")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    node = f"""console.log(process.env.PRIVATE);
        for (const path of ['{private}', '../../private.txt']) {{
          try {{ require('fs').readFileSync(path) }} catch (error) {{ console.log(error.code) }}
        }}"""
    page = "fetch('/..%2f..%2fprivate.txt').then((response) => console.log(response.status))"
    with serving(cwd=tmp_path) as server:
        recording = server.get("/api/run", program({"a.js": node}, loop="node"))
        assert console_of(recording) == ["undefined", "EACCES", "EACCES"]
        assert console_of(server.get("/api/run", program({"a.js": page}))) == ["404"]
        for path in private, "../../private.txt":
            files = {"a.js": "", "r.toml": f"[[route]]\npath = '/'\nfile = '{path}'"}
            _, text = server.ask("/api/run", program(files, routes="r.toml"))
            assert "not one of the program's files" in text
    assert list(tmp_path.iterdir()) == [private]


def test_a_program_has_a_network_only_if_that_was_allowed(server: Server) -> None:
    with http_server.serve() as outside, serving("--allow-network", cwd=ROOT) as allowing:
        script = f"""fetch('{outside.origin}/a', {{ mode: 'no-cors' }})
            .then(() => console.log('reached'), () => console.log('failed'))"""
        asked = program({"a.js": script})
        assert console_of(server.get("/api/run", asked))[-1] == "failed"
        assert server.get("/api/explore", asked)["outcomes"][0]["output"] == ["failed"]
        with server.open("/api/live", asked) as news:
            while not (lines := json.loads(news.readline())["console"]):
                pass
            assert "failed" in lines[0]["text"]
        assert outside.log == []
        assert console_of(allowing.get("/api/run", asked)) == ["reached"]


def test_a_flood_gives_a_trace_of_bounded_size(server: Server) -> None:
    status, text = server.ask(
        "/api/run", program({"a.js": "for (;;) console.log('x'.repeat(8000))"})
    )
    assert status == 200
    assert len(text) < 32 << 20


def test_a_class_pressing_run_together_each_get_their_own_answer(server: Server) -> None:
    def attend(number: int) -> list[str]:
        asked = program({"a.js": f"console.log({number})"})
        return console_of(server.get("/api/run", asked, server.join()))

    with ThreadPoolExecutor(40) as students:
        assert list(students.map(attend, range(40))) == [[str(number)] for number in range(40)]


def renderer_of(news: HTTPResponse, health: str = "ok") -> int:
    while True:
        for tab in json.loads(news.readline())["tabs"]:
            if tab["health"] == health and (tab["pid"] or health != "ok"):
                return int(tab["pid"])


def test_a_student_can_kill_only_their_own_processes(server: Server) -> None:
    first, second = server.join(), server.join()
    with server.open("/api/live", HELLO, first) as first_news:
        first_renderer = renderer_of(first_news)
        assert server.ask("/api/live/act", "kill renderer", second)[0] == 404
        assert server.ask("/api/live/end", "", second)[0] == 404
        with server.open("/api/live", HELLO, second) as second_news:
            second_renderer = renderer_of(second_news)
            assert server.ask("/api/live/act", "kill renderer", second)[0] == 200
            renderer_of(second_news, "crashed")
        assert eventually(lambda: not is_running(second_renderer))
        assert is_running(first_renderer)
    assert eventually(lambda: not is_running(first_renderer))


def test_a_page_brings_the_files_that_it_mentions_and_no_others(browsersim: Browsersim) -> None:
    page = "<link href=a.css?v=2 rel=stylesheet><script type=module src='js/app.js'></script>"
    app = "import './my lib.js'; fetch(`data/${n}.json`); fetch('.env'); fetch('link.txt'); './'"
    used = {"index.html": page, "a.css": "p { background: url(/b.png) }", "b.png": "\0"}
    used |= {"js/app.js": app, "js/my lib.js": "", "data/1.json": "1"}
    browsersim.write({f"site/{name}": text for name, text in used.items()})
    browsersim.write({"site/diary.txt": "", "site/.env": "", "outside.txt": ""})
    (browsersim.folder / "site/link.txt").symlink_to("../outside.txt")
    with serving("site/index.html", cwd=browsersim.folder) as server:
        assert {file["name"] for file in server.get("/api/welcome")["page"]["files"]} == set(used)


@pytest.mark.parametrize(
    ("lesson", "reason"),
    [
        (
            "title = 'a'\n[[run]]\npages = ['a.js']\nquestoin = 'b'",
            ":4: there is no key `questoin`; did",
        ),
        ("title = 'a'\n[[run]]\npages = ['b.js']", ":2: cannot read"),
        ("title = 'a'\n[[run]]\npages = ['a.js']\nview = 'x'", ":4: `view` is one of"),
        ("title = 'a'", "needs a [[run]]"),
        ("format = 2", "format 1"),
        ("title = ", "lesson.toml:1"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(browsersim: Browsersim, lesson: str, reason: str) -> None:
    browsersim.write({"course/one/lesson.toml": lesson, "course/one/a.js": ""})
    result = browsersim.command("serve", "--lessons", "course")
    assert result.returncode == 2
    assert reason in result.stderr


def test_a_port_in_use_is_an_error(server: Server, browsersim: Browsersim) -> None:
    result = browsersim.command("serve", "--port", server.origin.rpartition(":")[2])
    assert (result.returncode, "in use" in result.stderr) == (2, True)


def test_a_counting_loop_blocks_the_page_as_it_does_without_steps(server: Server) -> None:
    script = """setTimeout(() => console.log('due during the loop'), 20);
        let sum = 0;
        for (let i = 0; i < 1e7; i++) sum += Math.sin(i);
        setTimeout(() => console.log('set after it', sum < 9), 5);"""
    recording = server.get("/api/run", program({"a.js": script}))
    assert console_of(recording) == ["due during the loop", "set after it true"]


def test_with_a_host_any_address_is_ours_but_no_other_name(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("BROWSERSIM_SHOWN_HOST", "127.0.0.1")
    with serving("--host", "0.0.0.0", cwd=ROOT) as server:
        assert server.ask("/", headers={"Host": "192.0.2.1:8417"})[0] == 200
        assert server.ask("/", headers={"Host": "other.test:8417"})[0] == 403
        assert server.ask("/join", token="")[0] == 401
