import pytest


@pytest.fixture
def blank(tab):
    tab.open("data")
    tab.use("Blank table")
    return tab


def rows(tab):
    return [",".join(row) for row in zip(*map(tab.cells, tab.sheet.names), strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "Hours\tPass\n1\tNo\n2,5\tYes\n",
        "Hours\tPass\t\r\n1\tNo\t\r\n2.5\tYes\t\r\n",
        "Hours,Pass\n1,No\n2.5,Yes",
        "Hours;Pass\n1;No\n2,5;Yes\n",
        "Hours, Pass\n1, No\n2.5, Yes\n",
    ],
)
def test_a_block_with_its_header_becomes_the_blank_table(blank, text):
    blank.type("Feature 1", 1, text, "paste")
    assert blank.sheet.names == ["Hours", "Pass"] and rows(blank) == ["1,No", "2.5,Yes"]
    assert blank.work.workspace.settings.positive == "Yes"


def test_a_block_with_no_header_fills_the_blank_table(blank):
    blank.type("Feature 1", 1, "1,5,No\n2,6,Yes\n", "paste")
    assert blank.sheet.names[0] == "Feature 1" and rows(blank)[:2] == ["1,5,No", "2,6,Yes"]


@pytest.mark.parametrize(
    ("column", "text", "expected"),
    [
        ("Likes Popcorn", "No,1,Red,No\nNo,2,Red,No\n", ["No,1,Red,No", "No,2,Red,No"]),
        ("Likes Popcorn", "No, 1, Red, No", ["No,1,Red,No", "Yes,87,Green,Yes"]),
        ("Age", "1,Red\n2,Pink", ["Yes,1,Red,Yes", "Yes,2,Pink,Yes"]),
        ("Favorite Color", "Red\tNo\t\nRed\tNo\t\n", ["Yes,12,Red,No", "Yes,87,Red,No"]),
        ("Age", "age\tFavorite Color\r\n1,5\tRed\r\n", ["Yes,1.5,Red,Yes", "Yes,87,Green,Yes"]),
        # One column, whose cells hold commas, spaces or nothing.
        ("Age", "1,5\n2,25\n", ["Yes,1.5,Blue,Yes", "Yes,2.25,Green,Yes"]),
        ("Age", "\n5\n", ["Yes,,Blue,Yes", "Yes,5,Green,Yes"]),
        (
            "Favorite Color",
            "Red, dark\nSea, pale",
            ["Yes,12,Red, dark,Yes", "Yes,87,Sea, pale,Yes"],
        ),
        ("Favorite Color", "Sky blue\nSea green", ["Yes,12,Sky blue,Yes", "Yes,87,Sea green,Yes"]),
    ],
)
def test_a_paste_lands_at_the_cell(tab, column, text, expected):
    tab.type(column, 1, text, "paste")
    assert rows(tab)[:2] == expected and len(rows(tab)) == 6


def test_a_paste_grows_the_table(tab):
    tab.type("Loves Troll 2", 7, "No\t1\nYes\t2\n", "paste")
    assert rows(tab)[5:] == ["No,14,Blue,Yes,", ",,,No,1", ",,,Yes,2"]


@pytest.mark.parametrize(
    ("targets", "task"),
    [
        ("1.5 2.7 30", "regression"),
        ("cat dog cat", "binary"),
        ("a b c", "multiclass"),
        ("0 1", "binary"),
    ],
)
def test_what_is_typed_in_a_blank_tables_target_decides_the_task(blank, targets, task):
    for row, text in enumerate(targets.split(), 1):
        blank.type("Feature 1", row, str(row))
        blank.type("Target", row, text)
    blank.open("walkthrough")
    assert blank.work.workspace.settings.task == task and blank.scene["heading"]


def test_a_task_that_was_chosen_stays_and_its_error_names_the_cause(blank):
    blank.use("Task", "A number")
    for row, text in enumerate(["cat", "dog"], 1):
        blank.type("Target", row, text)
    blank.open("walkthrough")
    assert "“Target” holds labels such as “cat”, not numbers" in blank.text


def test_a_column_that_the_model_ignores_is_marked(tab):
    assert "not used" not in tab.text
    tab.do("features", ["Age", "Favorite Color"])
    assert "Likes Popcorn not used Age Favorite" in tab.text


def test_a_late_edit_follows_a_renamed_column_and_is_refused_for_a_deleted_row(tab):
    rename = tab.action("rename", "Age", ["Years", False])
    delete = tab.action("delete_row", row=tab.row_id(1))
    edits = [
        tab.action("cell", "Age", [text, False], tab.row_id(n)) for n, text in [(1, "5"), (2, "6")]
    ]
    tab.exchange(rename, delete, *edits)
    assert tab.cells("Years")[:2] == ["6", "44"]
    assert tab.reply["message"] == "“5” was typed in a row that has been deleted."


def test_an_edit_that_is_refused_or_changes_nothing_is_no_step_of_undo(tab):
    tab.type("Likes Popcorn", 1, "yes")
    tab.do("rename", ["Age", False], "Likes Popcorn")
    assert "already called" in tab.text and not tab.work.tables.history.past


def test_a_header_names_a_column_that_is_empty_or_that_it_is_pasted_on(blank):
    blank.type("Feature 1", 1, "Age\n1\n2\n", "paste")
    blank.do("paste", ["Town\tPass\nAyr\tNo\nEly\tYes\n", False], "Feature 2")
    assert blank.sheet.names == ["Age", "Town", "Pass"] and rows(blank)[:2] == [
        "1,Ayr,No",
        "2,Ely,Yes",
    ]
