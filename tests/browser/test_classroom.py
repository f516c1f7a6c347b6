import io
import re
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

import gbviz
from benchmarks.harness import ROOT, gbviz_command, serving
from gbviz.data.examples import TROLL_2, example
from gbviz.data.viewpoint import Exercise
from gbviz.lesson.practice.sets import problem_at
from tests.helpers import VIDEO, random_table, troll

_NO_ROOM = "from gbviz import cli, limits; limits.MAX_CACHE_BYTES = 1; cli.main()"
WITH_NO_CACHE = [sys.executable, "-c", _NO_ROOM, "--no-browser", "--port"]


def edit(app):
    app.go(6)
    app.type("Age", 3, "50")
    app.slide("Trees", 1)
    expect(app.stage.locator(".sum")).to_contain_text("Tree 3")
    expect(app.heading).to_have_text("Split 2: Age ≤ 41?")


def has_the_edits(app):
    expect(app.heading).to_have_text("Split 2: Age ≤ 41?")
    expect(app.stage.locator(".sum")).to_contain_text("Tree 3")
    expect(app.cell("Age", 3)).to_have_value("50")


def download(app, name):
    with app.page.expect_download() as started:
        app.click(name)
    return started.value.path().read_bytes()


def test_a_reload_loses_nothing_and_the_address_holds_no_data(app):
    edit(app)
    app.page.reload()
    has_the_edits(app)
    assert app.page.url == app.url + "/"
    app.click("Reset")
    expect(app.cell("Age", 3)).to_have_value("44")


def test_a_large_upload_survives_a_reload(visit):
    app = visit("data").teach(
        random_table(0, 100_000).assign(e=lambda t: t["a"] / 3).to_csv(index=False)
    )
    app.page.wait_for_function("sessionStorage.getItem('gbviz.table')?.startsWith('@')")
    with app.page.expect_popup() as opened:  # like a duplicated tab, it starts with a copy
        app.page.evaluate("void open(location.href)")
    key = app.page.evaluate("sessionStorage.getItem('gbviz.table')")
    opened.value.wait_for_function(f"sessionStorage.getItem('gbviz.table') !== '{key}'")
    opened.value.wait_for_timeout(500)
    opened.value.close()
    app.page.reload()
    app.says("of 100,000 rows")


def test_a_browser_that_will_not_store_the_table_says_so_and_keeps_the_last_whole_copy(app):
    edit(app)
    app.page.wait_for_timeout(300)
    app.page.evaluate(
        """() => { const store = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (key === "gbviz.table") throw new DOMException("Full", "QuotaExceededError");
            store.call(this, key, value);
        }; }"""
    )
    app.type("Age", 1, "13")
    app.says("would not store your latest changes")
    app.slide("Learning rate", 1)
    app.page.wait_for_timeout(500)
    app.page.reload()
    has_the_edits(app)


def test_a_file_that_cannot_be_read_again_stays_in_the_list(visit):
    app = visit("data")
    app.upload("x,y\n1,a\n2,b\n3,aa", "odd.csv")
    app.choose("Encoding", "UTF-16")
    app.says("Your table is unchanged")
    app.choose("Example", "A rare class")
    app.says("12 rows")
    app.choose("Example", "odd.csv")
    app.says("3 rows")


def test_an_idle_tab_does_not_roll_back_progress(visit):
    app = visit("practice").ready()
    app.stage.get_by_label("Your answer").fill("999")
    app.keys("Enter")
    app.says("Start: 0 of 1")
    app.page.wait_for_function("localStorage.getItem('gbviz.progress')")
    app.page.evaluate("""localStorage.setItem('gbviz.progress', '{"start": [4, 5]}')""")
    app.click("Hint")
    app.says("Hint 1")
    app.page.reload()
    app.says("Start: 4 of 5")


def test_leaving_the_cache_does_not_give_away_an_answer(visit):
    with serving(WITH_NO_CACHE) as server:
        app = visit("teach", url=server.url)
        app.page.get_by_text("Ask first").click()
        app.click("Present")
        app.ready()
        app.page.wait_for_timeout(500)
        visit(url=server.url).ready()
        deck = app.stage.get_attribute("data-deck")
        for step in range(1, 14):  # past what was fetched ahead
            app.press("PageDown", step)
            app.page.wait_for_timeout(250)
            expect(app.heading).to_contain_text("?")
            expect(app.stage).to_contain_class("asking")
            app.keys("PageDown")
            expect(app.stage).not_to_contain_class("asking")
        assert app.stage.get_attribute("data-deck") != deck


def test_an_edit_sends_the_tab_only_its_own_column_and_all_of_it_comes_back(visit):
    app = visit("data")
    sizes = []
    app.page.on("websocket", lambda s: s.on("framereceived", lambda data: sizes.append(len(data))))
    app.page.reload()
    wide = {f"n{i}": lambda t, i=i: t.index * 7919 * i % 10_007 for i in range(1, 9)}
    app.teach(random_table(0, 20_000).assign(**wide).to_csv(index=False))
    whole = max(sizes)
    sizes.clear()
    for column, text in [("n1", "31"), ("n2", "32")]:
        app.type(column, 1, text)
        expect(app.stage.get_by_role("row").nth(1)).to_contain_text(text)
    assert max(sizes) < whole / 4
    app.page.reload()
    for column, text in [("n1", "31"), ("n2", "32"), ("n3", "0")]:
        expect(app.cell(column, 1)).to_have_value(text)


