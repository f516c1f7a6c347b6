"""Tables and settings that between them reach every corner of a lesson."""

from functools import cache

from gbviz.lesson.why.deck import Why
from gbviz.workspace.examples import EXAMPLES, TROLL_2, example
from gbviz.workspace.workspace import Node
from tests.helpers import HOSTILE, OVERSHOOT, random_table, scenes, walkthrough, workspace_of


def random_workspace(seed, rows, task="binary", **settings):
    return workspace_of(random_table(seed, rows, 0.1, task).to_csv(index=False), **settings)


LESSONS = {
    **{title: example(title).with_settings(n_trees=3) for title in EXAMPLES},
    "rounded": example(TROLL_2).with_settings(decimals=1, n_trees=6),
    "whole numbers": example(TROLL_2).with_settings(decimals=0),
    "converged": example(TROLL_2).with_settings(n_trees=60, learning_rate=1),
    "one tree": example(TROLL_2).with_settings(n_trees=1),
    "no tree": example(TROLL_2).with_settings(stop_below=0.9),
    "overshoot": workspace_of(OVERSHOOT, max_leaves=2, learning_rate=1, n_trees=5),
    "rounded overshoot": workspace_of(OVERSHOOT, max_leaves=2, learning_rate=1, decimals=2),
    "one leaf": workspace_of("x,y\n1,0\n1,1\n"),
    "hostile": workspace_of(HOSTILE),
    "subsample": random_workspace(1, 12, subsample=0.5, n_trees=4),
    "slow rounding": random_workspace(2, 9, decimals=1, learning_rate=0.1, n_trees=9),
    **{
        loss: example("Weights (regression)").with_settings(loss=loss, learning_rate=0.8)
        for loss in ("absolute_error", "huber")
    },
    "pruned": example("Drug dosage (XGBoost)").with_settings(gamma=3),
    "cancelling": random_workspace(11, 50, "multiclass", method="xgboost", min_leaf_rows=50),
    "no curvature": random_workspace(
        5, 9, "multiclass", method="xgboost", reg_lambda=0, decimals=0
    ),
    "no cover": example("Drug dosage (XGBoost)").with_settings(min_cover=1),
    "seven classes": workspace_of(
        "x,y\n" + "".join(f"{i},{'abcdefg'[i // 2]}\n" for i in range(14))
    ),
    "blown-up classes": workspace_of(
        OVERSHOOT + "1,2\n0,2\n", learning_rate=2, n_trees=6, task="multiclass"
    ),
    **{
        f"{task}, {method}": random_workspace(
            4, 60, task, method=method, max_depth=3, gamma=0.5, base_score=base
        )
        for task, method, base in [
            ("regression", "classic", None),
            ("regression", "xgboost", 0.5),
            ("multiclass", "xgboost", 0.5),
            ("binary", "xgboost", None),
        ]
    },
    "large": random_workspace(3, 1000, max_leaves=32, n_trees=1),
}


@cache
def walkthrough_scenes(name):
    """Made once, as several tests read every step."""
    return scenes(walkthrough(LESSONS[name]))


@cache
def why_scenes(name):
    return scenes(Why(LESSONS[name].fit(), Node(1, 0, ""), "L"))
