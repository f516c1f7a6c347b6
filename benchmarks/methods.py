"""Explore's "Compare methods", beside scikit-learn fitting the same models."""

from collections.abc import Iterator

from sklearn import ensemble, tree

import gbviz
from benchmarks.engine import best_seconds
from benchmarks.tables import synthetic
from gbviz.engine.dataset import Dataset
from gbviz.lesson.studies.contest import TREES, Contest


def in_scikit_learn(data: Dataset) -> None:
    models = [
        ensemble.GradientBoostingClassifier(n_estimators=TREES, max_leaf_nodes=3),
        tree.DecisionTreeClassifier(),
        ensemble.RandomForestClassifier(TREES, max_features=None),  # which is bagging
        ensemble.RandomForestClassifier(TREES),
    ]
    if len(data.classes) == 2:
        models.append(ensemble.AdaBoostClassifier(n_estimators=TREES))
    for model in models:
        model.fit(data.x.T, data.observed_classes)


def line(rows: int, task: str) -> str:
    run = gbviz.fit(synthetic(rows, seed=5, task=task), "y", task=task)
    training = Contest(run.data, run.settings, 30).training
    ours, theirs = best_seconds(
        lambda: Contest(run.data, run.settings, 30).advance(), lambda: in_scikit_learn(training)
    )
    size = f"{rows:,} rows, {len(run.data.classes)} classes"
    return f"| {size} | {1e3 * ours:,.0f} | {1e3 * theirs:,.0f} | {theirs / ours:.2f} |"


def report() -> Iterator[str]:
    yield "| Comparing methods | gbviz, ms | scikit-learn, ms | Ratio |"
    yield "|---|--:|--:|--:|"
    for rows in 100, 1000:
        for task in "binary", "multiclass":
            yield line(rows, task)