def test_a_lesson_that_left_the_cache_goes_on_from_where_it_was(visit):
    with serving(WITH_NO_CACHE) as server:
        app, statuses = visit(url=server.url).ready(), []
        app.page.on("response", lambda response: statuses.append(response.status))
        app.type("Age", 1, "13")
        expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13")
        other = visit(url=server.url).ready()
        app.go(app.steps - 1)
        assert 410 in statuses
        expect(app.stage.get_by_role("alert")).to_be_hidden()
        other.go(other.steps - 1)
        app.go(0)
        expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13")


def test_a_server_restart_loses_nothing_not_even_an_edit_made_meanwhile(visit):
    with serving(gbviz_command()) as server:
        app = visit(url=server.url).ready()
        edit(app)
    app.page.wait_for_selector(
        "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])"
    )
    app.type("Age", 1, "13")
    with serving(gbviz_command(), port=server.port):
        expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13", timeout=60_000)
        has_the_edits(app)
        app.page.goto("about:blank")


def test_a_link_restores_the_lesson_on_another_server(app, visit):
    edit(app)
    app.open("Why it works")
    app.click("Split")
    app.stage.get_by_role("button", name="Use").first.click()
    expect(app.stage.locator(".drawing")).to_contain_text("✎")
    heading = app.heading.inner_text()
    app.click("Share")
    expect(app.page.get_by_alt_text("QR code")).to_be_visible()
    fragment = app.page.get_by_test_id("stCode").inner_text().split("/#")[1]
    with serving(gbviz_command()) as other:
        friend = visit(f"#{fragment}", url=other.url)
        expect(friend.heading).to_have_text(heading)
        expect(friend.stage.locator(".drawing")).to_contain_text("✎")
        expect(friend.cell("Age", 3)).to_have_value("50")
        expect(friend.page).to_have_url(f"{other.url}/why")
        friend.page.goto("about:blank")


@pytest.mark.parametrize("code", ["eNqr", "A" * 9000], ids=["damaged", "oversized"])
def test_a_bad_link_gets_a_message_and_the_work_stays(app, code):
    edit(app)
    app.page.goto(f"{app.url}/#lesson={code}")
    app.says("Your own work is unchanged")
    has_the_edits(app)


def test_a_lesson_file_opens_from_the_data_page(visit):
    app = visit("data")
    app.upload((ROOT / "tests/samples/v1.gbviz").read_bytes(), "v1.gbviz")
    expect(app.heading).to_have_text("Split 1: Favorite Color is Green?")


def test_practice_diagnoses_hints_and_remembers(visit):
    app = visit("practice").ready()
    first, second = (problem_at(Exercise("round", n), example(TROLL_2))[1] for n in (0, 1))
    field = app.stage.get_by_label("Your answer")
    field.fill(f"{first.answer:.2f}".replace(".", ","))
    app.keys("Enter")
    app.says("✓ Right")
    app.keys("Enter")
    expect(app.heading).to_have_text(second.task)
    expect(field).to_have_value("")
    field.fill(f"{1 - second.answer:.3f}")
    app.click("Check")
    app.says("That is the other class")
    for hint in ("Hint 1", "Hint 2"):
        app.click("Hint")
        app.says(hint)
    app.click("Show the working")
    expect(app.stage.locator(".formula")).to_contain_text(f"{second.answer:.3f}")
    app.page.reload()
    expect(app.heading).to_have_text(second.task)
    app.says("Start: 1 of 1")
    expect(app.page.get_by_role("progressbar").first).to_have_attribute("aria-valuenow", "100")
    field.fill(f"{second.answer:.3f}")
    app.keys("Enter")
    app.says("✓ Right")
    app.says("Probability: 0 of 1")


def test_presenting_asks_first(visit):
    app = visit("teach")
    app.page.get_by_text("Ask first").click()
    app.click("Present")
    app.ready().go(7)
    expect(app.editor).to_be_hidden()
    app.press("PageDown", 8)
    expect(app.heading).to_have_text("Leaf B holds rows 1, 5 and 6. What does it output?")
    assert "1.500" not in app.stage.inner_text()
    expect(app.stage.locator(".leaf.here")).to_contain_text("B: ?")
    expect(app.stage.locator("tr.lit th")).to_have_text(["1", "5", "6"])
    app.keys("PageDown")
    expect(app.heading).to_have_text("Leaf B outputs 1.500")
    app.keys("Escape")
    expect(app.editor).to_be_visible()


