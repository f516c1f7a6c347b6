"""`python -m docs.screenshots` remakes the README's pictures from the real app."""

from pathlib import Path

from playwright.sync_api import Page

from benchmarks.harness import chromium, gbviz_command, serving
from benchmarks.pages import open_gbviz


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)  # until every glide has ended
    page.screenshot(path=Path(__file__).parent / f"{name}.png")


with chromium() as browser, serving(gbviz_command()) as server:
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
