"""A real Chromium under test's control, over the DevTools protocol."""

import base64
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness import Json
from runtimes import CHROMIUM

# Nothing comes near this; it only keeps a stuck page from stopping the tests.
WAIT_MS = 60_000

KEY_CODES = {"Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
CONTROL = 2


class Chromium:
    def __init__(self, profile: str) -> None:
        # With --remote-debugging-pipe it reads descriptor 3 and writes 4, and opens no port.
        command = [word for word in CHROMIUM.command if "{}" not in word]
        command += ["--remote-debugging-pipe", f"--user-data-dir={profile}"]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.events: list[Json] = []
        self._unread = b""
        self._calls = 0

    def call(self, method: str, session: str | None = None, **params: Any) -> Json:
        self._send(method, session, params)
        wanted = self._calls
        watchdog = threading.Timer(2 * WAIT_MS / 1000, self.process.kill)
        watchdog.start()
        try:
            while (message := self._receive()).get("id") != wanted:
                self.events.append(message)
                if message.get("method") == "Page.javascriptDialogOpening":
                    answer = {"accept": True, "promptText": message["params"]["defaultPrompt"]}
                    self._send("Page.handleJavaScriptDialog", message["sessionId"], answer)
        finally:
            watchdog.cancel()
        assert "error" not in message, f"{method}: {message['error']}"
        result: Json = message["result"]
        return result

    def _send(self, method: str, session: str | None, params: Json) -> None:
        assert self.process.stdin
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": params}
        if session:
            message["sessionId"] = session
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()

    def _receive(self) -> Json:
        assert self.process.stdout
        while b"\0" not in self._unread:
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has ended"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        message: Json = json.loads(text)
        return message


@contextmanager
def chromium() -> Iterator[Chromium]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Chromium(profile)
        # It ends when its pipe is closed.
        with browser.process:
            yield browser


class Tab:
    """A tab of a projector's size, with storage and a download folder of its own."""

    def __init__(self, browser: Chromium, downloads: Path) -> None:
        self._browser = browser
        self._context = browser.call("Target.createBrowserContext")
        target = browser.call("Target.createTarget", url="about:blank", **self._context)
        self._session = browser.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        browser.call(
            "Browser.setDownloadBehavior",
            behavior="allow",
            downloadPath=str(downloads),
            **self._context,
        )
        for domain in "Page", "Runtime", "Log":
            self.call(f"{domain}.enable")
        self.resize(1280, 720)

    def call(self, method: str, **params: Any) -> Json:
        return self._browser.call(method, self._session, **params)

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def close(self) -> None:
        self._browser.call("Target.disposeBrowserContext", **self._context)

    def problems(self) -> list[str]:
        """Uncaught exceptions, and whatever the content security policy blocked."""
        events = [
            e["params"]
            for e in self._browser.events
            if e.get("sessionId") == self._session and "params" in e
        ]
        thrown = [e["exceptionDetails"] for e in events if "exceptionDetails" in e]
        logged = [e["entry"] for e in events if e.get("entry", {}).get("source") == "security"]
        return [str(problem) for problem in thrown + logged]

    def open(self, url: str) -> None:
        """Loads the page afresh, even if only the fragment differs."""
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=url)

    def evaluate(self, expression: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, f"{reply['exceptionDetails']}\n{self.problems()}"
        return reply["result"].get("value")

    def wait(self, condition: str) -> Any:
        """Waits until the expression is truthy."""
        return self.evaluate(f"""(async () => {{
            for (const end = Date.now() + {WAIT_MS}; Date.now() < end; ) {{
              const value = {condition};
              if (value) return value;
              await new Promise((resolve) => setTimeout(resolve, 10));
            }}
            throw new Error({json.dumps(condition)} + ' never held: ' + document.body.innerText);
        }})()""")

    def texts(self, selector: str) -> list[str]:
        """The text of each element that matches and is displayed."""
        texts: list[str] = self.evaluate(
            f"""[...document.querySelectorAll({json.dumps(selector)})]
                .filter((element) => element.checkVisibility())
                .map((element) => element.textContent)"""
        )
        return texts

    def text(self, selector: str) -> str:
        return "".join(self.texts(selector))

    def box(self, selector: str, text: str = "") -> Json:
        """Waits for an element that is displayed and enabled, and has that text if one is given."""
        box: Json = self.wait(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((e) => e.checkVisibility() && !e.disabled)
            .filter((e) => {json.dumps(not text)} || e.textContent === {json.dumps(text)})
            .slice(0, 1)
            .map((e) => (e.scrollIntoView({{block: 'nearest'}}), e.getBoundingClientRect()))
            [0]?.toJSON()""")
        return box

    def mouse(self, kind: str, x: float, y: float, **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)

    def click_at(self, x: float, y: float) -> None:
        for kind in "Pressed", "Released":
            self.mouse(kind, x, y, button="left", clickCount=1)

    def click(self, selector: str, text: str = "") -> None:
        box = self.box(selector, text)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, key: str, modifiers: int = 0) -> None:
        code = KEY_CODES.get(key) or ord(key.upper())
        for kind in "keyDown", "keyUp":
            self.call(
                "Input.dispatchKeyEvent",
                type=kind,
                key=key,
                windowsVirtualKeyCode=code,
                modifiers=modifiers,
            )

    def replace_text(self, selector: str, text: str) -> None:
        """Clicks in a field, selects all and pastes."""
        self.click(selector)
        self.press("a", CONTROL)
        self.call("Input.insertText", text=text)

    def choose(self, selector: str, value: str) -> None:
        """Sets a list or a slider."""
        self.box(selector)
        self.evaluate(f"""{{
            const control = document.querySelector({json.dumps(selector)});
            control.value = {json.dumps(value)};
            for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
        }}""")

    def upload(self, selector: str, file: Path) -> None:
        expression = f"document.querySelector({json.dumps(selector)})"
        found = self.call("Runtime.evaluate", expression=expression)["result"]
        self.call("DOM.setFileInputFiles", files=[str(file)], objectId=found["objectId"])

    def screenshot(self) -> bytes:
        self.evaluate("Promise.allSettled(document.getAnimations().map((a) => a.finished))")
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
