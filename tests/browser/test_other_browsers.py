"""A short visit in Firefox and in WebKit, through their own WebDrivers."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from benchmarks.static_host import hosting
from gbviz.handouts.export import offline_lesson
from gbviz.workspace.examples import TROLL_2, example
from tests.browser.test_faulty_hosts import hang_up
from tests.helpers import give_up, walkthrough


def program(*names):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or give_up(f"{names[0]} is not installed.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    driver, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen([*screen, "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE) as xvfb:
        try:
            variables = {**os.environ, "DISPLAY": f":{int(xvfb.stdout.readline())}"}
            service = webdriver.WebKitGTKService(driver, env=variables)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            xvfb.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_edit_step_reload_and_work_offline(start, server, site_folder, tmp_path):
    with start() as browser, hosting(site_folder) as host:

        def until(condition):
            script = f"const $ = (s) => document.querySelector(s); return {condition}"
            return WebDriverWait(browser, 40, 0.1).until(lambda _: browser.execute_script(script))

        def steps_to(step):
            for each in range(1, step + 1):
                ActionChains(browser).send_keys(Keys.PAGE_DOWN).perform()
                until(f"$('.stage').dataset.step === '{each}'")

        browser.set_window_size(1366, 860)
        for url in server.url, f"{host.url}/":
            browser.get(url)
            until("$('.stage[data-step]') && $('.stops')")
            until("""$('[aria-label="Age, row 2"]')""").click()
            ActionChains(browser).send_keys("30", Keys.ENTER).perform()
            steps_to(6)
            until("$('.stage tbody').rows[1].cells[2].textContent === '30'")
            heading = until("$('.stage h2').textContent")
            browser.refresh()
            assert until("$('.stage[data-step=\"6\"] h2')?.textContent") == heading
            assert until("""$('[aria-label="Age, row 2"]')?.value""") == "30"

        until("document.body.dataset.offline")
        host.fault = hang_up
        browser.get("about:blank")  # as Firefox's driver refreshes past any service worker
        browser.get(f"{host.url}/")
        until("document.body.dataset.state === 'live'")
        assert until("""$('[aria-label="Age, row 2"]')?.value""") == "30"

        (file := tmp_path / "lesson.html").write_text(
            offline_lesson(walkthrough(example(TROLL_2)), TROLL_2), "utf-8"
        )
        browser.get(file.as_uri())
        until("$('.stage[data-step]')")
        steps_to(8)
        assert until("$('.stage h2').textContent") == "Leaf A outputs −3.000"
        assert until("getComputedStyle($('.leaf.here rect')).fill") == "rgb(255, 243, 201)"
        assert until("document.querySelectorAll('.scatterlayer .point').length") >= 12
