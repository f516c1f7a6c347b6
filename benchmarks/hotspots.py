"""Where the time goes in the engine's worst case: many leaves on few rows."""

import cProfile
from collections.abc import Iterator

from sklearn.ensemble import GradientBoostingRegressor

import gbviz
from benchmarks.engine import TREES, best_seconds
from benchmarks.tables import synthetic

LEAVES = 32

# Each stage is a function with all that it calls, less the functions named after it.
STAGES = {
    "Mean and squared error of two new leaves": ["Spread.__init__"],
    "Listing a node's questions": ["Group.candidates"],
    "Their gains, the best, and ties": ["Rule.best_split", "Group.candidates", "Group.question"],
    "The winner's threshold, in decimal": ["Group.question"],
    "Parting the rows": ["Group.halves"],
    "The queue and the records": [
        "Grower.grow",
        "Spread.__init__",
        "Rule.best_split",
        "Group.halves",
    ],
    "Reading the table, leaf outputs and scores": ["fit", "Grower.grow"],
}


def report() -> Iterator[str]:
    """The profiler gives each stage's share, and an unprofiled fit the time to share out."""
    table = synthetic(100, task="regression")
    x, y = table.drop(columns="y").to_numpy(), table["y"].to_numpy()
    model = GradientBoostingRegressor(n_estimators=TREES, max_leaf_nodes=LEAVES, max_depth=None)

    def fit() -> gbviz.Trace:
        return gbviz.fit(table, "y", n_trees=TREES, max_leaves=LEAVES)

    splits = sum(len(tree.shape.splits) for finished in fit().rounds for tree in finished.trees)
    seconds = best_seconds(fit, lambda: list(model.fit(x, y).staged_predict(x)))
    ours, theirs = (1e6 * each / splits for each in seconds)
    profile = cProfile.Profile(builtins=False)
    for _ in range(20):
        profile.runcall(fit)
    spent = {
        entry.code.co_qualname: entry.totaltime
        for entry in profile.getstats()
        if not isinstance(entry.code, str)
    }
    yield f"| 100 rows, {LEAVES} leaves, regression | µs a split |"
    yield "|---|--:|"
    for stage, (whole, *parts) in STAGES.items():
        share = (spent[whole] - sum(spent[part] for part in parts)) / spent["fit"]
        yield f"| {stage} | {share * ours:.1f} |"
    yield f"| **gbviz** | **{ours:.1f}** |"
    yield f"| scikit-learn | {theirs:.1f} |"
    yield f"| Allowed, at twice its speed | {theirs / 2:.1f} |"
