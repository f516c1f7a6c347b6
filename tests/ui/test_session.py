import random
from dataclasses import replace

import pytest

from gbviz.data import editing
from gbviz.data.examples import TROLL_2, example
from gbviz.data.lesson_files import Lesson
from gbviz.data.shapes import Recipe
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


def upload(session, first_cell):
    session.load(workspace_of("x,y\n1,0\n2,1\n"))
    session.change(lambda old: old.with_sheet(editing.set_cell(old.sheet, 0, 0, first_cell)))


def first_cells(session):
    tables = [session.workspace, *(draft.workspace for draft in session.drafts.values())]
    return {table.sheet.columns[0].cells[0] for table in tables}


def test_reset_on_a_namesake_leaves_the_other_table_alone():
    session = edited_session()
    upload(session, "111"), upload(session, "222")
    session.reopen("test (2)")
    session.reset()
    session.reopen(TROLL_2)
    assert "222" in first_cells(session)


def test_made_tables_do_not_push_an_upload_out_of_the_list():
    session = edited_session()
    upload(session, "111")
    for seed in range(6):
        session.load(Recipe(seed=seed, size=30).workspace(), is_generated=True)
        session.load(Recipe(seed=seed + 10, size=30).workspace(), is_generated=True)
        session.undo()
    assert set(session.drafts) == {TROLL_2, "test"}


@pytest.mark.parametrize("seed", range(40))
def test_no_mix_of_changing_table_undo_and_redo_loses_a_table(seed):
    session, draw = edited_session(), random.Random(seed)
    upload(session, "111")
    session.load(replace(workspace_of("x,y\n222,0\n2,1\n"), title=draw.choice(["test", "b"])))
    session.reopen("A rare class")
    floor = len(session.history.past) - 2  # further back, the edit itself would be undone
    for _ in range(25):
        moves = [session.redo, lambda: session.reopen(draw.choice([*session.drafts]))]
        if len(session.history.past) > floor:
            moves += [session.undo] * 2
        draw.choice(moves)()
        assert {"111", "222"} <= first_cells(session)
        assert session.workspace.title not in session.drafts


def test_typing_what_a_cell_holds_already_is_no_step_of_undo():
    session = edited_session()
    session.undo()
    session.change(lambda old: old.with_sheet(editing.set_cell(old.sheet, 0, 0, "yes")))
    assert len(session.history.future) == 1 and not session.history.past
