"""Wide and many-class tables, at a usual size and ten times it, under a cap on memory.

It reads /proc, so it needs Linux.
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.harness import ROOT, chromium, gbviz_command, serving
from benchmarks.pages import STAGE
from benchmarks.tables import many_columns

CAP = 1500 * 2**20  # of all that a process may allocate, threads' stacks included
SHAPES = [(4, 8), (32, 2)]  # features and classes
_PATIENCE_MS = 300_000


def _cap(pid: int) -> None:
    resource.prlimit(pid, resource.RLIMIT_DATA, (CAP, CAP))


def _peak_megabytes(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


def _trace(file: Path) -> list[float]:
    """Its seconds and peak."""
    command, start, peak = [sys.executable, "-m", "gbviz", "trace", file], time.monotonic(), 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=quiet, stderr=quiet) as process:
        _cap(process.pid)
        while process.poll() is None:
            peak = max(peak, _peak_megabytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"gbviz trace failed on {file.name}.")
    return [time.monotonic() - start, peak]


def _server(browser: Browser, file: Path) -> list[float]:
    """A fresh server's peak by the first step, and by the end of Teach's download."""
    with serving(gbviz_command()) as server, browser.new_context() as context:
        _cap(server.pid)
        page = context.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.goto(f"{server.url}/data")
        page.get_by_test_id("editor").get_by_text("Add column").wait_for()
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("combobox", name="Decimal mark").wait_for()
        page.get_by_role("button", name="Step through it").click()
        page.wait_for_function(f"{STAGE}?.dataset.step")
        taught = _peak_megabytes(server.pid)
        page.get_by_role("link", name="Teach").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Every number").click()
        download.value.path()
        return [taught, _peak_megabytes(server.pid)]


def report() -> Iterator[str]:
    heads = "File, MB | `gbviz trace`, s | Its memory, MB | Server's | With the download"
    yield f"| Rows × columns | Classes | {heads} |"
    yield "|---|" + "--:|" * 6
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        for features, classes in SHAPES:
            for rows in (10_000, 100_000):
                many_columns(rows, features, classes).to_csv(file, index=False)
                figures = " | ".join(f"{n:,.0f}" for n in _trace(file) + _server(browser, file))
                size = file.stat().st_size / 1e6
                yield f"| {rows:,} × {features + 1} | {classes} | {size:.1f} | {figures} |"
