"""A fit with its full trace, against scikit-learn's fit plus staged scores."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator

import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier

import gbviz
from benchmarks.tables import synthetic

TREES = 20


def best_seconds(*jobs: Callable[[], object], budget: float = 1.0) -> list[float]:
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


def case(rows: int, leaves: int, categorical: bool) -> list[float]:
    table = synthetic(rows, categorical)
    x, y = pd.get_dummies(table.drop(columns="y")).to_numpy(float), table["y"].to_numpy()
    model = GradientBoostingClassifier(n_estimators=TREES, max_leaf_nodes=leaves, max_depth=None)
    return best_seconds(
        lambda: gbviz.fit(table, "y", n_trees=TREES, learning_rate=0.1, max_leaves=leaves),
        lambda: list(model.fit(x, y).staged_decision_function(x)),
    )


def report() -> Iterator[str]:
    yield "| Rows | Leaves | Columns | gbviz, ms | scikit-learn, ms | Ratio |"
    yield "|--:|--:|---|--:|--:|--:|"
    ratios = []
    for rows, leaves, mixed in itertools.product(
        (12, 100, 1000, 10_000), (3, 8, 32), (False, True)
    ):
        ours, theirs = case(rows, leaves, mixed)
        ratios.append(theirs / ours)
        kind = "mixed" if mixed else "numeric"
        yield f"| {rows:,} | {leaves} | {kind} | {ours * 1e3:.1f} | {theirs * 1e3:.1f} | {ratios[-1]:.1f} |"
    yield f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}, lowest {min(ratios):.1f}."
