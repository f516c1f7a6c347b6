import os

import pytest

from benchmarks.harness import chromium, find_browser, gbviz_command, serving
from tests.browser.app import App


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        give_up("No Chromium or Chrome was found. Install one, or set GBVIZ_BROWSER.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving(gbviz_command()) as server:
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. No test may raise an error or ask anything of another host."""
    apps = []

    def open_app(path="", url=server.url, **options):
        apps.append(App(browser, url, path, **options))
        return apps[-1]

    yield open_app
    faults = [error for app in apps for error in app.errors]
    for app in apps:
        if not app.page.is_closed():
            faults += app.page.get_by_test_id("stException").all_inner_texts()
            app.page.context.close()
    assert faults == []


@pytest.fixture
def app(visit):
    return visit().begin()
