"""Which rows a model is tested on, or why a table cannot spare any."""

from typing import NamedTuple

import numpy as np

from gbviz.data.encode import label_text
from gbviz.data.sampling import stratified
from gbviz.engine.arrays import Mask
from gbviz.fitting.dataset import Dataset
from gbviz.formatting import count, listing, quoted

FEWEST_TO_HOLD_OUT = 30
FEWEST_OF_A_CLASS = 4


class Obstacle(NamedTuple):
    heading: str
    reason: str


def obstacle(data: Dataset) -> Obstacle | None:
    """What stands in the way of holding rows out, if anything does."""
    if data.n_rows < FEWEST_TO_HOLD_OUT:
        return Obstacle(
            "This table is too small to hold rows out",
            f"That takes at least {FEWEST_TO_HOLD_OUT} rows, or one lucky row decides the result. "
            f"This table has {data.n_rows:,}.",
        )
    counts = np.bincount(data.observed_classes)
    rare = np.flatnonzero((counts > 0) & (counts < FEWEST_OF_A_CLASS))
    if not len(rare):
        return None
    names = [quoted(label_text(data.classes[k])) for k in rare]
    sizes = [f"{count(int(counts[k]), 'row')} of {n}" for k, n in zip(rare, names, strict=True)]
    return Obstacle(
        f"The class {names[0]} is too rare to hold rows out"
        if len(rare) == 1
        else f"{len(rare):,} classes are too rare to hold rows out",
        f"That takes at least {FEWEST_OF_A_CLASS} rows of each class, to learn from some and test "
        f"on the others. This table has only {listing(sizes, 4)}.",
    )


def held_out(data: Dataset, percent: int, seed: int) -> Mask:
    held = np.zeros(data.n_rows, bool)
    if not obstacle(data):
        held[stratified(data.observed_classes, round(data.n_rows * percent / 100), seed)] = True
    return held
