"""Partial dependence: the mean prediction when every row is given one value of a column."""

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.fitting.run import Run


def partial_dependence(run: Run, x: Floats, column: int, values: Floats) -> Floats:
    """Over the rows of `x`, as (rounds, values, outputs)."""
    n_rows = x.shape[1]
    copies = np.tile(x, len(values))
    copies[column] = values.repeat(n_rows)
    predictions = map(run.predictions, run.staged_scores(copies))
    return np.stack([each.reshape(len(values), n_rows, -1).mean(axis=1) for each in predictions])
