"""What boosting minimises. Scores, predictions and `y` all have the shape (rows, outputs)."""

import numpy as np

from gbviz.engine.arrays import Floats


def logistic(log_odds: Floats) -> Floats:
    """p = 1 / (1 + e^−z), arranged so that the exponential cannot overflow."""
    small = np.exp(-np.abs(log_odds))
    probability: Floats = np.where(log_odds >= 0, 1.0, small) / (1 + small)
    return probability


class LogLoss:
    """Two classes: −log of the probability given to the observed one. Scores are log-odds."""

    def start(self, y: Floats) -> Floats:
        """The best single score for everyone: log(positives / negatives)."""
        log_odds: Floats = np.log(y.sum(axis=0) / (1 - y).sum(axis=0))
        return log_odds

    def predict(self, scores: Floats) -> Floats:
        return logistic(scores)

    def residuals(self, y: Floats, predictions: Floats) -> Floats:
        """Minus the slope of each row's loss: observed − predicted."""
        return y - predictions

    def hessians(self, predictions: Floats) -> Floats:
        """The curvature of each row's loss: p(1 − p)."""
        return predictions * (1 - predictions)

    def values(self, y: Floats, scores: Floats) -> Floats:
        """Each row's loss."""
        losses: Floats = np.logaddexp(0, np.where(y == 1, -scores, scores)).sum(axis=-1)
        return losses
