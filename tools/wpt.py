#!/usr/bin/python3
"""Runs web-platform-tests from a checkout, and counts passed and failed subtests for each folder.

Exits with 1 if a folder that ran is below 90%.
"""

import argparse
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from runtimes import CHROMIUM, PREFIX, RunFailedError, running
from sources import ROOT

# Each is the start of a path in the checkout.
FOLDERS = [
    "html/webappapis/timers/",
    "html/webappapis/microtask-queuing/",
    "html/webappapis/animation-frames/",
    "dom/events/",
    "dom/abort/",
    "dom/nodes/MutationObserver-",
    "scheduler/",
    "requestidlecallback/",
    "webmessaging/",
    "hr-time/",
    "user-timing/",
    "performance-timeline/",
]
GOAL = 0.9
SHARED_FOLDERS = ["resources", "common", "interfaces"]
HELPER_FOLDERS = {"resources", "support"}

# A test is left out if its path, its text or a script of its own matches one of these.
RULES = {
    "needs an iframe": r"<i?frame\b|createElement\(\s*['\"]iframe",
    "needs a pop-up": r"(window\.|[^.\w])open\(",
    "needs a special server": r"\.(https|sub|headers)\b|\.py\b|[?&]pipe=|serviceWorker",
    "needs WebDriver or a person": r"testdriver\.js|-manual\.html",
    # An early draft of the scheduler had this member. Chromium has none, and fails these too.
    "tests `currentTaskSignal`": r"currentTaskSignal",
}

# Longer than the harness's own limit for a slow test, which is a minute.
PAGE_TIME = "70s"
TIMEOUT_SECONDS = 120

# The name of the subtest that stands for a whole page going wrong.
WHOLE_PAGE = "(page)"
# The harness leaves this file to whoever runs it.
REPORT_SCRIPT = f"""
setup({{ output: false }});
add_completion_callback((tests, harness) => {{
  const results = tests.map((test) => [test.name, test.status === test.PASS, test.message]);
  if (harness.status !== harness.OK) results.push(['{WHOLE_PAGE}', false, harness.message]);
  console.log('{PREFIX}' + JSON.stringify(results));
}});
"""
WORKERS = {"dedicatedworker": "Worker", "sharedworker": "SharedWorker"}


@dataclass
class Test:
    """One page. A script that says so is a test in the window, and another in each worker."""

    folder: str
    source: Path
    scope: str = "window"
    left_out: str | None = None
    passed: int = 0
    # Each has its subtest's name, and a message.
    failures: list[tuple[str, str]] = field(default_factory=list)
    # The names of the subtests that Chromium passes, once it has been asked.
    passed_by_chromium: set[str] | None = None

    def fails_in_chromium(self, name: str) -> bool:
        return self.passed_by_chromium is not None and name not in self.passed_by_chromium

    def __str__(self) -> str:
        return str(self.source) if self.scope == "window" else f"{self.source} ({self.scope})"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def metadata(text: str, name: str) -> list[str]:
    return re.findall(rf"^// ?META: ?{name}=(.*)$", text, re.MULTILINE)


def scopes_of(path: Path, text: str) -> list[str]:
    """Empty for a file that is no test, or that reports through no harness."""
    if path.name.endswith(".any.js"):
        asked = ",".join(metadata(text, "global")) or "window,dedicatedworker"
        names = re.sub(r"\bworker\b", "dedicatedworker,sharedworker,serviceworker", asked)
        return [name for name in names.split(",") if name == "window" or name.endswith("worker")]
    if path.name.endswith(".worker.js"):
        return ["dedicatedworker"]
    is_page = path.suffix in (".html", ".htm") and "testharnessreport.js" in text
    return ["window"] if is_page or path.name.endswith(".window.js") else []


