"""The lecture viewer, used in a real Chromium as a student would use it."""

import json
from collections.abc import Iterator
from pathlib import Path

import pytest

from background import eventually, is_running
from chromium import CONTROL, Chromium, Tab, chromium
from harness import ROOT, Browsersim
from network_lock import network_lock
from serving import Server, serving

PUZZLE = """setTimeout(function later() {
  console.log('timer');
}, 0);
async function wait(name) {
  const box = { name };
  await null;
  console.log(box.name);
}
wait('await');
console.log('script');
"""
MARKUP = "</script><img src=x id=injected onerror=alert(1)><!--"


class Viewer(Tab):
    def load(self, url: str) -> None:
        self.open(url)
        self.settle()

    def settle(self) -> None:
        self.wait("document.body?.ariaBusy === 'false'")

    def act(self, selector: str, text: str = "") -> None:
        self.click(selector, text)
        self.settle()

    def write(self, source: str) -> None:
        self.replace_text(".CodeMirror", source)
        self.wait(
            f"document.querySelector('.CodeMirror').CodeMirror.getValue() === {json.dumps(source)}"
        )

    def run(self, source: str | None = None) -> None:
        if source is not None:
            self.write(source)
        self.act("#run")
        assert self.text("#notice") == ""

    def open_lesson(self, number: int, part: int = 1) -> None:
        self.act("#show-lessons")
        if self.texts("#all-lessons"):
            self.act("#all-lessons")
        self.click(f"#lessons li:nth-child({number}) a")
        self.box("#run-lesson")
        if part > 1:
            self.click(f"#part-{part}")
            self.box(f"#part-{part}[aria-current=true]")

    def step_to(self, words: str) -> None:
        """Steps forwards until the sentence has those words."""
        while words not in self.text("#why"):
            before = self.text("#position")
            self.press("ArrowRight")
            assert self.text("#position") != before, f"no step says {words}"

    def guess(self, *lines: str) -> str:
        for line in lines:
            self.click("#pool button", line)
        self.act("#check")
        return self.text("#verdict")

    def queue(self, kind: str) -> list[str]:
        return self.texts(f"[data-queue={kind}] .card b")

    @property
    def source(self) -> str:
        return str(self.evaluate("document.querySelector('.CodeMirror').CodeMirror.getValue()"))

    @property
    def line(self) -> str:
        return self.text(".running .CodeMirror-linenumber")

    @property
    def console(self) -> list[str]:
        return self.texts("#console li")


@pytest.fixture(scope="module")
def browser() -> Iterator[Chromium]:
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def server() -> Iterator[Server]:
    with serving("--classroom", cwd=ROOT) as started:
        yield started


@pytest.fixture
def blank(browser: Chromium, tmp_path: Path) -> Iterator[Viewer]:
    tab = Viewer(browser, tmp_path)
    with network_lock(changing=False):
        yield tab
    problems = tab.problems()
    tab.close()
    assert problems == []


@pytest.fixture
def page(blank: Viewer, server: Server) -> Viewer:
    blank.load(server.address)
    return blank


def saved(page: Viewer, item: str, file: Path) -> Path:
    page.click("#share")
    page.act(f"#{item}")
    assert eventually(file.exists)
    return file


def test_steps_show_the_line_the_stack_the_queues_and_why(page: Viewer) -> None:
    page.run(PUZZLE)
    assert page.texts("#frames b") == ["global code"]
    page.click("#toggle-heap")
    page.click("#next")
    assert (page.line, page.queue("task")[-1]) == ("1", "setTimeout 0 ms")

    page.step_to("joins the microtask queue")
    assert page.line == "6"
    assert page.texts("#frames b") == ["wait()", "global code"]
    assert sorted(page.texts("#frames li:first-child dt")) == ["box", "name"]
    assert "await" in page.text("#heap")
    assert page.queue("microtask") == ["code after await"]

    page.press("3")
    page.press("ArrowRight")
    assert "before the waiting task “setTimeout 0 ms”" in page.text("#why")
    assert (page.console, page.queue("microtask")) == (["script"], [])
    page.press("End")
    assert page.console == ["script", "await", "timer"]
    page.press("ArrowLeft")
    assert (page.texts("#frames b"), page.console) == (["later()"], ["script", "await"])
    page.choose("#scrubber", "0")
    assert page.console == []

    page.choose("#speed", "16")
    page.click("#play")
    page.wait("document.querySelectorAll('#console li').length === 3")


