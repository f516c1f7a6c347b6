"""The grid behaves as a spreadsheet does."""

from playwright.sync_api import expect


def hold_replies(app):
    """As on a slow network. Gives the way to let them through."""
    held = []
    app.page.route("**/session/sync", lambda route: held.append(route))

    def release():
        held[0].continue_()
        app.page.unroute("**/session/sync")

    return release


def test_tab_goes_on_to_the_next_row_and_a_space_is_only_text(app):
    app.cell("Loves Troll 2", 1).click()
    app.keys("Tab Tab Tab")
    app.write("San Diego\t")
    expect(app.stage.get_by_role("row").nth(2)).to_contain_text("San Diego")
    expect(app.heading).to_contain_text("Yes in 4 rows, No in 2")
    app.keys("Alt+Delete")
    expect(app.heading).to_contain_text("Yes in 3 rows, No in 2")


def test_rows_can_be_typed_faster_than_the_server_answers(app):
    release = hold_replies(app)
    app.cell("Likes Popcorn", 7).click()
    app.write("Yes\t30\tPink\tNo\nNo\t31\tRed\tYes\tNo\nYes\n")
    release()
    expect(app.heading).to_contain_text("Yes in 5 rows, No in 3")
    app.says("Left out: 2 rows with no “Loves Troll 2”")
    typed = [app.cell("Likes Popcorn", row).input_value() for row in range(7, 12)]
    assert typed == ["Yes", "No", "No", "Yes", ""]
    expect(app.cell("Likes Popcorn", 11)).to_be_focused()


def test_text_being_typed_stays_with_its_row_when_one_above_is_deleted(app):
    release = hold_replies(app)
    app.click("Delete row 1")
    app.cell("Age", 3).click()
    app.keys("4 5")
    release()
    expect(app.cell("Age", 2)).to_be_focused()
    app.keys("Enter")
    expect(app.stage.get_by_role("row").nth(2)).to_contain_text("No45Blue")


def test_a_paste_with_commas(app):
    app.cell("Likes Popcorn", 7).evaluate(
        """(cell) => { const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', 'No,1,Red,Yes\\nNo,2,Red,Yes\\n');
        cell.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true})); }"""
    )
    expect(app.heading).to_contain_text("Yes in 6 rows, No in 2")
    expect(app.editor.locator("tbody tr")).to_have_count(9)


def slow_double_click(app, target, is_done):
    """The page has changed under the pointer before the second half."""
    target.click(trial=True)
    box = target.bounding_box()
    app.page.mouse.click(box["x"] + box["width"] * 0.7, box["y"] + min(box["height"] / 2, 12))
    is_done()
    app.page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    app.page.wait_for_timeout(400)
    is_done()


def test_a_double_click_acts_once(app):
    rows, points = app.editor.locator("tbody tr"), app.stage.locator(".scatterlayer .point")
    remove = app.page.get_by_role("button", name="Delete row 1")
    slow_double_click(app, remove, lambda: expect(rows).to_have_count(6))
    app.open("Explore")
    app.says("Decision map")
    slow_double_click(app, app.stage.locator(".nsewdrag"), lambda: expect(points).to_have_count(6))
    app.open("Practice")
    for _ in range(2):
        app.click("Hint")
        app.page.wait_for_timeout(500)  # or these two would be a double click
    app.click("Show the working")
    following = app.page.get_by_role("button", name="Next problem →")
    slow_double_click(app, following, lambda: app.says("Step 2 of 7"))
    expect(app.stage.locator(".notes")).to_be_empty()


def test_after_an_edit_the_clicker_and_f_work_and_typing_goes_on_down(app):
    app.cell("Age", 1).click()
    app.keys("2 0 Enter 2 1 Enter")
    app.press("ArrowLeft", 0)
    app.cell("Age", 3).click()
    app.keys("2 2")
    app.press("PageDown", 1)
    app.type("Age", 4, "23")
    app.keys("F")  # as with Caps Lock
    expect(app.editor).to_be_hidden()
    expect(app.stage.locator("tbody td:nth-of-type(2)")).to_have_text(
        ["20", "21", "22", "23", "32", "14"]
    )


def test_a_click_selects_a_field_of_the_new_row(app):
    app.go(26)
    app.stage.get_by_role("textbox", name="Age").click()
    app.keys("5 0 Enter")
    expect(app.heading).to_have_text("Loves Troll 2: No")
    expect(app.stage.get_by_role("textbox", name="Age")).to_have_value("50")


def test_a_click_selects_the_cell_that_enter_has_led_to_and_a_second_places_the_caret(app):
    app.type("Age", 1, "20")
    app.cell("Age", 2).click()
    app.write("30\n")
    for _ in range(2):
        app.cell("Age", 3).click(position={"x": 40, "y": 10}, delay=300)
    app.write("5\n")
    expect(app.stage.locator("tbody td:nth-of-type(2)")).to_contain_text(["20", "30", "445"])


def test_typing_goes_on_past_the_end_of_a_page(visit):
    app = visit("data")
    app.upload("x,y\n" + "1,a\n2,b\n" * 60)
    app.cell("y", 50).click()
    app.write("a\t7\tb\t")
    app.says("51–101 of 120")
    expect(app.cell("x", 51)).to_have_value("7")
    expect(app.cell("y", 51)).to_have_value("b")
