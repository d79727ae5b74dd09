"""What the command makes of its arguments, good and bad."""

import re

import pytest

from harness import Browsersim

FILES = {
    "page.js": "console.log('ran')",
    "notes.txt": "",
    "folder/inner.js": "",
    "bad.actions": "# fine\n10ms clik #a\n",
    "bad.routes": "\n[[[",
}

BAD_INPUT = [
    ("run missing.js", "cannot read missing.js: No such file"),
    ("run folder", "folder is a folder"),
    ("run notes.txt", "notes.txt is not a page"),
    ("run", "run needs a page"),
    ("run page.js page.js --loop node", "--loop node runs one script"),
    ("settings all", "all is one argument too many"),
    ("run ftp://localhost/", "not a valid http(s) URL"),
    ("rnu page.js", "did you mean run?"),
    ("page.js", "did you mean `browsersim run page.js`?"),
    ("run page.js --explian", "no option --explian; did you mean --explain?"),
    ("run --trcae t.json page.js", "no option --trcae; did you mean --trace?"),
    ("run page.js --trace", "--trace"),
    ("run page.js --clock fake", "--clock takes real or virtual"),
    ("run page.js --loop deno", "--loop takes browser or node"),
    ("run notes.txt --loop node", "notes.txt is not for --loop node"),
    ("run page.js --loop node --screenshot s.png", "--loop node has no page"),
    ("run page.js --seed -1", "--seed takes a whole number"),
    ("run page.js --for 5", "--for takes a duration"),
    ("run page.js --set network.rtt", "--set takes NAME=VALUE"),
    ("run page.js --set network.rt=1ms", "did you mean network.rtt?"),
    ("run page.js --set network.rtt=40", '"40" is not a value of network.rtt'),
    ("run page.js --actions missing", "cannot read missing"),
    ("run page.js --actions bad.actions", 'bad.actions:2: there is no action "clik"'),
    ("run page.js --routes bad.routes", "bad.routes:2: "),
    ("run page.js --root folder", "page.js is not inside --root folder"),
    ("run page.js --root notes.txt", "--root notes.txt is not a folder"),
    ("run page.js --trace missing/t.json", "cannot write missing/t.json"),
    ("run page.js --screenshot folder", "folder is a folder"),
    ("run page.js --filmstrip notes.txt", "cannot make the folder notes.txt"),
    ("run page.js --trace ./page.js", "would overwrite ./page.js, which is also the page"),
    ("run page.js --trace out --metrics out", "would overwrite out, which is also --trace"),
    ("run page.js --remote gpu=localhost:1 --token-file t", "--remote takes renderer="),
    ("check missing.json", "cannot read missing.json"),
    ("check page.js", "page.js: "),
]


@pytest.mark.parametrize(("command", "cause"), BAD_INPUT, ids=[row[0] for row in BAD_INPUT])
def test_bad_input_gets_one_line_and_status_2_before_anything_runs(
    browsersim: Browsersim, command: str, cause: str
) -> None:
    browsersim.write(FILES)
    result = browsersim.command(*command.split())
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("browsersim: ")
    assert cause in line
    files = (path for path in browsersim.folder.rglob("*") if path.is_file())
    assert {str(path.relative_to(browsersim.folder)): path.read_text() for path in files} == FILES


def test_an_output_that_fails_after_the_run_is_reported(browsersim: Browsersim) -> None:
    browsersim.write(FILES)
    result = browsersim.command("run", "page.js", "--trace", "/dev/full", "--metrics", "m.json")
    assert result.returncode == 2
    assert "cannot write /dev/full: No space left" in result.stderr
    assert (browsersim.folder / "m.json").exists()


def test_help_and_version(browsersim: Browsersim) -> None:
    assert re.fullmatch(r"browsersim \d+\.\d+\.\d+\n", browsersim.command("--version").stdout)
    result = browsersim.command("run", "--help")
    assert (result.returncode, "--actions FILE" in result.stdout) == (0, True)
    assert browsersim.command().returncode == 2


def test_every_listed_default_can_be_set(browsersim: Browsersim) -> None:
    defaults = dict(re.findall(r"^(\S+) = (\S+)", browsersim.command("settings").stdout, re.M))
    assert defaults["hang.timeout"] == "15s"
    options = [f"--set={name}={value}" for name, value in defaults.items()]
    assert browsersim.run_script("console.log('ran')", *options).lines == ["ran"]


@pytest.mark.parametrize(
    "name",
    ["a b#c?d%41.js", "x\"&lt;'.js", "c:d.JS", "页面/é.js", "caf\udce9/\udce9.js"],
    ids=ascii,
)
def test_any_file_name_is_a_page(browsersim: Browsersim, name: str) -> None:
    browsersim.write({name: "console.log('ran')"})
    assert browsersim.run(name).lines == ["ran"]


def test_a_script_runs_at_the_end_of_an_empty_body(browsersim: Browsersim) -> None:
    script = "console.log(document.body.children.length, this === window)"
    browsersim.write({"classic.js": script, "module.mjs": script})
    assert browsersim.run("classic.js").lines == ["1 true"]
    assert browsersim.run("module.mjs").lines == ["1 false"]


def test_root_is_what_the_page_can_fetch(browsersim: Browsersim) -> None:
    script = "fetch('../data.txt').then((response) => console.log(response.status))"
    browsersim.write({"app/page.js": script, "data.txt": ""})
    assert browsersim.run("app/page.js").lines == ["404"]
    assert browsersim.run("app/page.js", "--root", ".").lines == ["200"]


def test_filmstrip_has_this_runs_frames_and_keeps_other_files(browsersim: Browsersim) -> None:
    browsersim.write({"film/0009-900ms.png": "old", "film/mine.png": "mine"})
    page = """<p>one</p>
        <script>setTimeout(() => document.querySelector('p').textContent = 'two', 500)</script>"""
    browsersim.run_html(page, "--filmstrip", "film")
    first, second, mine = sorted(path.name for path in (browsersim.folder / "film").iterdir())
    assert re.fullmatch(r"0001-\d\d?ms.png", first)
    assert re.fullmatch(r"0002-5\d\dms.png", second)
    assert mine == "mine.png"
