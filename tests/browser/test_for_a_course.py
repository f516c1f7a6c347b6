"""A teacher's notes, pictures for slides, and the printed lesson."""

from playwright.sync_api import expect

LONG = "Ask the room <b>first</b>. " * 60


def write(app, opener, text):
    app.click(opener)
    app.page.keyboard.insert_text(text)


def test_a_note_is_kept_however_it_is_left(visit):
    app = visit().ready()
    note = app.stage.get_by_role("note")
    write(app, "Add an introduction", LONG)
    app.keys("Escape")
    expect(note).to_have_text(f"Teacher's introduction. {LONG}")
    assert app.overflow() == []
    app.press("ArrowRight", 1)
    write(app, "Add a note", LONG)
    app.click("Next →")
    app.at(2)
    write(app, "Add a note", "Half a thought")
    app.page.reload()
    expect(note).to_have_text("Teacher's note. Half a thought")
    write(app, "Edit the note", ", finished")
    app.click("Done")
    expect(note).to_contain_text("Half a thought, finished")
    app.click("Undo")
    expect(note).to_have_text("Teacher's note. Half a thought")
    app.click("Edit the note")
    expect(app.stage.get_by_label("Teacher's note")).to_have_value("Half a thought")
    app.go(1)
    expect(note).to_contain_text(LONG)
    assert app.overflow() == []
