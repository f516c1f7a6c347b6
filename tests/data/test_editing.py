import io

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from gbviz.api.frames import frame_of
from gbviz.data import editing, roles
from gbviz.data.reading import read
from gbviz.data.sheet import Kind
from gbviz.data.writing import sheet_csv, sheet_xlsx
from gbviz.errors import InputError
from gbviz.workspace.examples import TROLL_2, example
from gbviz.workspace.workspace import Workspace
from tests.helpers import workspace_of

TROLL = example(TROLL_2)


@pytest.mark.parametrize(("typed", "value"), [("12.5", 12.5), ("12,5", 12.5), (" −3 ", -3)])
def test_a_number_is_kept_as_typed(typed, value):
    assert frame_of(editing.set_cell(TROLL.sheet, 0, 1, typed))["Age"][0] == value
    assert frame_of(TROLL.sheet)["Age"][0] == 12


def test_a_label_joins_its_category_or_starts_one():
    sheet = editing.set_cell(editing.set_cell(TROLL.sheet, 0, 2, "green"), 2, 2, "Pink")
    assert sheet["Favorite Color"].cells.tolist() == [
        "Green",
        "Green",
        "Pink",
        "Red",
        "Green",
        "Blue",
    ]


def test_a_half_typed_row_changes_nothing_until_it_has_a_class():
    half = TROLL.with_sheet(editing.set_cell(TROLL.sheet, 6, 1, "50"))
    np.testing.assert_array_equal(half.fit().rounds[2].scores, TROLL.fit().rounds[2].scores)
    assert half.with_sheet(editing.set_cell(half.sheet, 6, 3, "No")).fit().data.n_rows == 7


def test_switching_type_loses_nothing():
    sheet = read(b"code,y\n007,a\n8,b\nx,a\n9,b\n").sheet
    labels = editing.set_kind(sheet, 0, Kind.CATEGORY)
    assert frame_of(labels)["code"].tolist() == ["007", "8", "x", "9"]
    assert frame_of(editing.set_kind(labels, 0, Kind.NUMBER))["code"].dropna().tolist() == [7, 8, 9]


def test_columns_can_be_added_renamed_and_deleted():
    added = TROLL.with_sheet(editing.add_column(TROLL.sheet))
    filled = added.with_sheet(editing.set_cell(added.sheet, 0, 4, "tall"))
    renamed = filled.with_column_renamed(4, "Height").with_column_renamed(3, "Fan")
    final = renamed.with_sheet(editing.delete_column(renamed.sheet, 0))
    assert (final.target, final.features) == ("Fan", ("Age", "Favorite Color", "Height"))
    assert final.fit().data.features[2].categories == ("tall",)
    with pytest.raises(InputError, match="already called"):
        final.with_column_renamed(0, "Fan")
    with pytest.raises(InputError, match="is the target"):
        final.with_sheet(editing.delete_column(final.sheet, 2))


def test_the_positive_class_outlasts_a_moment_with_one_class():
    workspace = workspace_of("x,y\n1,cat\n2,dog\n", positive="cat")
    for label in ("dog", "cat"):
        workspace = workspace.with_sheet(editing.set_cell(workspace.sheet, 0, 1, label))
    assert workspace.settings.positive == "cat"


def test_a_sample_is_seeded_and_keeps_a_rare_class():
    table = workspace_of("x,y\n" + "".join(f"{i},{int(i % 50 == 0)}\n" for i in range(1000)))
    a, b, c = (frame_of(table.sampled(12, seed).sheet) for seed in (0, 0, 1))
    assert a.equals(b) and not a.equals(c) and a["y"].value_counts().to_dict() == {0: 11, 1: 1}
    assert frame_of(table.sampled(200).sheet)["y"].sum() == 4


@pytest.mark.parametrize(
    ("header", "rows", "target", "left_out"),
    [
        ("PassengerId,Survived,Name,Sex,Port", "{i},{two},P{i},{mf},{abc}", "Survived", 2),
        (",default,student,income", "{i},{yn},{yn},{x}", "default", 1),
        ("species,mass,sex,year", "{abc},{x},{mf},200{three}", "species", 0),
        ("x,mass,wins", "{i},{x},{two}", "wins", 0),
    ],
)
def test_guessing_the_target_and_what_to_leave_out(header, rows, target, left_out):
    lines = [
        rows.format(
            i=i + 1,
            two=i % 2,
            three=i % 3,
            x=i * 7 % 31,
            abc="abc"[i % 3],
            mf="mf"[i % 2],
            yn="yn"[i % 2],
        )
        for i in range(30)
    ]
    workspace = Workspace.guess("", read("\n".join([header, *lines]).encode()).sheet)
    assert workspace.target == target
    assert len(roles.left_out(workspace.sheet.table, target)) == left_out


TRICKY = read('=A1,n,"q""uote"\n=1+1,-3,é\n@x,0.1,"a,b"\n\'\'=y,,-\n+z,1e-07,None\n'.encode()).sheet


@pytest.mark.parametrize("write", [sheet_csv, sheet_xlsx])
def test_a_download_reads_back_unchanged(write):
    pd.testing.assert_frame_equal(frame_of(read(write(TRICKY)).sheet), frame_of(TRICKY))


def test_a_download_holds_no_formula():
    cells = pd.read_csv(io.BytesIO(sheet_csv(TRICKY)), header=None, dtype=str)
    assert cells[0].str.startswith("'").all() and cells[1][1] == "-3"
    book = CalamineWorkbook.from_filelike(io.BytesIO(sheet_xlsx(TRICKY)))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][:2] == ["=1+1", -3]


def test_a_sample_keeps_the_positive_class_among_many():
    rows = "".join(f"{i},label {i % 16}\n" for i in range(64))
    assert (
        workspace_of("x,y\n" + rows, positive="label 9").sampled(4).dataset().classes[1]
        == "label 9"
    )