def test_what_is_pending_and_the_pixels_follow_the_step(page: Viewer) -> None:
    page.run("""document.body.textContent = 'before';
        for (const delay of [0, 900]) clearTimeout(setTimeout(() => {}, delay));
        const change = () => eval('document.body.innerText = "after"');
        setTimeout(() => requestAnimationFrame(change), 50);
        fetch('main.js');
        console.log('set');""")
    page.step_to("prints “set”")
    assert page.queue("timer") == ["GET /main.js", "setTimeout 50 ms"]
    assert "timer task" not in page.queue("task")
    assert page.texts("#picture") == []
    page.step_to("list for the next frame")
    assert (len(page.queue("animation")), page.queue("timer")) == (1, [])
    before = page.evaluate("picture.src")
    page.step_to("Calling “eval”")
    assert page.evaluate("picture.src") == before
    page.press("5")
    page.press("ArrowRight")
    assert page.evaluate("picture.src") not in ("", before)


def test_node_shows_its_ticks_and_its_phase(page: Viewer) -> None:
    page.choose("#loop", "node")
    page.run("setImmediate(() => { process.nextTick(() => console.log('tick')); });")
    page.step_to("joins the nextTick queue")
    assert page.texts("#phases [aria-current=true]") == ["check"]
    assert len(page.queue("tick")) == 1
    page.run("setTimeout(() => {});")
    page.step_to("is done")
    page.press("ArrowRight")
    assert "is due" in page.text("#why")


def test_errors_are_shown_at_their_line_and_as_text(page: Viewer) -> None:
    page.run(f"console.log({json.dumps(MARKUP)});\n\nthrow new Error({json.dumps(MARKUP)});")
    page.press("End")
    assert page.text(".failed .CodeMirror-linenumber") == "3"
    assert page.text(".error-note") == f"Uncaught Error: {MARKUP}"
    assert page.console[0] == MARKUP
    assert page.texts("#injected") == []
    page.run("let fine;\nlet = = 1;")
    assert page.text(".failed .CodeMirror-linenumber") == "2"


def test_an_endless_program_is_cut_off_with_its_steps_so_far(page: Viewer) -> None:
    page.run("console.log('before');\nfor (;;);")
    page.press("End")
    assert "cut off" in page.text("#why")
    assert page.console == ["before"]


def test_a_page_and_settings_can_be_added_and_a_bad_one_is_named(page: Viewer) -> None:
    page.write("console.log(go.textContent, performance.now() > 300);")
    page.click("#add-file")
    page.click("#new-page")
    page.box("#file-1")
    page.click("#open-settings")
    page.replace_text("[name='network.rtt']", "soon")
    page.press("Enter", CONTROL)
    page.wait("notice.textContent.includes('network.rtt')")
    page.replace_text("[name='network.rtt']", "200ms")
    page.press("Escape")
    page.run()
    page.press("End")
    assert (page.console, page.texts("#stale")) == (["Go true"], [])
    page.click("#add-file")
    page.replace_text("#new-name", "../up.js")
    page.click("#new-file form button")
    page.box("#stale")
    page.act("#run")
    assert "cannot be a file's name" in page.text("#notice")
    page.click("#remove-file")
    page.run()


def test_work_survives_a_reload_and_a_link_carries_it(page: Viewer, server: Server) -> None:
    source = "console.log('你好');"
    page.write(source)
    assert page.evaluate("location.href") == f"{server.origin}/"
    page.load(server.origin)
    assert page.source == source

    page.click("#share")
    page.act("#copyLink")
    link = page.evaluate("location.href")
    assert server.token not in link
    page.evaluate("localStorage.clear()")
    page.load(link)
    assert "no valid token" in page.text("#notice")
    page.load(server.class_address)
    page.load(link)
    assert page.source == source
    page.run()
    page.load(link[:-9])
    assert "damaged" in page.text("#notice")


def test_serve_opens_the_users_page_and_lessons(blank: Viewer, browsersim: Browsersim) -> None:
    lesson = f"title = '{MARKUP}'\ntext = 'A `b`.'\n[[run]]\npages = ['a.js']"
    browsersim.write({"mine.html": "<script src=app.js></script>", "app.js": "console.log('own')"})
    browsersim.write({"course/one/lesson.toml": lesson, "course/one/a.js": "1"})
    with serving("mine.html", "--lessons", "course", cwd=browsersim.folder) as own:
        blank.load(own.address)
        blank.run()
        assert blank.texts(".files [aria-pressed]") == ["mine.html", "app.js"]
        blank.press("End")
        assert blank.console == ["own"]
        blank.open_lesson(1)
        assert (blank.text("#lessons-view h2"), blank.text(".prose code")) == (f"1{MARKUP}", "b")