def reason_to_leave_out(path: Path, text: str, scope: str) -> str | None:
    if scope == "serviceworker":
        return "needs a special server"
    scripts = metadata(text, "script") + re.findall(r"<script[^>]* src=['\"]?([^'\" >]+)", text)
    own_scripts = [path.parent / name for name in scripts if not name.startswith("/")]
    names = [each.name for each in path.parent.glob(f"{path.name}*")]
    everything = "\n".join([*names, text, *(read(each) for each in own_scripts if each.exists())])
    return next((reason for reason, sign in RULES.items() if re.search(sign, everything)), None)


def find_tests(checkout: Path, folder: str) -> Iterator[Test]:
    for path in sorted((checkout / folder.rpartition("/")[0]).rglob("*.*")):
        source = path.relative_to(checkout)
        if path.is_file() and str(source).startswith(folder):
            text = "" if HELPER_FOLDERS & set(source.parts) else read(path)
            for scope in scopes_of(path, text) if text else []:
                yield Test(folder, source, scope, reason_to_leave_out(path, text, scope))


def copy_checkout(checkout: Path, root: Path, tests: list[Test]) -> None:
    """A page's root cannot link to files outside it, and the checkout is not ours to change."""
    for name in {*SHARED_FOLDERS, *(test.source.parts[0] for test in tests)}:
        source = Path(name, "webappapis") if name == "html" else Path(name)
        shutil.copytree(checkout / source, root / source)
    (root / "resources/testharnessreport.js").write_text(REPORT_SCRIPT)
    # The tests' own server knows this file by two names.
    shutil.copy(root / "resources/webidl2/lib/webidl2.js", root / "resources/WebIDLParser.js")


def write_page(root: Path, test: Test) -> Path:
    """Makes the page that the tests' own server would make for a script."""
    path = root / test.source
    if path.suffix != ".js":
        return path
    text = read(path)
    scripts = [*metadata(text, "script"), path.name]
    in_window = json.dumps(test.scope == "window")
    flags = f"self.GLOBAL = {{ isWindow: () => {in_window}, isWorker: () => !{in_window} }};"
    if test.scope == "window":
        body = f"<script>{flags}</script>"
        body += "".join(f'<script src="{name}"></script>' for name in scripts)
    else:
        worker = path
        if not path.name.endswith(".worker.js"):
            worker = path.with_suffix(f".{test.scope}.js")
            imports = json.dumps(["/resources/testharness.js", *scripts])
            worker.write_text(f"{flags} importScripts(...{imports}); done();")
        start = f"new {WORKERS[test.scope]}('{worker.name}')"
        body = f"<script>fetch_tests_from_worker({start})</script>"
    page = path.with_suffix(f".{test.scope}.html")
    timeout = "".join(f"<meta name=timeout content={each}>" for each in metadata(text, "timeout"))
    page.write_text(
        f"<!DOCTYPE html><meta charset=utf-8>{timeout}"
        "<script src=/resources/testharness.js></script>"
        f"<script src=/resources/testharnessreport.js></script><div id=log></div>{body}"
    )
    return page


