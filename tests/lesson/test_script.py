from dataclasses import replace

import numpy as np
import pytest

from gbviz.engine.dataset import Task
from gbviz.lesson.library_code import DATA_FILE, library_script
from gbviz.workspace.examples import TROLL_2, example
from gbviz.workspace.workspace import Node
from tests.helpers import random_table, walkthrough, workspace_of
from tests.lessons import LESSONS

TROLL = example(TROLL_2)
XOR = example("Two switches (XOR)")
DOSAGE = example("Drug dosage (XGBoost)")


def clean(task, blanks=0, **settings):
    table = random_table(5, 300, blanks, task).to_csv(index=False)
    return workspace_of(table, **{"learning_rate": 0.3, "min_leaf_rows": 9} | settings)


AGREEING = {
    "inline": TROLL,
    "a tie between orders of the same questions": XOR,
    "XGBoost, a tie between thresholds": DOSAGE,
    "XGBoost, two labels as many classes": DOSAGE.with_settings(task="multiclass"),
    "XGBoost, a new category and a blank": replace(
        clean("binary", 0.1, method="xgboost", max_depth=2, min_leaf_rows=1),
        new_row={"a": "", "c": "pink"},
    ),
    "Huber": clean("regression", loss="huber"),
    "many classes": clean("multiclass"),
    **{
        f"XGBoost, {task}": clean(task, 0.1, method="xgboost", max_depth=2, min_leaf_rows=1)
        for task in Task
    },
    "from a file": workspace_of(
        random_table(1, 300).to_csv(index=False), n_trees=5, min_leaf_rows=9
    ),
    "awkward text": workspace_of(
        '"a\'""); #",=y\nNone,=p\nNone,=p\n\\n,q\nNone,q\n' + "None,=p\n\\n,q\n" * 40
    ),
}


def run_script(script, folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / DATA_FILE).write_text(script.data or "", "utf-8")
    names = {}
    exec(script.code, names)
    return names["scores"], names["predictions"]


@pytest.mark.parametrize("name", AGREEING)
def test_the_script_gets_our_numbers(name, tmp_path, monkeypatch):
    deck = walkthrough(AGREEING[name])
    run = deck.story.run
    script = library_script(run, AGREEING[name].new_row)
    assert script.caveats == []
    scores, predictions = (
        each.reshape(run.data.n_rows + 1, -1) for each in run_script(script, tmp_path, monkeypatch)
    )
    our_scores = np.vstack([run.rounds[-1].scores, deck.new_row.scores[-1]])
    ours, tolerance = run.predictions(our_scores), 1e-5 if "XGBoost" in name else 1e-9
    np.testing.assert_allclose(scores, our_scores, atol=tolerance)
    np.testing.assert_allclose(predictions[:, -ours.shape[1] :], ours, atol=tolerance)


@pytest.mark.parametrize(
    ("workspace", "caveat"),
    [
        (example("A rare class"), "A tie: tree"),
        (replace(workspace_of("a,b,y\n1,1,0\n3,3,1\n"), new_row={"a": "1", "b": "3"}), "A tie"),
        (replace(workspace_of("x,y\n1.6,0\n1.8,1\n"), new_row={"x": "1.7"}), "The new row: its x"),
        (replace(workspace_of("x,y\np,0\nq,1\n"), new_row={"x": "r"}), "The new row: a split"),
        (replace(TROLL, new_row={"Age": "old"}), "The new row: "),
        (replace(TROLL, new_row={"Age": ""}), "Missing values"),
        (TROLL.with_settings(task="multiclass"), "Two classes"),
        (LESSONS["slow rounding"], "Missing values"),
        (TROLL.with_settings(subsample=0.9, seed=3), "Subsampling"),
        (TROLL.with_settings(decimals=1), "Rounding"),
        (TROLL.with_own_split(Node(1, 0, "R"), None), "A split that you chose"),
    ],
)
def test_what_would_make_it_differ_is_named_and_it_still_runs(
    workspace, caveat, tmp_path, monkeypatch
):
    run = workspace.fit()
    script = library_script(run, workspace.new_row)
    assert any(text.startswith(caveat) for text in script.caveats)
    assert len(run_script(script, tmp_path, monkeypatch)[0]) == run.data.n_rows + 1


def test_many_classes_start_in_a_way_that_xgboost_3_0_takes():
    code = library_script(AGREEING["XGBoost, multiclass"].fit()).code
    assert "base_margin" in code and "base_score" not in code
