"""From a key press to the painted result, in gbviz and in the conventional page."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import ROOT, Server, chromium, gbviz_command, serving, streamlit_command

TROLL_2 = ROOT / "gbviz" / "data" / "examples" / "troll2.csv"
HERE = Path(__file__).parent
STAGE = "document.querySelector('[data-testid=stage]')"
TITLES = "[...document.querySelectorAll('.gtitle')].map((title) => title.textContent)"
PAUSE_MS = 700  # between presses: a glide ends, as it would for a reader


class Timings(NamedTuple):
    milliseconds: list[float]
    blank_frames: int

    @classmethod
    def of(cls, presses: list[tuple[float, int]]) -> "Timings":
        return cls([time for time, _ in presses], sum(blank for _, blank in presses))

    @property
    def median(self) -> float:
        return statistics.median(self.milliseconds)

    @property
    def p95(self) -> float:
        return float(np.percentile(self.milliseconds, 95))


def press(page: Page, key: str, done: str, pause: int = PAUSE_MS) -> tuple[float, int]:
    """`done` is a JavaScript condition."""
    page.wait_for_timeout(pause)
    page.evaluate((HERE / "stopwatch.js").read_text().split("\n", 2)[2], done)
    page.keyboard.press(key)
    milliseconds, blank = page.evaluate("window.timing")
    return milliseconds, blank


def open_page(browser: Browser, url: str, ready: str) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.goto(url)
    page.wait_for_function(ready, timeout=120_000)
    return page


def open_gbviz(browser: Browser, url: str) -> Page:
    return open_page(browser, url, f"{STAGE}?.dataset.step")


def open_baseline(browser: Browser, url: str) -> Page:
    return open_page(browser, url, f"{TITLES}.length === 3")


@contextmanager
def baseline(table: Path = TROLL_2, trees: int = 2, leaves: int = 3) -> Iterator[Server]:
    """Run away from our own configuration, with Streamlit's defaults but for privacy."""
    private = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    *command, port_option = streamlit_command(HERE / "baseline_app.py", *private)
    with tempfile.TemporaryDirectory() as folder:
        arguments = [str(table), str(trees), str(leaves)]
        with serving([*command, *arguments, port_option], Path(folder)) as server:
            yield server


def baseline_press(page: Page, key: str) -> tuple[float, int]:
    page.wait_for_timeout(PAUSE_MS)
    old = page.evaluate(f"{TITLES}[0]")
    return press(page, key, f"{TITLES}.filter((title) => title !== '{old}').length === 3", 0)


def step(page: Page, key: str = "ArrowRight", pause: int = PAUSE_MS) -> tuple[float, int]:
    old = page.evaluate(f"{STAGE}.dataset.step")
    return press(page, key, f"{STAGE}.dataset.step !== '{old}'", pause)


def redraw(page: Page, key: str) -> tuple[float, int]:
    old = page.evaluate(f"{STAGE}.dataset.deck")
    return press(page, key, f"{STAGE}.dataset.deck !== '{old}'")


def measure_gbviz(page: Page) -> dict[str, Timings]:
    steps = [step(page) for _ in range(25)]
    page.get_by_role("button", name="Tree 1").click()
    page.get_by_role("button", name="Update").click()
    page.keyboard.press("ArrowRight")
    edits = []
    for age in [15, 87] * 6:  # each changes the trees, and so every number
        page.get_by_label("Age, row 2").fill(str(age))
        edits.append(redraw(page, "Enter"))
    return {"Step": Timings.of(steps), "Edit": Timings.of(edits), "Setting": _slide(page, redraw)}


def measure_baseline(page: Page) -> dict[str, Timings]:
    steps = [baseline_press(page, "ArrowRight") for _ in range(15)]
    grid = page.get_by_test_id("stSidebar").locator(".dvn-scroller")
    edits = []
    for age in [15, 87] * 6:
        grid.click(position={"x": 170, "y": 88})
        page.wait_for_timeout(300)
        page.keyboard.press("Enter")
        page.locator("input.gdg-input").fill(str(age))
        edits.append(baseline_press(page, "Enter"))
    setting = _slide(page, baseline_press)
    return {"Step": Timings.of(steps), "Edit": Timings.of(edits), "Setting": setting}


def _slide(page: Page, time: Callable[[Page, str], tuple[float, int]]) -> Timings:
    page.keyboard.press("Tab")
    page.get_by_role("slider", name="Learning rate").focus()
    return Timings.of([time(page, key) for key in ["ArrowLeft", "ArrowRight"] * 6])


def report() -> Iterator[str]:
    with chromium() as browser:
        with serving(gbviz_command()) as server, open_gbviz(browser, server.url) as page:
            ours = measure_gbviz(page)
        with baseline() as server, open_baseline(browser, server.url) as page:
            theirs = measure_baseline(page)
    yield "| To painted step | gbviz, ms | p95 | Baseline, ms | Ratio | Blank frames | Baseline's |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    for name, a in ours.items():
        b = theirs[name]
        yield (
            f"| {name} | {a.median:.0f} | {a.p95:.0f} | {b.median:.0f} | {b.median / a.median:.1f} "
            f"| {a.blank_frames} | {b.blank_frames} |"
        )
