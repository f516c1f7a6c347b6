"""XGBoost mode gives the library's answer for rows that it has not seen."""

import numpy as np
import pandas as pd
import pytest
import xgboost

import gbviz
from gbviz.workspace.examples import example
from tests.helpers import has_tie, random_table


def library_scores(table, new, depth, rounds):
    """Each category is a 0/1 column, which is blank where the category is."""
    known = pd.get_dummies(table.drop(columns="y")).columns

    def matrix(rows):
        x = pd.get_dummies(rows).reindex(columns=known, fill_value=0).astype(float)
        for name in rows.select_dtypes(exclude="number"):
            x.loc[rows[name].isna(), x.columns.str.startswith(f"{name}_")] = np.nan
        return xgboost.DMatrix(x.to_numpy(), rows.get("y"), nthread=1)

    options = {"tree_method": "exact", "max_depth": depth, "min_child_weight": 0, "base_score": 0.5}
    model = xgboost.train(options | {"eta": 0.3, "nthread": 1}, matrix(table), rounds)
    return model.predict(matrix(new))


def ours(table, depth, rounds):
    settings = {"max_depth": depth, "n_trees": rounds, "learning_rate": 0.3, "base_score": 0.5}
    return gbviz.fit(table, "y", task="regression", method="xgboost", **settings)


def test_doses_on_the_thresholds_and_a_blank():
    """The figures are those of XGBoost 3.2."""
    dosage = example("Drug dosage (XGBoost)")
    trace = gbviz.Trace.of(dosage.fit())
    predicted = trace.predict({"Dosage": [5, 15, None]})["prediction"]
    assert predicted.tolist() == pytest.approx([0.744, 0.256, 0.256], abs=5e-4)


@pytest.mark.parametrize("blanks", [0, 0.02, 0.2])
@pytest.mark.filterwarnings("ignore:No training row has")
def test_rows_on_thresholds_far_out_with_blanks_and_with_new_categories(blanks):
    compared = 0
    for seed in range(60):
        table = random_table(seed, 120, blanks, "regression").round({"a": 2})
        trace = ours(table, 3, 2)
        trees = [tree for finished in trace.rounds for tree in finished.trees]
        if any(map(has_tie, trees)):
            continue
        new = random_table(seed + 100, 400, 0.2).drop(columns="y")
        new.loc[::7, "c"], new.loc[::9, "d"], new.loc[::5, ["a", "b"]] = "pink", "dim", 40
        questions = [split.question for tree in trees for split in tree.shape.splits.values()]
        for index, question in enumerate(q for q in questions if not q.is_category):
            new.iloc[index::23, question.column] = float(f"{question.value:.6g}")
        expected = library_scores(table, new, 3, 2)
        np.testing.assert_allclose(
            trace.predict(new)["score"], expected, atol=1e-5, err_msg=f"{seed}"
        )
        compared += 1
    assert compared > 20


def test_a_deep_tree_is_not_cut_short():
    x = np.arange(400.0)
    table = pd.DataFrame({"x": x, "y": np.random.default_rng(0).normal(size=400) + 9 * np.sin(x)})
    trace = ours(table, 40, 1)
    assert len(trace.rounds[1].trees[0].outputs) > 64 and trace.to_frame()["leaf"].nunique() > 65
    expected = library_scores(table, table[["x"]], 40, 1)
    np.testing.assert_allclose(trace.rounds[1].scores[:, 0], expected, atol=1e-5)