def test_the_architecture_follows_a_click_to_the_screen(page: Viewer) -> None:
    page.open_lesson(10)
    page.act("#run-lesson")
    page.step_to("“click”")
    page.press("4")
    page.press("ArrowRight")
    assert [hop.split(" → ")[1] for hop in page.texts("#route li")] == [
        "compositor",
        "event-trigger",
        "main",
    ]
    page.press("1")
    page.step_to("prints “click”")
    assert page.text(".lane.on") == "▶ JS"
    page.step_to("lists what to draw")
    assert page.text(".lane.on") == "▶ GUI paint"
    page.step_to("screen show it")
    assert page.texts("#route li")[-1].endswith("compositor → GPU display")


def test_the_timeline_gives_causes_and_compares_two_runs(page: Viewer) -> None:
    page.open_lesson(8)
    page.act("#run-lesson")
    page.step_to("“click” has been ready")
    assert page.texts("#shares th")[0] == "waiting to run"
    assert page.texts("#causes small")[-1].startswith("browser UI")
    page.click("#cause-0")
    assert "event-trigger" in page.text("#details p")

    # Only the long task lies across the middle of the run.
    box = page.box("canvas")
    for y in range(round(box["bottom"]) - 10, round(box["top"]), -20):
        page.click_at(box["x"] + box["width"] * 0.7, y)
    assert page.text("#details h2") == "setTimeout 50 ms"
    whole = page.wait("document.querySelector('canvas').ariaDescription")
    page.press("w")
    page.wait(f"document.querySelector('canvas').ariaDescription !== '{whole}'")

    page.click("#keep")
    page.open_lesson(8, part=2)
    page.act("#run-lesson")
    assert len(page.texts("canvas")) == 2
    longest = page.texts("#comparison tr:nth-child(3) td")
    assert [round(float(time.split()[0]), -1) for time in longest] == [20, 300]


def test_drawing_a_large_trace_costs_by_the_pixel(page: Viewer, browsersim: Browsersim) -> None:
    browsersim.write({"many.js": "for (let i = 0; i < 30_000; i++) setTimeout(() => {});"})
    browsersim.command("run", "many.js", "--clock=virtual", "--seed=0", "--trace=many.json")
    trace = browsersim.folder / "many.json"
    assert trace.read_text().count('"ph"') > 200_000
    page.click("#show-timeline")
    page.evaluate("""{
        const { prototype } = CanvasRenderingContext2D;
        const real = prototype.fillRect;
        window.drawn = 0;
        prototype.fillRect = function (...box) { drawn++; real.apply(this, box); };
    }""")
    page.upload("#trace-file", trace)
    page.wait("drawn > 500")
    page.evaluate("drawn = 0")
    page.click("#zoom-in")
    assert 500 < page.wait("drawn") < 5000


def test_a_trace_is_saved_and_opened_again(page: Viewer, browsersim: Browsersim) -> None:
    page.run(PUZZLE)
    trace = saved(page, "saveTrace", browsersim.folder / "trace.json")
    browsersim.check(trace)
    page.write("0")
    page.upload("#trace-file", trace)
    page.wait("document.querySelector('.running')")
    assert page.source == PUZZLE
    page.upload("#trace-file", Path(__file__))
    page.wait("notice.textContent.includes('not a trace')")


def test_a_wrong_prediction_leads_to_the_step_where_it_went_wrong(page: Viewer) -> None:
    page.write(PUZZLE)
    page.act("#predict")
    assert (page.console, page.line) == ([], "")
    assert "output 2 is “await”, not “timer”" in page.guess("script", "timer", "await")
    page.act("#see")
    assert "microtasks run now, before" in page.text("#why")
    page.act("#predict")
    page.click("#again")
    assert page.guess("script", "await", "timer").startswith("Right")
    assert page.texts("#race") == []


def test_each_order_of_a_race_counts_and_can_be_played(page: Viewer) -> None:
    page.open_lesson(16)
    page.act("#predict")
    assert page.guess("microtask", "timer", "frame").startswith("Right")
    played = []
    for order in 1, 2:
        page.act(f"#play-order-{order}")
        page.press("End")
        played.append(page.console[1])
        page.act("#predict")
    assert sorted(played) == ["frame", "timer"]


