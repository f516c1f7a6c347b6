"""Tables and settings that between them reach every corner of a lesson."""

from gbviz.data.examples import EXAMPLES, TROLL_2, example
from tests.helpers import HOSTILE, OVERSHOOT, random_table, workspace_of


def random_workspace(seed, rows, **settings):
    return workspace_of(random_table(seed, rows, 0.1).to_csv(index=False), **settings)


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
    "large": random_workspace(3, 1000, max_leaves=32, n_trees=1),
}
