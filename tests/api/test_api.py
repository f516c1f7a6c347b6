import io
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import gbviz
from benchmarks.harness import ROOT
from tests.helpers import NEW_PERSON, VIDEO, troll


def test_the_frame_has_a_line_for_each_tree_and_row():
    frame = gbviz.fit(troll(), target="Loves Troll 2", n_trees=1).to_frame()
    names = "tree row observed residual leaf leaf_output score prediction"
    assert list(frame) == names.split()
    assert frame[["tree", "row"]].to_numpy().tolist() == [
        [t, r] for t in (0, 1) for r in range(1, 7)
    ]
    assert frame["leaf"].tolist() == ["start"] * 6 + list("BCCABB")


def test_the_other_positive_class_mirrors_the_scores():
    trace = gbviz.fit(troll(), "Loves Troll 2", positive="no", **VIDEO)
    assert trace.predict(NEW_PERSON).iloc[0].tolist() == [
        pytest.approx(-2.29902),
        pytest.approx(0.091204, abs=1e-6),
        "Yes",
    ]


def test_the_threshold_decides_the_label():
    assert (
        gbviz.fit(troll(), "Loves Troll 2", threshold=0.95).predict(NEW_PERSON)["label"].item()
        == "No"
    )


@pytest.mark.filterwarnings("ignore::gbviz.InputWarning")
def test_an_unseen_category_answers_no_and_case_is_forgiven():
    rows = [NEW_PERSON | {"Favorite Color": colour} for colour in ("Purple", "Green", "red", "Red")]
    purple, green, red, also_red = gbviz.fit(troll(), **VIDEO).predict(rows)["score"]
    assert purple == green != red == also_red


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ((0, 1), 1),
        ((1, 2), 1),
        ((-1, 1), 1),
        (("Non", "Oui"), "Oui"),
        ((False, True), True),
        (("fire", "not fire"), "fire"),
        (("<=50K", ">50K"), ">50K"),
        (("cat", "dog"), "dog"),
    ],
)
def test_any_two_labels_work(labels, positive):
    table = pd.DataFrame({"x": [1, 2], "y": labels})
    trace = gbviz.fit(table, "y")
    assert trace.data.classes[1] == positive
    assert trace.predict(table)["label"].tolist() == list(labels)


def test_one_class_against_the_rest():
    table = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("abbc")})
    labels = gbviz.fit(table, "y", positive="b", **VIDEO).predict(table)["label"]
    assert labels.tolist() == ["not b", "b", "b", "not b"]


def test_ids_dates_and_unlabelled_rows_are_left_out_visibly_and_reversibly():
    extra = {"PersonId": [7, 3, 9, 1, 5, 4], "Name": list("uvwxyz"), "Seen": "2020-01-31"}
    table = troll().assign(**extra).astype({"Loves Troll 2": object})
    table.loc[1, "Loves Troll 2"] = None
    with pytest.warns(gbviz.InputWarning) as caught:
        trace = gbviz.fit(table, "Loves Troll 2")
    assert all(name in str(caught[0].message) for name in extra)
    assert "1 row with no" in str(caught[1].message)
    assert [f.name for f in trace.data.features] == list(NEW_PERSON)
    assert trace.to_frame()["row"].unique().tolist() == [1, 3, 4, 5, 6]
    assert (
        gbviz.fit(table.dropna(), "Loves Troll 2", features=["Name"]).data.features[0].name
        == "Name"
    )


@pytest.mark.parametrize(
    ("table", "keywords", "message"),
    [
        ({"x": [1, 2], "y": [1, 1]}, {}, "Every row has the same"),
        ({"x": [], "y": []}, {}, "no rows"),
        ({"x": [1, 2], "why": [0, 1]}, {}, "no column “y”"),
        ({"y": [0, 1]}, {}, "no column to learn from"),
        ({"x": [1, 2], "y": [0, 1]}, {"positive": 7}, "“7” is not in"),
        ({"x": [1, 2], "y": [0, 1]}, {"features": ["y"]}, "is the target"),
        ({"x": [1, 2], "y": [0, 1]}, {"n_trees": 501}, "from 1 to 500"),
        ({"x": [1, 2], "y": [0, 1]}, {"max_leaves": 65}, "from 2 to 64"),
        ({"x": [1, 2], "y": [0, 1]}, {"learning_rate": np.nan}, "learning_rate must"),
        ({"x": [1, 2], "y": [0, 1]}, {"trees": 3}, "no setting “trees”"),
        ({"x": [1, np.inf], "y": [0, 1]}, {}, "Row 2 of “x” is infinite"),
        ({"x": ["1", "2", "oops", "4"], "y": [0, 1, 0, 1]}, {}, "Row 3 of “x” holds “oops”"),
        ({"x": ["1/2/2020", "3/4/2020"], "y": [0, 1]}, {"features": ["x"]}, "holds dates"),
    ],
)
def test_bad_input_gets_a_message(table, keywords, message):
    with pytest.raises(gbviz.InputError, match=message):
        gbviz.fit(pd.DataFrame(table), "y", **keywords)


def test_too_much_work_is_refused_before_any_is_done():
    table = pd.DataFrame({"x": np.arange(30_000) % 7, "y": np.arange(30_000) % 2})
    with pytest.raises(gbviz.InputError, match=r"30,000 rows × 500 trees.* to 333, or.*sample"):
        gbviz.fit(table, "y", n_trees=500)


