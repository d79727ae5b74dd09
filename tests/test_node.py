"""How a script ends on Node's loop, and what it is told when it wants what is not there."""

import pytest

from harness import Browsersim


@pytest.mark.parametrize("clock", ["virtual", "real"])
@pytest.mark.parametrize(
    ("name", "source", "status", "lines"),
    [
        ("a.js", "setTimeout(console.log, 9, 'late'); process.exit(4); console.log('on')", 4, []),
        ("a.js", "process.exitCode = 5; process.on('exit', console.log)", 5, ["5"]),
        ("a.js", "process.on('exit', console.log); setImmediate(() => missing)", 1, ["1"]),
        ("a.js", "setTimeout(console.log, 0, 'timer'); Promise.reject(new Error())", 1, []),
        ("a.js", "process.on('uncaughtException', () => missing); missing", 7, []),
        ("a.js", "let let", 1, []),
        ("a.mjs", "console.log('before'); await new Promise(() => {})", 13, ["before"]),
        ("a.mjs", "await null; throw new Error()", 1, []),
        ("a.js", "import path from 'path'; console.log(path.sep)", 0, ["/"]),
        ("a.js", "\ufeff#!/usr/bin/env node\r\nconsole.log('é')\r\n", 0, ["é"]),
    ],
)
def test_status_is_nodes(
    browsersim: Browsersim, clock: str, name: str, source: str, status: int, lines: list[str]
) -> None:
    browsersim.write({name: source})
    assert browsersim.run(name, "--loop", "node", clock=clock, status=status).lines == lines


def test_packages_and_json_are_found(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "node_modules/greet/package.json": '{"main": "lib/greet.js"}',
            "node_modules/greet/lib/greet.js": "module.exports = (name) => `hello ${name}`",
            "data/index.js": "module.exports = require('./who')",
            "data/who.json": '{"name": "you"}',
        }
    )
    source = "console.log(require('greet')(require('./data').name))"
    assert browsersim.run_script(source, "--loop", "node").lines == ["hello you"]


def test_file_is_read_on_the_storage_thread(browsersim: Browsersim) -> None:
    browsersim.write({"big.txt": "x" * 3_000_000})
    source = "require('fs').readFile('big.txt', (error, bytes) => console.log(bytes.length))"
    run = browsersim.run_script(source, "--loop", "node", clock="real")
    assert run.lines == ["3000000"]
    routes = [[run.trace.where(step) for step in flow] for flow in run.trace.flows()]
    assert any("browser storage" in route and route[-1] == "renderer main" for route in routes)


def test_endless_ticks_are_a_hang(browsersim: Browsersim) -> None:
    source = "(function again() { process.nextTick(again) })()"
    run = browsersim.run_script(source, "--loop", "node", "--set", "hang.timeout=50ms", status=3)
    assert "hung" in run.stderr


@pytest.mark.parametrize(
    ("loop", "source", "hint"),
    [
        ("browser", "setImmediate(() => {})", "run this script with --loop node"),
        ("browser", "new WebSocket('ws://localhost')", "browsersim lacks WebSocket"),
        ("browser", "crypto.subtle.digest()", "built-in subtle: browsersim lacks it"),
        ("node", "document.body", "run this script without --loop node"),
        ("node", "require('http')", "browsersim lacks Node's module 'http'"),
        ("node", "require('fs').writeFileSync('a', '')", "writeFileSync: browsersim lacks it"),
    ],
)
def test_error_says_what_is_missing(
    browsersim: Browsersim, loop: str, source: str, hint: str
) -> None:
    assert hint in browsersim.run_script(source, "--loop", loop, status=1).stderr


def test_a_scripts_own_mistake_gets_no_hint(browsersim: Browsersim) -> None:
    assert "lacks" not in browsersim.run_script("misspelt()", status=1).stderr
