"""Where the time goes in the engine's worst case: many leaves on few rows."""

import cProfile
from collections.abc import Iterator

import gbviz
from benchmarks.engine import TREES, best_seconds
from benchmarks.tables import synthetic


def report() -> Iterator[str]:
    table = synthetic(100, task="regression")

    def fit() -> gbviz.Trace:
        return gbviz.fit(table, "y", n_trees=TREES, max_leaves=32)

    splits = sum(len(tree.shape.splits) for finished in fit().rounds for tree in finished.trees)
    yield f"100 rows, 32 leaves, regression: {1e6 * best_seconds(fit)[0] / splits:.0f} µs a split.\n"
    profile = cProfile.Profile()
    profile.runcall(fit)
    yield "| Function, without what it calls | Calls a split | Share of the time |"
    yield "|---|--:|--:|"
    entries = sorted(profile.getstats(), key=lambda entry: -entry.inlinetime)
    whole = sum(entry.inlinetime for entry in entries)
    for entry in entries[:6]:
        name = entry.code if isinstance(entry.code, str) else entry.code.co_qualname
        yield f"| `{name}` | {entry.callcount / splits:.1f} | {entry.inlinetime / whole:.0%} |"
