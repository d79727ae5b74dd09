"""A real HTTP server on loopback, which does what each request's query asks.

/echo answers with the request as JSON, /bytes with `size` bytes (gzipped with `gzip`), /drip with a
byte every 10 ms for ever, /cut with less than it promised, and /log with the requests so far whose
query has the same `tag`. Any other path is one of `pages`, or a file of tests/network. On all of
them `status` sets the status, `delay` waits that many milliseconds, and each `header=Name:value` is
sent back; a preflight gets those of `preflight=Name:value` instead.
"""

import contextlib
import gzip
import json
import mimetypes
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

PAGES = Path(__file__).parent / "network"


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.log: list[tuple[str, str]] = []
        self.pages: dict[str, str] = {}
        self.client_ports: set[int] = set()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_: object) -> None:
        pass

    def answer(self) -> None:
        url = urlsplit(self.path)
        self.query = parse_qs(url.query, keep_blank_values=True)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.client_ports.add(self.client_address[1])
        if url.path != "/log":
            notes = [self.headers[n] for n in ("Access-Control-Request-Headers", "If-None-Match")]
            self.server.log.append(
                (self.option("tag"), " ".join([self.command, *filter(None, notes)]))
            )
        time.sleep(int(self.option("delay", "0")) / 1000)

        is_preflight = "Access-Control-Request-Method" in self.headers
        unchanged = "If-None-Match" in self.headers
        self.send_response(
            204 if is_preflight else 304 if unchanged else int(self.option("status", "200"))
        )
        for header in self.query.get("preflight" if is_preflight else "header", []):
            self.send_header(*header.split(":", 1))
        if is_preflight or unchanged:
            self.end_headers()
        elif url.path == "/drip":
            self.drip()
        else:
            self.send_body(url.path)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = do_OPTIONS = answer

    def option(self, name: str, default: str = "") -> str:
        return self.query.get(name, [default])[0]

    def drip(self) -> None:
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        while True:
            self.wfile.write(b"x")
            time.sleep(0.01)

    def send_body(self, path: str) -> None:
        body = self.content(path)
        if "gzip" in self.query:
            body = gzip.compress(body)
            self.send_header("Content-Encoding", "gzip")
        self.close_connection = path == "/cut"
        self.send_header("Content-Length", str(len(body) + self.close_connection))
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/json")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def content(self, path: str) -> bytes:
        if path == "/echo":
            headers = {name.lower(): value for name, value in self.headers.items()}
            echo = {"method": self.command, "body": self.body.decode("latin-1"), **headers}
            return json.dumps(echo).encode()
        if path == "/log":
            wanted = self.option("tag")
            return json.dumps([line for tag, line in self.server.log if tag == wanted]).encode()
        if path in self.server.pages:
            return self.server.pages[path].encode()
        file = PAGES / Path(path).name
        return file.read_bytes() if file.is_file() else b"x" * int(self.option("size", "1"))


@contextlib.contextmanager
def serve() -> Iterator[Server]:
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
