"""Numbers printed by others."""

import numpy as np
import pandas as pd
import pytest

import gbviz
from gbviz.workspace.examples import example
from tests.helpers import NEW_PERSON, VIDEO, troll


def column(trace, tree, name):
    frame = trace.to_frame()
    return frame[frame["tree"] == tree][name].tolist()


def test_the_videos_trees_exactly():
    """StatQuest, Gradient Boost Part 3, worked without rounding."""
    trace = gbviz.fit(troll(), "Loves Troll 2", n_trees=2, learning_rate=0.8, max_leaves=3)
    assert column(trace, 0, "score") == pytest.approx([0.693147181] * 6)
    assert column(trace, 1, "leaf_output") == pytest.approx([1.5, -0.75, -0.75, -3, 1.5, 1.5])
    a, b, c = 0.507341059, 1.9110594, -2.097623272
    assert column(trace, 2, "leaf_output") == pytest.approx([a, b, c, a, a, a])
    assert trace.predict(NEW_PERSON).iloc[0].tolist() == [
        pytest.approx(2.299020028),
        pytest.approx(0.908795846),
        "Yes",
    ]
    assert [s.question.value for s in trace.rounds[2].trees[0].shape.splits.values()] == [65.5, 38]


def test_the_videos_printed_numbers_with_one_decimal():
    trace = gbviz.fit(troll(), "Loves Troll 2", decimals=1, **VIDEO)
    assert column(trace, 0, "score")[0] == column(trace, 0, "prediction")[0] == 0.7
    assert column(trace, 1, "residual") == [0.3, 0.3, -0.7, -0.7, 0.3, 0.3]
    assert column(trace, 1, "leaf_output") == [1.4, -1, -1, -3.3, 1.4, 1.4]
    assert column(trace, 1, "score")[:2] == [1.8, -0.1]
    assert column(trace, 1, "prediction") == [0.9, 0.5, 0.5, 0.1, 0.9, 0.9]
    assert column(trace, 2, "residual") == [0.1, 0.5, -0.5, -0.1, 0.1, 0.1]
    assert column(trace, 2, "leaf_output") == [0.6, 2, -2, 0.6, 0.6, 0.6]
    assert trace.predict(NEW_PERSON).iloc[0].tolist() == [2.3, 0.9, "Yes"]


def test_mael_fabiens_start_and_greedy_tree():
    run = example("Four rows (Maël Fabien)").fit()
    assert run.start[0] == pytest.approx(np.log(3))
    assert run.after(0).residuals.ravel() == pytest.approx([0.25, 0.25, 0.25, -0.75])
    assert sorted(run.rounds[1].trees[0].outputs) == pytest.approx([-4, 4 / 3])


def test_scikit_learns_own_exact_test():
    """test_binomial_error_exact_backward_compat, in scikit-learn's test_gradient_boosting.py."""
    table = pd.DataFrame({"x1": [0, 1] * 5, "x2": -5, "y": [0, 1] * 5})
    trace = gbviz.fit(table, "y", n_trees=100, learning_rate=0.1, max_depth=3)
    assert column(trace, 100, "prediction")[:2] == pytest.approx([2.19017313e-05, 0.999978098])
    deviance = 2 * trace.loss.values(trace.data.y, trace.rounds[100].scores).mean()
    assert deviance == pytest.approx(4.38039423e-05)
