"""Trees add up to a score. A link turns a score into a prediction, and back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats


class Link(NamedTuple):
    to_score: Callable[[Floats], Floats]
    to_prediction: Callable[[Floats], Floats]


def logistic(log_odds: Floats) -> Floats:
    """p = 1 / (1 + e^−z), arranged so that the exponential cannot overflow."""
    small = np.exp(-np.abs(log_odds))
    return np.where(log_odds >= 0, 1.0, small) / (1 + small)


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


IDENTITY = Link(lambda prediction: prediction, lambda score: score)
LOG_ODDS = Link(lambda p: np.log(p / (1 - p)), logistic)
CENTRED_LOGS = Link(lambda p: np.log(p) - np.log(p).mean(), softmax)
