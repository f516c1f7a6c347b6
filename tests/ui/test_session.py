from gbviz.data import editing
from gbviz.data.examples import TROLL_2, example
from gbviz.data.lesson_files import Lesson
from gbviz.ui.session import Session
from tests.helpers import workspace_of


def edited_session():
    session = Session(example(TROLL_2), example(TROLL_2))
    session.change(lambda old: old.with_sheet(editing.set_cell(old.sheet, 0, 1, "77")))
    return session


def test_an_example_comes_back_with_its_edits():
    session = edited_session()
    session.reopen("A rare class")
    session.reopen(TROLL_2)
    assert session.workspace.sheet["Age"].cells[0] == "77"


def test_a_lesson_of_the_same_name_does_not_displace_an_edited_table():
    session = edited_session()
    session.open(Lesson(example(TROLL_2)))
    session.reopen(f"{TROLL_2} (2)")
    assert session.workspace.sheet["Age"].cells[0] == "77"


def test_a_pinned_table_is_let_go_with_its_table():
    session = Session(private := workspace_of("salary,y\n1,0\n2,1\n"), private)
    session.look(pinned=private)
    session.reopen(TROLL_2)
    assert session.viewpoint.pinned is None


def test_a_refused_edit_changes_nothing_and_says_why():
    session = edited_session()
    session.change(lambda old: old.with_column_renamed(0, "Age"))
    assert "already called" in session.problem and len(session.history.past) == 1