def test_every_lesson_runs_in_chinese(page: Viewer) -> None:
    page.click("#language")
    page.click("#theme")
    page.click("#show-lessons")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 21, 28)"
    for number in range(1, len(page.texts("#lessons li")) + 1):
        page.open_lesson(number)
        page.act("#run-lesson")
        page.press("1")
        sentences = page.evaluate("""Array.from({length: +scrubber.max + 1}, (_, i) => {
            scrubber.value = i;
            scrubber.dispatchEvent(new Event('input'));
            return why.textContent;
        })""")
        assert len(sentences) > 3
        for sentence in sentences:
            assert not sentence.isascii() and "undefined" not in sentence, number


def test_a_report_works_offline_and_makes_a_question(blank: Viewer, browsersim: Browsersim) -> None:
    script = f"{PUZZLE}console.log({json.dumps(MARKUP)}); // See 'notes.txt'."
    browsersim.write({"notes.txt": "private", "app.js": script})
    browsersim.run_html("<h1>Hello</h1><script src=app.js></script>", "--report", "slides.html")
    blank.call("Network.enable")
    offline = {"offline": True, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}
    blank.call("Network.emulateNetworkConditions", **offline)
    blank.load((browsersim.folder / "slides.html").as_uri())
    assert blank.texts(".files [aria-pressed]") == ["page.html", "app.js"]
    blank.step_to("joins the microtask queue")
    assert blank.line == "6"
    blank.press("End")
    assert blank.console == ["script", MARKUP, "await", "timer"]
    assert (blank.texts("#injected"), blank.texts("#run")) == ([], [])
    assert blank.evaluate("picture.naturalWidth") == 800

    question = saved(blank, "saveQuestion", browsersim.folder / "question.html")
    content = json.loads(
        question.read_text().rpartition('id="recording">')[2][: -len("</script>\n")]
    )
    assert content.keys() == {"question"}
    blank.load(question.as_uri())
    assert blank.guess("timer", "await", "script", MARKUP) == ""
    answer = browsersim.folder / "answer.txt"
    assert eventually(answer.exists)
    assert answer.read_text().splitlines()[:3] == ["timer", "await", "script"]


def test_the_served_viewer_saves_a_report(page: Viewer, tmp_path: Path) -> None:
    page.run(PUZZLE)
    page.load(saved(page, "saveReport", tmp_path / "report.html").as_uri())
    page.press("End")
    assert page.console == ["script", "await", "timer"]


def test_a_live_page_takes_input_and_is_stepped_through_afterwards(page: Viewer) -> None:
    page.write("""document.body.innerHTML = '<input style="width: 700px; height: 500px">';
        document.body.style.height = '2000px';
        const field = document.querySelector('input');
        field.oninput = () => console.log(field.value);
        onscroll = () => console.log('scrolled');
        """)
    page.click("#show-live")
    page.click("#start-live")
    page.click("#screen")
    for key in "hi":
        page.press(key)
    box = page.box("#screen")
    page.mouse("Wheel", box["x"] + 9, box["bottom"] - 9, deltaX=0, deltaY=200)
    page.wait("document.querySelector('#live-console').textContent.startsWith('hhiscrolled')")
    pid = int(page.text("[data-role=renderer] .pid"))
    assert Path(f"/proc/{pid}/exe").resolve().name == "browsersim-renderer"

    page.click("#end-live")
    page.box("canvas")
    assert eventually(lambda: not is_running(pid))
    page.click("#show-steps")
    page.press("1")
    page.step_to("prints “hi”")
    assert page.line == "4"


def test_live_processes_can_hang_be_killed_and_come_back(page: Viewer) -> None:
    page.write("console.log('up'); onclick = function spin() { for (;;); };")
    page.click("#show-live")
    page.choose("[name='ipc.latency']", "2")
    page.click("#start-live")
    page.click("#add-tab")
    page.wait("document.querySelector('#live-console').textContent === 'upup'")
    for role, verb in ("gpu", "kill"), ("network", "stop"):
        pid = page.text(f"[data-role={role}] .pid")
        page.click(f"#{verb}-{pid}")
        shown = f"document.querySelector('[data-role={role}] .pid')?.textContent"
        page.wait(f"!['{pid}', undefined].includes({shown})")

    page.click("#screen")
    page.box("#exit-page")
    assert "spin" in page.text(".trouble")
    page.click("#exit-page")
    page.wait("!document.querySelector('#live-console').textContent.endsWith('up')")
    page.click("#reload-page")
    page.wait("document.querySelector('#live-console').textContent.endsWith('up')")
    page.click("#tab-2")
    page.box("#tab-2[aria-pressed=true]")
    pids = [int(pid) for pid in page.texts("#processes .pid")]
    page.click("#show-steps")
    assert eventually(lambda: not any(map(is_running, pids)))
