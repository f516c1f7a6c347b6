"""The app as a visitor drives it."""

import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

PROJECTOR = {"width": 1366, "height": 768}


class App:
    def __init__(self, browser, url, path, context=None, prepare=None, **options):
        """With `context`, it is another tab of that browser. `prepare` is given the empty page."""
        options.setdefault("viewport", PROJECTOR)
        self.page = (context or browser.new_context(**options)).new_page()
        if prepare:
            prepare(self.page)
        self.page.set_default_timeout(20_000)
        self.url, self.errors = url, []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", self._check_host)
        self.stage = self.page.get_by_test_id("stage")
        self.editor = self.page.get_by_test_id("editor")
        self.heading = self.stage.locator("h2")
        self.page.goto(f"{url}/{path}" if url.startswith("http") else url)

    def _check_host(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.errors.append(f"Outside request: {request.url}")

    def ready(self):
        self.page.wait_for_selector("[data-testid=stage][data-step]")
        return self

    def on_troll_2(self):
        """In place of the shape with which Explore greets a newcomer."""
        self.ready().choose("Table", "Who loves Troll 2?")
        expect(self.stage).to_have_attribute("data-steps", "3")
        self.go(2)
        return self

    def begin(self):
        """Past the welcome, at the step that shows the whole table."""
        self.ready().go(1)
        self.stage.focus()
        return self

    @property
    def step(self):
        return int(self.stage.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.stage.get_attribute("data-steps"))

    def at(self, step):
        expect(self.stage).to_have_attribute("data-step", str(step))

    def press(self, key, step):
        self.page.keyboard.press(key)
        self.at(step)

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def write(self, text):
        for letter in text:
            self.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(letter, letter))

    def go(self, step):
        slider = self.stage.get_by_role("slider", name="Step")
        if self.stage.locator(".closing-in").count():  # the welcome has no step bar
            self.stage.get_by_role("button", name="Step through it →").click()
        slider.fill(str(step))
        self.at(step)

    def each_step(self):
        self.heading.click()
        self.press("Home", 0)
        yield 0
        for step in range(1, self.steps):
            if self.stage.locator("[data-stands-for=next]").count():  # Next would leave the deck
                self.go(step)
            else:
                self.press("ArrowRight", step)
            yield step

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def cell(self, column, row):
        return self.editor.get_by_label(f"{column}, row {row}", exact=True)

    def type(self, column, row, text):
        self.cell(column, row).fill(text)
        self.page.keyboard.press("Enter")

    def slide(self, label, stops):
        """As someone on a keyboard would."""
        self.page.keyboard.press("Tab")
        self.page.get_by_role("slider", name=label).focus()
        self.keys("ArrowRight " * stops)

    def number(self, label):
        """The one beside a slider."""
        return self.page.get_by_role("textbox", name=f"{label}, as a number", exact=True)

    def has_numbers(self, *texts):
        for index, text in enumerate(texts):
            expect(self.page.locator(".stops .reading").nth(index)).to_have_value(text)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)

    def has_chosen(self, label, option):
        field = self.page.get_by_role("combobox", name=label, exact=True)
        expect(field.locator(":checked")).to_have_text(option)

    def manage(self, name):
        self.click("Manage")
        self.click(name)

    def open(self, page):
        if page == "Why it works":  # it is not in the bar, so follow the link that a step would
            self.page.locator("a[href$=why]").first.dispatch_event("click")
            return
        link = self.page.get_by_role("link", name=page, exact=True)
        expect(link).to_have_count(1)  # until our styles load, a phone's links show as well
        link.first.click()  # the second may have been drawn since

    def upload(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def teach(self, content):
        """From the Data page, to the Walkthrough of a file."""
        self.upload(content)
        expect(self.page.get_by_role("combobox", name="Decimal mark")).to_be_visible()
        self.click("Step through it →")
        return self.begin()

    def says(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def shows_table(self, title):
        self.has_chosen("Table", title)

    def shared_link(self):
        self.click("Share")
        return self.page.get_by_role("dialog").locator("pre").inner_text()

    def download(self, name):
        with self.page.expect_download() as started:
            self.click(name)
        return started.value.path().read_bytes()

    def stored(self, shelf=None):
        """What the browser's store holds for this address, as JSON."""
        return self.page.evaluate(
            """async ([name, shelf]) => {
                const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
                const store = await result(indexedDB.open(name));
                const read = (each) => result(store.transaction(each).objectStore(each).getAll());
                const shelves = shelf ? [shelf] : [...store.objectStoreNames];
                return JSON.stringify(await Promise.all(shelves.map(read)));
            }""",
            [f"gbviz {urlsplit(self.url).path}/", shelf],
        )

    def has_stored(self, text, shelf=None):
        self.until(lambda: text in self.stored(shelf), f"The store does not hold {text!r}.")

    def until(self, condition, failure="It did not happen."):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, failure
            self.page.wait_for_timeout(50)

    def release(self, held):
        """The first of the requests that a route holds back, once it has been made."""
        self.until(lambda: held)
        held[0].continue_()

    def overflow(self):
        """What scrolls or is cut off."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll('[data-testid=stMain], .stage .scroll, .formula')]
                .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
                .map((e) => e.className)"""
        )
