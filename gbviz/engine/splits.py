"""Choosing the question that best separates a node's residuals."""

from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Candidates
from gbviz.engine.tree import Split

TIE_TOLERANCE = 1e-9  # gains this close, relative to their size, differ by rounding error only
_NOISE = 1e-18  # likewise a gain this small beside the node's squared error is zero


class Spread(NamedTuple):
    """How a node's residuals lie around their mean."""

    mean: float
    squared_error: float

    @classmethod
    def of(cls, residuals: Floats) -> "Spread":
        mean = float(np.add.reduce(residuals)) / len(residuals)
        deviations = residuals - mean
        return cls(mean, float(deviations.dot(deviations)))


def gain_of(yes_sum: Floats, n_yes: Ints, n_rows: int) -> Floats:
    """How far the squared error falls when each side gets its own mean.

    That is S_yes²/n_yes + S_no²/n_no − S²/n. With residuals measured from their mean,
    S = 0 and S_no = −S_yes, which leaves the form below and loses no digits.
    """
    return yes_sum * yes_sum * n_rows / (n_yes * (n_rows - n_yes))


def all_gains(candidates: Candidates, residuals: Floats, spread: Spread) -> Floats:
    yes_sums = candidates.sums_on_yes_side(residuals - spread.mean)
    return gain_of(yes_sums, candidates.n_yes, candidates.node.size)


def winners(gains: Floats, spread: Spread) -> Ints:
    """All that share the best gain, first column and lowest threshold first."""
    best = gains.item(gains.argmax())
    return (gains >= best * (1 - TIE_TOLERANCE) - _NOISE * spread.squared_error).nonzero()[0]


def best_split(candidates: Candidates, residuals: Floats, spread: Spread) -> Split | None:
    if not len(candidates.stop):
        return None
    gains = all_gains(candidates, residuals, spread)
    tied = winners(gains, spread)
    first = tied.item(0)
    gain = gains.item(first)
    gain = gain if gain > _NOISE * spread.squared_error else 0.0
    return Split(candidates.question(first), gain, rivals=len(tied) - 1)
