"""Where classic boosting and XGBoost differ. Nothing else needs to know which is in use."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.tree import Question
from gbviz.limits import MAX_LEAVES

if TYPE_CHECKING:
    from gbviz.engine.candidates import Candidates
    from gbviz.engine.search import Search
    from gbviz.engine.settings import Settings

NO_COVER = 1e-12  # with less than this to divide by, a similarity is 0


class Method(ABC):
    size_setting: ClassVar[str]  # the one that bounds a tree
    own_settings: ClassVar[tuple[str, ...]]  # those that no other method uses
    losses: ClassVar[tuple[str, ...]] = ()  # those that it can be set to, if not all
    precision: type[np.floating[Any]] = np.float64  # to which it compares values
    is_best_first = True  # whether the leaf that gains most is split next, and not the shallowest
    is_strict = False  # whether it asks x < threshold, and not x ≤ threshold
    is_one_hot = False  # whether each category is a 0/1 column to it, the earliest winning a tie
    least_gain = -1.0  # a split must gain more
    least_variance = -1.0  # a node whose residuals vary no more is pure, and is not searched
    penalty = gamma = min_cover = 0.0  # λ, γ, and the least cover of a leaf
    base_score: float | None = None
    step_share, curvature_factor = 1.0, 1  # ways to keep K classes' trees from overshooting

    def __init__(self, settings: Settings, n_outputs: int, unit: float) -> None:
        self.leaf_limit, self.depth_limit = settings.max_leaves, settings.max_depth or MAX_LEAVES
        self.min_leaf_rows = settings.min_leaf_rows

    @abstractmethod
    def gains(self, asked: Candidates, node: Search) -> Floats:
        """Each question's. Where `n_yes` is 0, it is 0 or less."""

    @abstractmethod
    def first_of(self, asked: Candidates, tied: list[int]) -> Question: ...

    @abstractmethod
    def threshold(self, low: float, high: float) -> float:
        """Between neighbouring values. `high` is NaN for the cut between values and blanks."""

    @abstractmethod
    def unseen_blank_is_yes(self, is_category: bool, has_blanks: bool, is_larger: bool) -> bool:
        """At a node with no blanks. `has_blanks` is about the column, and `is_larger` the yes side."""


class Classic(Method):
    """Friedman's, as in scikit-learn: a regression tree on the residuals, grown best first."""

    size_setting, own_settings = "max_leaves", ("max_leaves",)

    def __init__(self, settings: Settings, n_outputs: int, unit: float) -> None:
        super().__init__(settings, n_outputs, unit)
        self.step_share = (n_outputs - 1) / n_outputs or 1.0  # (K − 1)/K, or 1 for one output
        self.least_variance = math.ulp(1) * unit**2

    def gains(self, asked: Candidates, node: Search) -> Floats:
        """S_yes²/n_yes + S_no²/n_no − S²/n: how far two means lower the squared error of one.

        Residuals are measured from their mean, which loses no digits. So S = 0 and S_no = −S_yes,
        which leaves S_yes² × (1/n_yes + 1/n_no).
        """
        return np.square(asked.yes_sums(node.deviations)) * asked.inverse_sizes

    def first_of(self, asked: Candidates, tied: list[int]) -> Question:
        return asked.question(tied[0])

    def threshold(self, low: float, high: float) -> float:
        """Halfway, without the binary error that would keep a typed 1.15 from falling on it."""
        if math.isnan(high):
            return high  # "is blank"
        middle = round(low / 2 + high / 2, 14 - math.floor(math.log10(max(-low, high))))
        return middle if low <= middle < high else low

    def unseen_blank_is_yes(self, is_category: bool, has_blanks: bool, is_larger: bool) -> bool:
        return is_larger


class XGBoost(Method):
    """The library's exact method: grown level by level, and then pruned."""

    size_setting, own_settings = "max_depth", ("reg_lambda", "gamma", "min_cover", "base_score")
    losses = ("squared_error",)
    is_best_first, is_strict, is_one_hot = False, True, True
    precision, least_gain = np.float32, 1e-6

    def __init__(self, settings: Settings, n_outputs: int, unit: float) -> None:
        super().__init__(settings, n_outputs, unit)
        self.depth_limit = settings.max_depth or 6
        self.leaf_limit, self.curvature_factor = 2**self.depth_limit, min(n_outputs, 2)
        self.penalty, self.gamma = settings.reg_lambda, settings.gamma
        self.min_cover, self.base_score = settings.min_cover, settings.base_score

    def gains(self, asked: Candidates, node: Search) -> Floats:
        """The similarity of the yes side + that of the no side − that of the node."""
        n, hessians, similarity = len(node.rows), node.hessians[node.rows], self.similarity
        total, cover = node.mean * n, hessians.sum()
        yes_sum = asked.yes_sums(node.deviations) + node.mean * asked.n_yes
        yes_cover = asked.yes_sums(hessians - cover / n) + cover / n * asked.n_yes
        no_sum, no_cover = total - yes_sum, cover - yes_cover
        gains = (
            similarity(yes_sum, yes_cover) + similarity(no_sum, no_cover) - similarity(total, cover)
        )
        is_covered = np.minimum(yes_cover, no_cover) >= self.min_cover - 1e-9 * cover
        return np.where(is_covered & (asked.n_yes > 0), gains, -np.inf)

    def similarity(self, residual_sum: Any, cover: Any) -> Floats:
        """(Σr)² / (cover + λ), where the cover is the sum of the hessians."""
        curvature = cover + self.penalty
        return np.square(residual_sum) / np.where(curvature < NO_COVER, np.inf, curvature)

    def first_of(self, asked: Candidates, tied: list[int]) -> Question:
        """It scans a column upwards with blanks on the high side, then downwards with them on the low."""
        questions = [asked.question(i) for i in tied if asked.column(i) == asked.column(tied[0])]
        if questions[0].is_category:
            return min(
                questions, key=lambda q: (np.nan_to_num(q.value, nan=-1), not q.blank_is_yes)
            )
        return next((q for q in questions if not q.blank_is_yes), questions[-1])

    def threshold(self, low: float, high: float) -> float:
        below, above = np.float32(low), np.float32(high)
        cut = below + (abs(below) + np.float32(1e-6)) if math.isnan(high) else (below + above) / 2
        return float(str(above if cut == below else cut))

    def unseen_blank_is_yes(self, is_category: bool, has_blanks: bool, is_larger: bool) -> bool:
        """A column with no blanks gets only the downward scan. A category's yes is the high side."""
        return is_category == has_blanks


METHODS: dict[str, type[Method]] = {"classic": Classic, "xgboost": XGBoost}
