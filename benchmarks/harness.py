"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]

_BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Server(NamedTuple):
    url: str
    port: int
    pid: int
    log: Path


def find_browser() -> str | None:
    """GBVIZ_BROWSER names another."""
    names = [os.environ["GBVIZ_BROWSER"]] if "GBVIZ_BROWSER" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=QUIET)


def gbviz_command(*arguments: str) -> list[str]:
    return [sys.executable, "-m", "gbviz", *arguments, "--no-browser", "--port"]


def streamlit_command(script: Path, *options: str) -> list[str]:
    run = [sys.executable, "-m", "streamlit", "run", str(script)]
    return [*run, "--server.headless=true", *options, "--server.port"]


@contextmanager
def serving(
    command: list[str], folder: Path = ROOT, port: int = 0, **variables: str
) -> Iterator[Server]:
    """`command` ends with the option that takes the port. `variables` join its environment."""
    if not port:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch, (Path(scratch) / "log").open("w") as log:
        process = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=os.environ | variables, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 60
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", port, process.pid, Path(log.name))
        finally:
            process.kill()
            process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
