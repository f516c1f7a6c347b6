"""What boosting minimises. Scores, predictions and `y` all have the shape (rows, outputs)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.rounding import zeroed
from gbviz.engine.settings import Settings

_NOISE = 2e-14  # of the size of a typical score


@dataclass(frozen=True)
class Loss(ABC):
    """Unless a loss says otherwise, a residual is observed − predicted, and a leaf takes one
    Newton step."""

    noise: float = field(default=_NOISE, kw_only=True)  # a score this near 0 is rounding error

    @abstractmethod
    def start(self, y: Floats) -> Floats:
        """The best scores to give every row alike."""

    @abstractmethod
    def values(self, y: Floats, scores: Floats) -> Floats:
        """Each row's loss."""

    def predict(self, scores: Floats) -> Floats:
        return scores

    def score_of(self, prediction: float) -> float:
        """The starting score that XGBoost's `base_score` stands for."""
        return prediction

    def errors(self, y: Floats, predictions: Floats) -> Floats:
        return y - predictions

    def residuals(self, errors: Floats) -> Floats:
        """Minus the slope of each row's loss."""
        return errors

    def hessians(self, predictions: Floats) -> Floats:
        """The curvature of each row's loss."""
        return np.ones(predictions.shape)

    def leaf_outputs(self, newton_steps: Floats, errors: Iterable[Floats]) -> Floats:
        """`errors` gives observed − predicted for each leaf's rows."""
        return newton_steps

    def in_round(self, errors: Floats) -> "Loss":
        """The loss that a round minimises, for one that adapts to the errors."""
        return self


def logistic(log_odds: Floats) -> Floats:
    """p = 1 / (1 + e^−z), arranged so that the exponential cannot overflow."""
    small = np.exp(-np.abs(log_odds))
    probability: Floats = np.where(log_odds >= 0, 1.0, small) / (1 + small)
    return probability


class LogLoss(Loss):
    """Two classes: −log of the probability given to the observed one. Scores are log-odds."""

    def start(self, y: Floats) -> Floats:
        log_odds: Floats = np.log(y.sum(axis=0) / (1 - y).sum(axis=0))
        return log_odds

    def values(self, y: Floats, scores: Floats) -> Floats:
        losses: Floats = np.logaddexp(0, np.where(y == 1, -scores, scores)).sum(axis=-1)
        return losses

    def predict(self, scores: Floats) -> Floats:
        return logistic(scores)

    def score_of(self, prediction: float) -> float:
        return math.log(prediction / (1 - prediction))

    def hessians(self, predictions: Floats) -> Floats:
        return predictions * (1 - predictions)


@dataclass(frozen=True)
class SoftmaxLoss(Loss):
    """The same for K classes, with a score for each.

    K trees move at once, so a full Newton step for each would be too much. Classic boosting
    takes (K − 1)/K of it, and XGBoost doubles the curvature.
    """

    share: float = 1.0
    caution: float = 1.0

    def start(self, y: Floats) -> Floats:
        logs = np.log(y.mean(axis=0))
        centred: Floats = logs - logs.mean()
        return centred

    def values(self, y: Floats, scores: Floats) -> Floats:
        shifted = scores - scores.max(axis=-1, keepdims=True)
        losses: Floats = np.log(np.exp(shifted).sum(axis=-1)) - (y * shifted).sum(axis=-1)
        return losses

    def predict(self, scores: Floats) -> Floats:
        powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
        shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
        return shares

    def hessians(self, predictions: Floats) -> Floats:
        return self.caution * predictions * (1 - predictions)

    def leaf_outputs(self, newton_steps: Floats, errors: Iterable[Floats]) -> Floats:
        return self.share * newton_steps


class RegressionLoss(Loss):
    """Scores are predictions, in the units of the target."""

    def errors(self, y: Floats, predictions: Floats) -> Floats:
        return zeroed(y - predictions, self.noise)


class SquaredError(RegressionLoss):
    """½ (observed − predicted)². Its curvature is 1, so a Newton step is the mean residual."""

    def start(self, y: Floats) -> Floats:
        mean: Floats = y.mean(axis=0)
        return mean

    def values(self, y: Floats, scores: Floats) -> Floats:
        losses: Floats = np.square(y - scores).sum(axis=-1) / 2
        return losses


class AbsoluteError(RegressionLoss):
    """|observed − predicted|. Trees see only the errors' signs, and leaves take the median."""

    def start(self, y: Floats) -> Floats:
        median: Floats = np.median(y, axis=0)
        return median

    def values(self, y: Floats, scores: Floats) -> Floats:
        losses: Floats = np.abs(y - scores).sum(axis=-1)
        return losses

    def residuals(self, errors: Floats) -> Floats:
        return np.where(errors >= 0, 1.0, -1.0)

    def leaf_outputs(self, newton_steps: Floats, errors: Iterable[Floats]) -> Floats:
        return np.array([quantile(each, 0.5) for each in errors])


@dataclass(frozen=True)
class HuberLoss(AbsoluteError):
    """Squared error up to δ, and absolute beyond. Each round sets δ to cover 90% of the errors."""

    delta: float = math.inf

    def in_round(self, errors: Floats) -> "HuberLoss":
        return replace(self, delta=quantile(np.abs(errors).ravel(), 0.9))

    def values(self, y: Floats, scores: Floats) -> Floats:
        sizes = np.abs(y - scores)
        capped = np.minimum(sizes, self.delta)
        losses: Floats = (capped * (sizes - capped / 2)).sum(axis=-1)
        return losses

    def residuals(self, errors: Floats) -> Floats:
        return np.clip(errors, -self.delta, self.delta)

    def leaf_outputs(self, newton_steps: Floats, errors: Iterable[Floats]) -> Floats:
        return np.array([sum(self.median_and_nudge(each)) for each in errors])

    def median_and_nudge(self, errors: Floats) -> tuple[float, float]:
        """From the median, one step by the mean of the capped distances to it."""
        median = quantile(errors, 0.5)
        return median, float(np.clip(errors - median, -self.delta, self.delta).mean())


def quantile(values: Floats, share: float) -> float:
    """The least value that at least this share of them do not exceed."""
    place = math.ceil(share * len(values)) - 1
    return float(np.partition(values, place)[place])


def loss_for(data: Dataset, settings: Settings) -> Loss:
    if data.task == "binary":
        return LogLoss()
    if data.task == "multiclass":
        k = len(data.classes)
        return SoftmaxLoss(caution=2) if settings.method == "xgboost" else SoftmaxLoss((k - 1) / k)
    kinds = {"absolute_error": AbsoluteError, "huber": HuberLoss}
    sizes = np.abs(data.y[data.y != 0])
    noise = _NOISE * quantile(sizes, 0.5) if len(sizes) else 0.0
    loss = kinds.get(settings.loss or "", SquaredError)(noise=noise)
    first_errors = loss.errors(data.y, loss.start(data.y))
    return loss.in_round(first_errors)  # so that all rounds report on one scale
