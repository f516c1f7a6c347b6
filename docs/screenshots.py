"""`python -m docs.screenshots` remakes the README's pictures from the real app."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import HistGradientBoostingClassifier

import gbviz
from benchmarks.harness import chromium, gbviz_command, serving
from benchmarks.pages import open_gbviz


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)  # until every glide has ended
    page.screenshot(path=Path(__file__).parent / f"{name}.png")


def animate_the_staircase(page: Page) -> None:
    page.get_by_role("slider", name="Step").fill("6")
    frames = []
    for trees in (0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 25, 40):
        page.get_by_role("slider", name="Trees").fill(str(trees))
        page.get_by_text(f"The residuals, and tree {trees + 1}").wait_for()
        page.wait_for_timeout(300)
        picture = Image.open(io.BytesIO(page.locator(".figures").screenshot()))
        frames.append(picture.convert("RGB").quantize(64))
    pauses = [*[700] * (len(frames) - 1), 2500]
    file = Path(__file__).parent / "staircase.gif"
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=pauses, loop=0)


def explain_a_patient(page: Page) -> None:
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    y = y.map({0: "malignant", 1: "benign"})
    model = HistGradientBoostingClassifier(max_iter=40).fit(X, y)
    with tempfile.TemporaryDirectory() as folder:
        gbviz.explain(model, X, row=40).save(file := Path(folder) / "row.html")
        page.goto(file.as_uri())
        page.wait_for_selector("[data-step='0']")
    save(page, "explain")


with chromium() as browser, serving(gbviz_command()) as server:
    explain_a_patient(browser.new_page(viewport={"width": 1366, "height": 768}))
    with open_gbviz(browser, f"{server.url}/learn") as page:
        animate_the_staircase(page)
    with open_gbviz(browser, server.url) as page:
        for name in ("Tree 2", "Leaf outputs"):
            page.get_by_role("button", name=name, exact=True).click()
        save(page, "walkthrough")
    with open_gbviz(browser, f"{server.url}/explore") as page:
        page.emulate_media(color_scheme="dark")
        page.get_by_role("button", name="Try 300 rows").click()
        page.wait_for_selector("[data-step='50']")
        page.get_by_role("slider", name="Step").fill("7")
        page.get_by_role("heading").click()
        save(page, "explore")
