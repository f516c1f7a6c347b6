"""Seeded draws that keep the classes in proportion."""

import numpy as np

from gbviz.engine.arrays import Ints


def stratified(classes: Ints, size: int, seed: int) -> Ints:
    """`size` row indexes in order, with every class present if there is room for that.

    Rows whose class is −1 have no target, and are never drawn.
    """
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(classes >= 0))
    rows = rows[classes[rows].argsort(kind="stable")]
    counts = np.bincount(classes[rows])
    counts = counts[counts > 0]
    place = np.arange(len(rows)) - np.repeat(counts.cumsum() - counts, counts)
    # Deal the rows out so that each class advances through its own at the same pace.
    turn = np.where(place == 0, 0, (place + 0.5) / np.repeat(counts, counts))
    return np.sort(rows[turn.argsort(kind="stable")[:size]])