def run_test(command: list[str], root: Path, test: Test) -> None:
    """A page that gives no results counts as one failed subtest."""
    page = write_page(root, test)
    try:
        run = subprocess.run(
            [*command, "--root", root, page],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        test.failures.append((WHOLE_PAGE, "the run did not end"))
        return
    reports = [line for line in run.stdout.split("\n") if line.startswith(PREFIX)]
    if not reports:
        test.failures.append((WHOLE_PAGE, f"no results, status {run.returncode}: {run.stderr}"))
        return
    for name, passed, message in json.loads(reports[0].removeprefix(PREFIX)):
        if passed:
            test.passed += 1
        else:
            test.failures.append((name, message or "timed out, or did not run"))


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def run_in_chromium(url: str) -> set[str]:
    """Returns the names of the subtests that pass."""
    with running(CHROMIUM, f"location.replace({json.dumps(url)})") as run:
        while run.process.poll() is None:
            # Many tests throw on purpose, which ends read_line.
            with suppress(RunFailedError):
                results = json.loads(run.read_line())
                failed = {name for name, passed, _ in results if not passed}
                return {WHOLE_PAGE, *(name for name, _, _ in results)} - failed
    raise RunFailedError(f"Chromium gave no results for {url}")


def ask_chromium(root: Path, tests: list[Test]) -> None:
    """An old checkout tests rules that have changed, and some that no browser ever followed."""
    handler = functools.partial(QuietHandler, directory=str(root))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for test in tests:
            page = write_page(root, test).relative_to(root)
            test.passed_by_chromium = run_in_chromium(
                f"http://127.0.0.1:{server.server_port}/{page}"
            )
        server.shutdown()


def print_details(tests: list[Test], show_left_out: bool) -> None:
    for test in tests:
        if test.left_out and show_left_out:
            print(f"{test}: left out, {test.left_out}")
        elif test.failures:
            print(f"{test}: {test.passed} passed, {len(test.failures)} failed")
            for name, message in test.failures:
                note = "[Chromium too] " if test.fails_in_chromium(name) else ""
                print("    " + " ".join(f"{note}{name}: {message}".split())[:300])


def print_table(tests: list[Test]) -> bool:
    """Returns whether each folder reaches the goal."""
    print("| Folder | Subtests passed | Failed | Share | Pages run | Pages left out |")
    print("|---|--:|--:|--:|--:|---|")
    shares = []
    for folder in dict.fromkeys(test.folder for test in tests):
        own = [test for test in tests if test.folder == folder]
        passed = sum(test.passed for test in own)
        failed = sum(len(test.failures) for test in own)
        reasons = Counter(test.left_out for test in own if test.left_out)
        left_out = "; ".join(f"{count} {reason}" for reason, count in reasons.most_common())
        shares.append(passed / (passed + failed) if passed + failed else 1)
        share = f"{shares[-1]:.1%}" if passed + failed else ""
        shared = sum(test.fails_in_chromium(name) for test in own for name, _ in test.failures)
        failed_text = f"{failed} ({shared} in Chromium too)" if shared else failed
        cells = [passed, failed_text, share, len(own) - reasons.total(), left_out or 0]
        print(f"| `{folder}*` | {' | '.join(map(str, cells))} |")
    return min(shares) >= GOAL


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a copy of web-platform-tests")
    parser.add_argument("paths", nargs="*", help="run only the tests whose paths start so")
    parser.add_argument("--clock", choices=["virtual", "real"], default="virtual")
    parser.add_argument("--jobs", type=int, default=1, help="how many pages to run at once")
    parser.add_argument("--left-out", action="store_true", help="list each page that is left out")
    parser.add_argument(
        "--chromium", action="store_true", help="say which failures Chromium has too"
    )
    options = parser.parse_args()
    program = Path(os.environ.get("BROWSERSIM_BUILD", ROOT / "build")) / "bin" / "browsersim"
    if not program.exists():
        parser.error(f"{program} is missing; run ./dev build")
    if not (options.checkout / "resources/testharness.js").exists():
        parser.error(f"{options.checkout} has no resources/testharness.js")
    tests = [
        test
        for folder in FOLDERS
        for test in find_tests(options.checkout, folder)
        if str(test.source).startswith(tuple(options.paths) or "")
    ]
    if not tests:
        parser.error(f"no test's path starts so; the folders are {', '.join(FOLDERS)}")

    command = [str(program), "run", "--clock", options.clock, "--for", PAGE_TIME]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        root = Path(folder)
        copy_checkout(options.checkout, root, tests)
        chosen = [test for test in tests if not test.left_out]
        list(pool.map(lambda test: run_test(command, root, test), chosen))
        if options.chromium:
            ask_chromium(root, [test for test in chosen if test.failures])
    print_details(tests, options.left_out)
    return 0 if print_table(tests) else 1


if __name__ == "__main__":
    sys.exit(main())
