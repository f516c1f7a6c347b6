"""Choosing the question that best separates a node's residuals, by classic or XGBoost's rule."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.candidates import Candidates
from gbviz.engine.groups import Group
from gbviz.engine.settings import Settings
from gbviz.engine.spread import Spread
from gbviz.engine.tree import Split, Stop

TIE_TOLERANCE = 1e-9  # gains this close, relative to their size, differ by rounding error only
_NOISE = 1e-18  # likewise a gain this small beside the node's squared error is zero
_PURE = float(np.finfo(float).eps)  # residuals with no more variance than this are all alike
NO_COVER = 1e-12  # with less than this to divide by, a node's similarity is 0
_LEAST_GAIN = 1e-6  # XGBoost's


@dataclass
class Rule(ABC):
    """How one tree judges splits."""

    residuals: Floats
    hessians: Floats
    settings: Settings

    @abstractmethod
    def gains(self, candidates: Candidates, spread: Spread) -> Floats:
        """The gain of each candidate, or −∞ where the rule forbids it."""

    @abstractmethod
    def priority(self, gain: float) -> float:
        """Of the leaves that could be split, the one with the highest goes first."""

    @abstractmethod
    def first_of(self, candidates: Candidates, tied: Ints) -> int: ...

    def refuses(self, gain: float) -> Stop | None:
        return None

    def is_pure(self, spread: Spread, n_rows: int) -> bool:
        return False

    def best_split(self, group: Group, spread: Spread) -> Split | Stop:
        candidates = group.candidates()
        if not len(candidates.stop):
            return Stop.NO_QUESTION
        gains = self.gains(candidates, spread)
        tied = winners(gains, spread)
        first = self.first_of(candidates, tied)
        gain = gains.item(first)
        if stop := self.refuses(gain):
            return stop
        gain = gain if gain > _NOISE * spread.squared_error else 0.0
        return Split(group.question(first), gain, len(tied) - 1)


class Classic(Rule):
    """A regression tree on the residuals, grown best first. It splits even for no gain."""

    def gains(self, candidates: Candidates, spread: Spread) -> Floats:
        """How far the squared error falls when each side gets its own mean.

        That is S_yes²/n_yes + S_no²/n_no − S²/n. With residuals measured from their mean,
        S = 0 and S_no = −S_yes, which leaves S_yes² (1/n_yes + 1/n_no) and loses no digits.
        """
        yes_sums = candidates.sums_on_yes_side(spread)
        return np.square(yes_sums) * candidates.balance

    def priority(self, gain: float) -> float:
        """The gain to about nine digits, so that rounding error does not decide between equals."""
        large = gain * 2.0**23
        return (large + gain) - large

    def first_of(self, candidates: Candidates, tied: Ints) -> int:
        """The first column, then its lowest threshold."""
        return tied.item(0)

    def is_pure(self, spread: Spread, n_rows: int) -> bool:
        return spread.squared_error <= _PURE * n_rows


class XGBoost(Rule):
    """Splits are judged by the loss itself, curvature and all. Trees grow level by level."""

    def gains(self, candidates: Candidates, spread: Spread) -> Floats:
        """Similarity of the yes side + that of the no side − that of the node."""
        n, n_yes = candidates.node.size, candidates.n_yes
        hessians = Spread(self.hessians, spread.rows)
        yes_sums = candidates.sums_on_yes_side(spread) + spread.mean * n_yes
        yes_covers = candidates.sums_on_yes_side(hessians) + hessians.mean * n_yes
        total, cover = np.float64(spread.mean * n), np.float64(hessians.mean * n)
        gains = (
            self.similarity(yes_sums, yes_covers)
            + self.similarity(total - yes_sums, cover - yes_covers)
            - self.similarity(total, cover)
        )
        least = self.settings.min_cover * (1 - TIE_TOLERANCE)
        if least:
            gains[np.minimum(yes_covers, cover - yes_covers) < least] = -np.inf
        return gains

    def similarity(self, residual_sum: Any, cover: Any) -> Floats:
        """(Σr)² / (cover + λ), where the cover is the sum of the hessians."""
        curvature = cover + self.settings.reg_lambda
        scores: Floats = residual_sum**2 / np.where(curvature < NO_COVER, np.inf, curvature)
        return scores

    def priority(self, gain: float) -> float:
        return 0.0

    def first_of(self, candidates: Candidates, tied: Ints) -> int:
        """The first column, then its highest threshold."""
        columns = candidates.columns.take(tied)
        return tied.item(np.count_nonzero(columns == columns[0]) - 1)

    def refuses(self, gain: float) -> Stop | None:
        if gain > _LEAST_GAIN:
            return None
        return Stop.MIN_COVER if gain == -np.inf else Stop.NO_GAIN


RULES: dict[str, type[Rule]] = {"classic": Classic, "xgboost": XGBoost}


def winners(gains: Floats, spread: Spread) -> Ints:
    """All that share the best gain, in the order of columns and then of thresholds."""
    best = gains.item(gains.argmax())
    return (gains >= best - abs(best) * TIE_TOLERANCE - _NOISE * spread.squared_error).nonzero()[0]
