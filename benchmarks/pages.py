"""From a key press to the painted result, in gbviz and in the conventional page."""

import itertools
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import ROOT, Server, chromium, gbviz_command, serving, streamlit_command
from benchmarks.tables import synthetic
from gbviz.data.writing import sheet_csv
from gbviz.workspace.shapes import Recipe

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
        return cls([taken for taken, _ in presses], sum(blank for _, blank in presses))

    @property
    def median(self) -> float:
        return statistics.median(self.milliseconds)

    @property
    def p95(self) -> float:
        return float(np.percentile(self.milliseconds, 95))


Result = tuple[str, Timings, Timings]  # a measure, for gbviz and for the baseline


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
    steps = [step(page) for _ in range(27)]
    page.get_by_role("button", name="Tree 1").click()
    page.get_by_role("button", name="Update").click()
    page.keyboard.press("ArrowRight")
    edits = []
    for age in [15, 87] * 6:  # each changes the trees, and so every number
        page.get_by_label("Age, row 2").fill(str(age))
        edits.append(redraw(page, "Enter"))
    timings = {
        "Step": Timings.of(steps),
        "Edit": Timings.of(edits),
        "Setting": _slide(page, redraw),
    }
    return timings | {"Other settings": _other_settings(page)}


def _other_settings(page: Page) -> Timings:
    """A switch, a list and a typed number, in turn."""
    page.get_by_text("More settings").click()
    page.keyboard.press("Tab")  # so that the arrow keys belong to the list
    presses = []
    for turn in range(4):
        page.get_by_role("switch", name="Round like the video").focus()
        presses.append(redraw(page, "Space"))
        page.get_by_role("combobox", name="Method").focus()
        presses.append(redraw(page, "ArrowUp" if turn % 2 else "ArrowDown"))
        page.get_by_role("textbox", name="Learning rate, as a number").fill(f"0.{turn + 1}")
        presses.append(redraw(page, "Enter"))
    return Timings.of(presses)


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
    return {
        "Step": Timings.of(steps),
        "Edit": Timings.of(edits),
        "Setting": setting,
        "Other settings": setting,
    }


def _slide(page: Page, timed: Callable[[Page, str], tuple[float, int]]) -> Timings:
    page.keyboard.press("Tab")
    page.get_by_role("slider", name="Learning rate").focus()
    return Timings.of([timed(page, key) for key in ["ArrowLeft", "ArrowRight"] * 6])


def default_lesson(browser: Browser) -> Iterator[Result]:
    with serving(gbviz_command()) as server, open_gbviz(browser, server.url) as page:
        ours = measure_gbviz(page)
    with baseline() as server, open_baseline(browser, server.url) as page:
        theirs = measure_baseline(page)
    for name, timings in ours.items():
        yield f"{name}, default lesson", timings, theirs[name]


def long_lesson(browser: Browser, folder: Path) -> Iterator[Result]:
    synthetic(1000, seed=7).to_csv(file := folder / "long.csv", index=False)
    command = gbviz_command(str(file), "--n-trees", "100", "--max-leaves", "8")
    with serving(command) as server, open_gbviz(browser, server.url) as page:
        steps = Timings.of([step(page, pause=300) for _ in range(45)])
        jumps = Timings.of([step(page, "ArrowDown", pause=300) for _ in range(25)])
    with baseline(file, 100, 8) as server, open_baseline(browser, server.url) as page:
        theirs = Timings.of([baseline_press(page, "ArrowRight") for _ in range(6)])
    yield "Step, 1,000 rows × 100 trees", steps, theirs
    yield "Next tree, the same", jumps, theirs


def explore(browser: Browser, folder: Path) -> Iterator[Result]:
    (file := folder / "moons.csv").write_bytes(sheet_csv(Recipe().workspace().sheet))
    command = gbviz_command(
        str(file), "--n-trees", "50", "--max-leaves", "4", "--learning-rate", "0.8"
    )
    with serving(command) as server, open_gbviz(browser, server.url + "/explore") as page:
        scrub = Timings.of([step(page, "ArrowLeft", pause=300) for _ in range(25)])
        setting = _slide(page, redraw)
    with baseline(file, 50, 4) as server, open_baseline(browser, server.url) as page:
        steps = Timings.of([baseline_press(page, "ArrowRight") for _ in range(6)])
        yield "Scrub the map, 300 rows × 50 trees", scrub, steps
        yield "Setting, the same", setting, _slide(page, baseline_press)


def course(browser: Browser) -> Iterator[Result]:
    """A key on a slider takes the same way as a drag. The baseline has only its own slider."""
    with serving(gbviz_command()) as server, open_gbviz(browser, server.url + "/learn") as page:
        steps = Timings.of([step(page) for _ in range(21)])  # chapters 1 to 4
        page.get_by_role("slider", name="Step").fill("8")
        page.keyboard.press("Tab")
        page.get_by_role("slider", name="People at").focus()
        drags = Timings.of([redraw(page, "ArrowLeft") for _ in range(15)])
    with baseline() as server, open_baseline(browser, server.url) as page:
        theirs = Timings.of([baseline_press(page, "ArrowRight") for _ in range(6)])
        yield "Step, the course", steps, theirs
        yield "Drag a point, refitting 20 trees", drags, _slide(page, baseline_press)


def start_up(browser: Browser) -> Iterator[Result]:
    ours, theirs = [], []
    for _ in range(3):
        start = time.perf_counter()
        with serving(gbviz_command()) as server, open_gbviz(browser, server.url):
            ours.append(1e3 * (time.perf_counter() - start))
        start = time.perf_counter()
        with baseline() as server, open_baseline(browser, server.url):
            theirs.append(1e3 * (time.perf_counter() - start))
    yield "From the command to the first step", Timings(ours, 0), Timings(theirs, 0)


def report() -> Iterator[str]:
    yield "| To painted step | gbviz, ms | p95 | Baseline, ms | Ratio | Blank frames | In the baseline |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    with chromium() as browser, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = (
            default_lesson(browser),
            long_lesson(browser, folder),
            explore(browser, folder),
            course(browser),
            start_up(browser),
        )
        for title, a, b in itertools.chain(*parts):
            yield (
                f"| {title} | {a.median:,.0f} | {a.p95:,.0f} | {b.median:,.0f} | {b.median / a.median:.1f} "
                f"| {a.blank_frames} | {b.blank_frames} |"
            )
