import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

import gbviz
from tests.helpers import has_tie, one_hot, random_table


def test_every_tree_matches_until_a_tie():
    compared = 0
    for seed in range(80):
        random, table = np.random.default_rng(seed), random_table(seed)
        leaves, rate = int(random.integers(2, 10)), float(random.choice([0.1, 0.5, 1]))
        depth, least = random.choice([None, None, 2, 3]), int(random.choice([1, 1, 3, 8]))
        trace = gbviz.fit(
            table,
            "y",
            n_trees=12,
            learning_rate=rate,
            max_leaves=leaves,
            max_depth=depth,
            min_leaf_rows=least,
        )
        x = one_hot(table)
        model = GradientBoostingClassifier(
            n_estimators=12,
            learning_rate=rate,
            max_leaf_nodes=leaves,
            max_depth=depth,
            min_samples_leaf=least,
            random_state=0,
        ).fit(x, table["y"])
        for ours, theirs in zip(trace.rounds[1:], model.staged_decision_function(x), strict=True):
            if has_tie(ours.trees[0]):
                break
            np.testing.assert_allclose(ours.scores, theirs, rtol=0, atol=1e-9, err_msg=f"{seed=}")
            compared += 1
        else:
            new = random_table(seed + 1000)
            expected = model.predict_proba(one_hot(new))
            np.testing.assert_allclose(trace.predict(new)["prediction"], expected[:, 1], atol=1e-9)
    assert compared > 400


@pytest.mark.parametrize("blanks", [0, 0.25])
def test_every_split_gains_what_scikit_learns_best_split_does(blanks):
    """This holds through ties, and with missing values, which its single trees accept."""
    ties = 0
    for seed in range(25):
        table = random_table(seed, rows=16, blanks=blanks)
        trace = gbviz.fit(table, "y", n_trees=2, max_leaves=5)
        x = one_hot(table)
        for number in (1, 2):
            residuals = trace.after(number - 1).residuals[:, 0]
            for path, split in trace.rounds[number].trees[0].shape.splits.items():
                rows = trace.fitted_rows(number, 0, path)
                stump = DecisionTreeRegressor(max_depth=1).fit(x[rows], residuals[rows]).tree_
                errors = stump.impurity * stump.n_node_samples
                assert split.gain == pytest.approx(errors[0] - errors[1:].sum(), abs=1e-9)
                ties += bool(split.rivals)
    assert ties > 10
