import numpy as np
import pytest

from gbviz.data.examples import TROLL_2, example
from gbviz.data.workspace import Node
from gbviz.lesson.script import DATA_FILE, library_script
from tests.helpers import random_table, workspace_of
from tests.lessons import LESSONS

TROLL = example(TROLL_2)
AGREEING = {
    "inline": TROLL,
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
    return names["result"]


@pytest.mark.parametrize("name", AGREEING)
def test_the_script_gets_our_numbers(name, tmp_path, monkeypatch):
    run = AGREEING[name].fit()
    script = library_script(run)
    assert script.caveats == []
    result = run_script(script, tmp_path, monkeypatch)
    np.testing.assert_allclose(result["score"], run.rounds[-1].scores[:, 0], atol=1e-9)
    np.testing.assert_allclose(
        result["prediction"], run.after(run.n_rounds).predictions[:, 0], atol=1e-9
    )


@pytest.mark.parametrize(
    ("workspace", "caveat"),
    [
        (example("Two switches (XOR)"), "A tie: tree 1"),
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
    script = library_script(run)
    assert any(text.startswith(caveat) for text in script.caveats)
    assert len(run_script(script, tmp_path, monkeypatch)) == run.data.n_rows
