"""What only the static site has to do. Tests marked `both_hosts` cover what it shares with the app."""

import pytest
from playwright.sync_api import expect

from benchmarks.static_host import hosting
from gbviz.cli import main
from gbviz.workspace import lesson_files
from gbviz.workspace.documents import Lesson
from tests.browser.test_accessibility import serious_faults
from tests.helpers import workspace_of

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def host():
    return "site"


def test_it_steps_before_python_has_loaded_and_an_edit_made_meanwhile_is_applied(visit):
    held = []
    app = visit(
        prepare=lambda page: page.route("**/wasm.bin", lambda route: held.append(route)),
        service_workers="block",
    )
    app.ready().press("End", app.steps - 1)
    app.go(7)
    app.type("Age", 3, "50")
    app.slide("Trees", 1)
    app.says("Your change is kept")
    expect(app.heading).to_have_text("Split 2: Age ≤ 38?")
    app.says("Loading Python")
    app.release(held)
    expect(app.heading).to_have_text("Split 2: Age ≤ 41?")
    expect(app.stage.locator(".sum")).to_contain_text("Tree 3")
    expect(app.page.get_by_text("Your change is kept")).to_be_hidden()

    app.page.reload()  # the prepared steps are not this visitor's any more
    app.until(lambda: len(held) == 2)  # Python is asked for after any preview
    expect(app.stage).to_have_count(0)


def test_a_phone_can_look_about_and_make_changes_while_python_loads(visit):
    held = []
    app = visit(
        "explore",
        prepare=lambda page: page.route("**/wasm.bin", lambda route: held.append(route)),
        service_workers="block",
        viewport={"width": 390, "height": 844},
    )
    share = app.page.get_by_role("button", name="Share")
    app.says("Meanwhile, you can step through")
    expect(share).to_be_disabled()
    app.open("Learn")
    app.click("Change one for me")
    app.says("Your change is kept")
    app.open("Walkthrough")  # nothing covers the link, and the change does not blank the page
    app.says("This table's question")
    app.go(1)
    app.release(held)
    expect(share).to_be_enabled(timeout=60_000)
    expect(app.page.get_by_text("Loading Python")).to_be_hidden()
    expect(app.stage.locator(".play")).to_have_text("Play")  # Explore's greeting would play
    app.at(1)


def test_a_browser_that_cannot_run_python_says_so_and_still_steps(visit):
    app = visit("explore", prepare=lambda page: page.add_init_script("delete window.WebAssembly"))
    app.says("could not load Python")
    app.ready().go(8)
    expect(app.heading).to_have_text("Leaf A outputs −3.000")
    app.open("Learn")
    app.says("Will the cake turn out well?")


def test_links_and_lesson_files_pass_both_ways(visit, server, site):
    here = visit().ready()
    here.go(7)
    here.type("Age", 3, "50")
    address, _, lesson = here.shared_link().partition("#")
    assert address == f"{site}/"
    expect(here.page.get_by_alt_text("QR code")).to_be_visible()
    file = here.download("Save as a lesson file")
    here.keys("Escape")

    there = visit(f"#{lesson}", server.url)
    expect(there.heading).to_have_text("Split 2: Age ≤ 41?")
    there.type("Age", 3, "60")
    expect(there.heading).to_have_text("Split 2: Age ≤ 46?")
    here.page.goto(f"{site}/#{there.shared_link().partition('#')[2]}")
    expect(here.heading).to_have_text("Split 2: Age ≤ 46?")

    for app in here, there:
        app.keys("Escape")
        app.open("Data")
        app.upload(file, "lesson.gbviz")
        expect(app.heading).to_have_text("Split 2: Age ≤ 41?")


def test_files_go_out_and_come_back_and_every_page_is_accessible(visit):
    app = visit("teach", color_scheme="dark")
    assert len(app.download("Offline lesson")) > 1e6
    assert b"<quiz>" in app.download("Quiz for Moodle")
    faults = serious_faults(app)
    app.open("Data")
    app.click("Download")
    app.upload(app.download("As Excel"), "troll.xlsx")
    app.shows_table("troll.xlsx")
    app.page.get_by_role("checkbox", name="Age").uncheck()
    faults += serious_faults(app)
    app.open("Explore")
    field = app.number("Trees")
    before = field.input_value()
    field.fill("9999")
    app.keys("Enter")
    app.says("Trees must be")
    expect(field).to_have_value(before)
    assert faults + serious_faults(app) == []
    app.page.go_back()
    expect(app.page.get_by_role("checkbox", name="Age")).not_to_be_checked()


def test_a_phone_has_every_page_by_name_and_the_table_behind_a_button(visit):
    app = visit(**PHONE).begin()
    for link in app.page.get_by_role("navigation", name="Pages").get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert app.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(app.editor).to_be_hidden()
    app.click("Table and settings")
    expect(app.cell("Age", 1)).to_be_in_viewport()


def test_it_opens_on_its_file_inside_another_sites_frame(visit, site, tmp_path):
    """`site` has shown that a site can be built here."""
    table = "Hours,Passed\n1,No\n2,No\n3,Yes\n4,Yes\n"
    workspace = workspace_of(table).with_note("start/count/0", "Count <b>these</b>")
    (tmp_path / "exam.gbviz").write_bytes(lesson_files.to_file(Lesson(workspace)))
    assert main(["site", str(tmp_path / "exam.gbviz"), "-o", str(tmp_path / "exam")]) == 0
    with hosting(tmp_path) as course, hosting(tmp_path) as files:
        frame = f'<iframe src="{files.url}/exam/index.html" width="1200" height="720"></iframe>'
        (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
        app = visit("", course.url)
        inside = app.page.frame_locator("iframe")
        inside.get_by_role("button", name="Step through it →").click()
        inside.get_by_label("Hours, row 4").fill("17")
        app.keys("Enter")
        expect(inside.get_by_test_id("stage").locator("table")).to_contain_text("17")
        expect(inside.get_by_role("note")).to_contain_text("Count <b>these</b>")
        inside.get_by_role("button", name="Share").click()
        expect(inside.locator("pre")).to_contain_text(f"{files.url}/exam/index.html#lesson=")
        app.errors[:] = [error for error in app.errors if files.url not in error]


def test_it_carries_its_parts_licences(visit):
    text = visit("licences.html").page.locator("body").inner_text()
    for words in "Mozilla Public", "Python Software", "NumPy Developers", "Plotly", "Open Font":
        assert words.lower() in text.lower()
