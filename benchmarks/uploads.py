"""From dropping a file on the Data page to the first painted step, and the steps after it.

GBVIZ_TABLES lists further files to time, separated as in PATH.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import chromium, gbviz_command, serving
from benchmarks.pages import STAGE, Timings, open_gbviz, redraw, step
from benchmarks.tables import synthetic


def report() -> Iterator[str]:
    yield "| File | Upload to first step, ms | Step, median | p95 | Edit, median |"
    yield "|---|--:|--:|--:|--:|"
    with (
        chromium() as browser,
        serving(gbviz_command()) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        files = [
            Path(name) for name in os.environ.get("GBVIZ_TABLES", "").split(os.pathsep) if name
        ]
        for rows in (1000, 10_000, 100_000):
            files.append(Path(folder) / f"{rows:,} rows")
            synthetic(rows, categorical=True, seed=11).to_csv(files[-1], index=False)
        for file in files:
            with open_gbviz(browser, server.url) as page:
                page.get_by_role("link", name="Data").click()
                page.get_by_test_id("editor").get_by_text("Add column").wait_for()
                start = time.perf_counter()
                page.locator("input[type=file]").set_input_files(file)
                page.wait_for_function("document.body.innerText.includes('Decimal mark')")
                page.get_by_role("button", name="Step through it").click()
                page.wait_for_function(f"{STAGE}?.dataset.step")
                taken = 1e3 * (time.perf_counter() - start)
                steps = Timings.of([step(page, pause=200) for _ in range(25)])
                edits = []
                for value in (31, 32, 33):
                    page.get_by_test_id("editor").locator("input").nth(3).fill(str(value))
                    edits.append(redraw(page, "Enter"))
            edit = Timings.of(edits).median
            yield f"| {file.name} | {taken:,.0f} | {steps.median:.0f} | {steps.p95:.0f} | {edit:,.0f} |"
