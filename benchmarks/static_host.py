"""A static web host on loopback. Like most real ones it compresses text, and answers "not modified"."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

_TEXT = ".html", ".js", ".css", ".json", ".svg"


class StaticHost(NamedTuple):
    url: str
    sent: list[int]  # the bytes of each file that it has sent


@contextmanager
def hosting(folder: Path) -> Iterator[StaticHost]:
    """The files must not change meanwhile."""
    sent: list[int] = []

    @cache
    def body_of(file: Path) -> bytes:
        return gzip.compress(file.read_bytes(), 6) if file.suffix in _TEXT else file.read_bytes()

    class Handler(SimpleHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self) -> None:
            file = Path(self.translate_path(self.path))
            file = file / "index.html" if self.path.endswith("/") else file
            if not file.is_file():
                super().do_GET()  # which adds a folder's slash, or refuses
                return
            body = b"" if "If-None-Match" in self.headers else body_of(file)
            self.send_response(304 if "If-None-Match" in self.headers else 200)
            self.send_header("Content-Type", self.guess_type(file))
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", '"unchanging"')
            if file.suffix in _TEXT:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            sent.append(len(body))
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(ConnectionError):  # the tab was closed
                self.directory = str(folder)
                super().handle()

        def log_message(self, *_: Any) -> None:
            pass

    for script in folder.rglob("*.js"):  # a real host has these ready
        body_of(script)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield StaticHost(f"http://127.0.0.1:{server.server_port}", sent)
        finally:
            server.shutdown()
