"""A fit with its full trace, against scikit-learn's fit plus staged scores."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble

import gbviz
from benchmarks.tables import synthetic

TREES = 20


def best_seconds(*jobs: Callable[[], object], budget: float = 0.5) -> list[float]:
    """Each job's best time. They take turns, so that a busy machine slows them alike."""
    best, deadline = [float("inf")] * len(jobs), time.perf_counter() + budget
    for turn in range(25):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
        if turn >= 1 and time.perf_counter() > deadline:
            break
    return best


def case(task: str, rows: int, leaves: int, mixed: bool, seed: int) -> list[float]:
    """Seconds for gbviz, scikit-learn, XGBoost and LightGBM, each on one thread.

    Only gbviz's time includes turning the table into numbers.
    """
    table = synthetic(rows, mixed, seed, task)
    x, y = pd.get_dummies(table.drop(columns="y")).to_numpy(float), table["y"].to_numpy()
    kind = "Regressor" if task == "regression" else "Classifier"
    shared = {"n_estimators": TREES, "learning_rate": 0.1}
    classic = getattr(ensemble, f"GradientBoosting{kind}")(
        **shared, max_leaf_nodes=leaves, max_depth=None
    )
    staged = classic.staged_predict if task == "regression" else classic.staged_decision_function
    extreme = getattr(xgboost, f"XGB{kind}")(
        **shared,
        max_leaves=leaves,
        max_depth=0,
        grow_policy="lossguide",
        min_child_weight=0,
        n_jobs=1,
    )
    light = getattr(lightgbm, f"LGBM{kind}")(
        **shared, num_leaves=leaves, min_child_samples=1, min_data_in_bin=1, n_jobs=1, verbose=-1
    )
    return best_seconds(
        lambda: gbviz.fit(
            table, "y", task=task, n_trees=TREES, learning_rate=0.1, max_leaves=leaves
        ),
        lambda: (classic.fit(x, y), list(staged(x))),
        lambda: extreme.fit(x, y),
        lambda: light.fit(x, y),
    )


def report() -> Iterator[str]:
    """Each line sums up six cases: three tasks, on numeric and on mixed columns."""
    yield "| Rows | Leaves | gbviz, ms | scikit-learn ÷ gbviz | Lowest | XGBoost ÷ gbviz | LightGBM ÷ gbviz |"
    yield "|--:|--:|--:|--:|--:|--:|--:|"
    every, mean = [], statistics.geometric_mean
    for seed, (rows, leaves) in enumerate(itertools.product((12, 100, 1000, 10_000), (3, 8, 32))):
        kinds = itertools.product(("binary", "multiclass", "regression"), (False, True))
        times = np.array([case(task, rows, leaves, mixed, seed + 1) for task, mixed in kinds])
        classic, extreme, light = (times[:, 1:] / times[:, :1]).T
        every += classic.tolist()
        yield (
            f"| {rows:,} | {leaves} | {1e3 * mean(times[:, 0]):.1f} | {mean(classic):.1f} "
            f"| {classic.min():.1f} | {mean(extreme):.1f} | {mean(light):.1f} |"
        )
    twice = sum(ratio >= 2 for ratio in every)
    yield f"\nAgainst scikit-learn: geometric mean {mean(every):.1f}; {twice} of {len(every)} cases reach 2."