def test_a_new_row_must_be_complete_and_numeric():
    trace = gbviz.fit(troll(), "Loves Troll 2")
    with pytest.raises(gbviz.InputError, match="no column “Likes Popcorn”"):
        trace.predict({"Age": 3})
    with pytest.raises(gbviz.InputError, match="“old” is not one"):
        trace.predict(NEW_PERSON | {"Age": "old"})


def test_read_table_types_its_columns_and_warns_of_a_stray_word():
    with pytest.warns(gbviz.InputWarning, match="Row 2 of “a” holds “x”"):
        table = gbviz.read_table(io.BytesIO(b"a,b,c\n1.5,1,p\nx,2,q\n3,3,p\n"))
    assert table.dtypes.astype(str).tolist() == ["float64", "int64", "str"]


def test_importing_gbviz_leaves_streamlit_and_scikit_learn_alone():
    check = "import sys, gbviz.api, gbviz.commands; assert not {'streamlit', 'sklearn'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_imports_point_down_the_flow():
    lint = (
        "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    )
    result = subprocess.run([sys.executable, "-c", lint], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_session_and_the_commands_load_nothing_that_a_browser_lacks():
    check = (
        "import sys, gbviz.session.session, gbviz.session.downloads, gbviz.commands; "
        "assert not {'pandas', 'pyarrow', 'PIL', 'orjson', 'regex'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_a_guessed_target_is_said():
    with pytest.warns(gbviz.InputWarning, match="Predicting “Loves Troll 2”: whether it is “Yes”"):
        gbviz.fit(troll())


XY = {"a": [1.5, 2, 3, 4, 5, 6], "b": [3, 1, 4, 1, 5, 9], "sold": list("pqppqq")}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("as_x", "as_y", "names"),
    [
        (lambda x: x, lambda y: y, ["a", "b", "sold"]),
        (lambda x: x.set_axis(range(9, 3, -1)), pd.DataFrame, ["a", "b", "sold"]),
        (np.array, np.array, ["x0", "x1", "y"]),
        (lambda x: x.to_numpy().tolist(), list, ["x0", "x1", "y"]),
        (pl.from_pandas, pl.from_pandas, ["a", "b", "sold"]),
        (lambda x: pl.from_pandas(x).lazy(), tuple, ["a", "b", "y"]),
        (lambda x: x.map(Decimal), list, ["a", "b", "y"]),
        (lambda x: x.astype(object), list, ["a", "b", "y"]),
    ],
)
def test_fit_takes_x_and_y(as_x, as_y, names):
    table = pd.DataFrame(XY)
    x, expected = table[["a", "b"]], gbviz.fit(table, "sold")
    trace = gbviz.fit(as_x(x), as_y(table["sold"]))
    assert [*(feature.name for feature in trace.data.features), trace.data.target] == names
    pd.testing.assert_frame_equal(trace.to_frame(), expected.to_frame())
    for rows in (as_x(x), x.to_numpy()):
        assert trace.predict(rows)["score"].tolist() == expected.predict(x)["score"].tolist()


def test_y_must_fit_x_and_is_never_a_feature():
    table = pd.DataFrame(XY)
    assert len(gbviz.fit(table, table["sold"]).data.features) == 2
    assert gbviz.fit({"x": [1, 2], "y": [5, 3]}, [0, 1]).data.target == "y (2)"
    with pytest.warns(gbviz.InputWarning, match="matched by position"):
        trace = gbviz.fit(table[["a", "b"]], table["sold"][::-1])
    assert trace.predict([2, 1]).equals(trace.predict({"a": 2, "b": 1}))
    with pytest.raises(gbviz.InputError, match="X has 6 rows, but y has 2 values"):
        gbviz.fit(table, [0, 1])
    with pytest.raises(gbviz.InputError, match="one value for each row"):
        gbviz.fit(table, np.ones((6, 2)))


@pytest.mark.filterwarnings("ignore:Left out 1 row")
@pytest.mark.parametrize("blank", [None, pd.NA, "?"])
@pytest.mark.parametrize("kind", [float, Decimal])
def test_numbers_in_an_object_column_are_numbers(kind, blank):
    numbers = pd.Series([*map(kind, ["1.5", "2.5", "3.5", "4.5", "5.5"]), blank], dtype=object)
    trace = gbviz.fit({"x": numbers[::-1].tolist(), "z": XY["b"], "y": numbers}, "y", n_trees=1)
    assert trace.data.task == "regression" and trace.start[0] == 3.5
    assert [feature.is_category for feature in trace.data.features] == [False, False]


def test_read_table_takes_text():
    assert gbviz.read_table(io.StringIO("Город,b\nЯ,1\n")).to_dict("list") == {
        "Город": ["Я"],
        "b": [1],
    }


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("n_estimators", "n_trees"),
        ("max_leaf_nodes", "max_leaves"),
        ("learningrate", "learning_rate"),
    ],
)
def test_another_librarys_keyword_gets_a_suggestion(theirs, ours):
    with pytest.raises(gbviz.InputError, match=f"Did you mean “{ours}”"):
        gbviz.fit(XY, "sold", **{theirs: 3})


def test_predict_warns_of_a_label_that_it_never_saw():
    with pytest.warns(gbviz.InputWarning, match="“Gren” in “Favorite Color”.*mean “Green”"):
        gbviz.fit(troll(), "Loves Troll 2").predict(NEW_PERSON | {"Favorite Color": "Gren"})


def test_a_files_name_in_place_of_a_table_points_to_read_table():
    with pytest.raises(gbviz.InputError, match="read_table"):
        gbviz.fit("troll2.csv")
