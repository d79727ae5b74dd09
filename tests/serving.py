"""`browsersim serve`, for the tests of its requests and of its page."""

import base64
import json
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

from background import next_line, started
from harness import TIMEOUT_SECONDS, Argument, Json


def program(files: Mapping[str, str], **options: object) -> Json:
    """The first file is the page."""
    listed = [
        {"name": name, "data": base64.b64encode(text.encode()).decode()}
        for name, text in files.items()
    ]
    return {"files": listed, "pages": [next(iter(files))], **options}


def console_of(recording: Json) -> list[str]:
    marks = [event for event in recording["traceEvents"] if event["name"] == "CONSOLE"]
    return [mark["args"].get("detail", "") for mark in marks]


@dataclass
class Server:
    process: "subprocess.Popen[str]"
    # As printed, with the token.
    address: str
    class_address: str

    @property
    def origin(self) -> str:
        return self.address.partition("/#")[0]

    @property
    def token(self) -> str:
        return self.address.partition("#token=")[2]

    @contextmanager
    def open(
        self,
        path: str,
        body: Json | str | None = None,
        token: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Iterator[HTTPResponse]:
        sent = {"Authorization": f"Bearer {self.token if token is None else token}"}
        text = json.dumps(body) if isinstance(body, dict) else body
        with closing(HTTPConnection(urlsplit(self.origin).netloc, timeout=TIMEOUT_SECONDS)) as http:
            http.request("GET" if text is None else "POST", path, text, {**sent, **(headers or {})})
            with http.getresponse() as response:
                yield response

    def ask(
        self,
        path: str,
        body: Json | str | None = None,
        token: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> tuple[int, str]:
        with self.open(path, body, token, headers) as response:
            return response.status, response.read().decode()

    def get(self, path: str, body: Json | None = None, token: str | None = None) -> Json:
        status, text = self.ask(path, body, token)
        assert status == 200, text
        answer: Json = json.loads(text)
        return answer

    def join(self) -> str:
        status, token = self.ask("/join", token=self.class_address.partition("#class=")[2])
        assert status == 200, token
        return token


@contextmanager
def serving(*arguments: Argument, cwd: Path) -> Iterator[Server]:
    with started("serve", "--port", "0", *arguments, cwd=cwd) as process:
        line = next_line(process)
        assert line, next_line(process, "stderr")
        for_class = next_line(process).split()[-1] if "--classroom" in arguments else ""
        try:
            yield Server(process, line.split()[-1], for_class)
        finally:
            process.terminate()
            assert process.wait(TIMEOUT_SECONDS) == 0