def test_a_volunteer_is_asked_about_with_the_clicker_alone(app):
    app.choose("Example", "Weights (regression)")
    app.says("Weight")
    app.choose("Example", "Who loves Troll 2?")
    expect(app.heading).to_contain_text("Yes")
    app.keys("f a")
    expect(app.editor).to_be_hidden()
    app.go(22)
    app.stage.get_by_label("Age").fill("70")
    deck = app.stage.get_attribute("data-deck")
    app.press("PageDown", 23)
    expect(app.stage).not_to_have_attribute("data-deck", deck)
    expect(app.heading).to_have_text("Which leaf of tree 1 does the new person reach?")
    expect(app.stage.locator(".drawing")).to_contain_text("Age ≤ 38?")
    assert not app.stage.locator(".leaf.here").count()
    assert "0.093" not in app.stage.inner_text()
    app.keys("PageDown")
    expect(app.heading).to_have_text("Tree 1 sends the new person to leaf C")
    app.says("0.093")


def test_share_stays_open_through_a_rerun_and_closed_once_dismissed(app):
    app.cell("Age", 3).fill("50")
    app.click("Share")
    dialog = app.page.get_by_role("dialog")
    link = dialog.get_by_test_id("stCode").inner_text()
    app.editor.locator("button[data-edit=undo]").dispatch_event("click")
    expect(dialog.get_by_test_id("stCode")).not_to_have_text(link)
    app.keys("Escape")
    expect(dialog).to_be_hidden()
    app.type("Age", 1, "13")
    expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13")
    app.page.wait_for_selector("[data-test-script-state=notRunning]")
    assert not dialog.count()


def test_a_reload_keeps_a_cell_that_was_still_being_typed(app):
    app.cell("Age", 1).fill("13")
    app.page.reload()
    expect(app.stage.get_by_role("row").nth(1)).to_contain_text("13")


def test_the_offline_lesson_runs_from_disk(visit, tmp_path):
    (file := tmp_path / "lesson.html").write_bytes(download(visit("teach"), "Offline lesson"))
    offline = visit(url=file.as_uri(), offline=True).ready()
    for _ in offline.each_step():
        assert offline.overflow() == [] and offline.stage.locator(".scatterlayer .point").count()
    offline.page.reload()
    expect(offline.heading).to_have_text("Loves Troll 2: Yes")


def test_a_trace_shows_the_player_in_a_notebooks_frame(browser):
    page = browser.new_page()
    page.set_content(gbviz.fit(troll(), **VIDEO)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Tree 2").click()
    expect(frame.locator("h2")).to_have_text("Tree 2 begins with the residuals")
    page.close()


def test_each_worksheet_and_key_prints_on_one_page(visit, tmp_path):
    app = visit("teach")
    for name in ("Worksheets", "Key"):
        (file := tmp_path / f"{name}.html").write_bytes(download(app, name))
        pdf = visit(url=file.as_uri()).page.pdf(format="Letter")
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 4
    assert b"0.908795" in download(app, "Every number, as CSV")


@pytest.mark.parametrize("part", ["chart", "tree"])
def test_a_picture_can_be_saved(app, part):
    app.go(11)
    with app.page.expect_download() as started:
        app.stage.get_by_role("button", name=f"Save the {part}").first.click()
    picture = Image.open(io.BytesIO(started.value.path().read_bytes())).convert("RGB")
    colours = {colour: count for count, colour in picture.getcolors(10**6)}
    assert picture.width > 1000 and colours[0x00, 0x69, 0xA8] > 3000  # the positive class's blue


def test_classroom_mode_shows_where_to_join(visit):
    with serving(gbviz_command("--classroom", "--host", "127.0.0.1")) as server:
        app = visit("teach", url=server.url)
        app.says(f"Join at {server.url}/")
        expect(app.page.get_by_alt_text("QR code")).to_be_visible()
        assert f"joins at {server.url}/" in server.log.read_text() and "█" in server.log.read_text()
        app.page.goto("about:blank")


def test_an_upload_outlasts_an_experiment_and_a_reload(visit):
    app = visit("data").teach("x,wins\n1,0\n2,1\n")
    app.open("Explore")
    app.click("Experiments")
    app.stage.get_by_role("button", name="Overfitting Do").click()
    expect(app.heading).to_have_text("Do more trees always make a better model?")
    app.page.reload()
    expect(app.heading).to_have_text("Do more trees always make a better model?")
    app.choose("Example", "table.csv")
    app.open("Walkthrough")
    expect(app.stage).to_contain_text("The goal is to predict wins")


def test_hurrying_through_a_restore_changes_no_setting(visit):
    app = visit("practice").ready()
    app.click("Skip")
    app.says("Step 2 of 7")
    for _ in range(3):
        app.page.goto(f"{app.url}/teach")
        app.click("Present")
        expect(app.ready().stage.locator(".sum")).to_contain_text("+ 0.8 ×Tree 2")


def test_a_first_visit_stores_no_work_and_no_progress(app):
    app.go(3)
    assert app.page.evaluate("[sessionStorage['gbviz.work'], localStorage['gbviz.progress']]") == [
        None,
        None,
    ]
