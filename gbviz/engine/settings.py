"""Everything a user can choose about a fit."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple, cast

from gbviz.errors import InputError
from gbviz.limits import MAX_LEAVES, MAX_ROWS, MAX_TREES

Label = str | int | float | bool

_XGBOOST_DEPTH = 6


class Range(NamedTuple):
    """The values that a numeric setting may take, and what it means."""

    kind: type[int] | type[float]
    low: float
    high: float
    meaning: str
    optional: bool = False


RANGES = {
    "n_trees": Range(int, 1, MAX_TREES, "How many trees to add; with K classes, K times as many"),
    "learning_rate": Range(float, 0.0001, 2, "The share of each tree's output that is added"),
    "max_leaves": Range(int, 2, MAX_LEAVES, "The most leaves in a tree; 8 to 32 is usual"),
    "max_depth": Range(int, 1, MAX_LEAVES, "The most questions from root to leaf", optional=True),
    "min_leaf_rows": Range(int, 1, MAX_ROWS, "The fewest rows in a leaf"),
    "subsample": Range(float, 0.01, 1, "The share of the rows drawn at random for each tree"),
    "seed": Range(int, 0, 2**32 - 1, "Decides which rows are drawn"),
    "stop_below": Range(float, 0, 1e12, "Stop once every |residual| is under this; 0 is off"),
    "decimals": Range(int, 0, 10, "Round each number and carry it forward", optional=True),
    "threshold": Range(float, 0, 1, "The probability from which a row counts as positive"),
    "reg_lambda": Range(float, 0, 1e6, "XGBoost's λ, which shrinks outputs and gains"),
    "gamma": Range(float, 0, 1e12, "XGBoost's γ: a split that gains less is pruned"),
    "min_cover": Range(float, 0, 1e6, "XGBoost's least sum of hessians in a leaf"),
    "base_score": Range(
        float, -1e12, 1e12, "XGBoost's first prediction, if not the data's", optional=True
    ),
}

# Each with its name on screen. With None, the target decides the task, and the task the loss.
CHOICES = {
    "task": {"binary": "Two classes", "multiclass": "Many classes", "regression": "A number"},
    "method": {"classic": "Classic", "xgboost": "XGBoost"},
    "loss": {
        "squared_error": "Squared error",
        "absolute_error": "Absolute error",
        "huber": "Huber",
    },
}

UNUSED_BY = {
    "classic": {"reg_lambda", "gamma", "min_cover", "base_score"},
    "xgboost": {"max_leaves"},
}

LABELS = {
    "n_trees": "Trees",
    "learning_rate": "Learning rate",
    "max_leaves": "Leaves per tree",
    "max_depth": "Depth",
    "min_leaf_rows": "Rows per leaf",
    "subsample": "Subsample",
    "seed": "Seed",
    "stop_below": "Stop below",
    "decimals": "Decimals",
    "threshold": "Threshold",
    "reg_lambda": "λ (lambda)",
    "gamma": "γ (gamma)",
    "min_cover": "Least cover",
    "base_score": "Base score",
    "task": "Task",
    "method": "Method",
    "loss": "Loss",
}


@dataclass(frozen=True)
class Settings:
    """`RANGES` explains the numbers."""

    features: tuple[str, ...] | None = None
    positive: Label | None = None
    n_trees: int = 10
    learning_rate: float = 0.1
    max_leaves: int = 3
    max_depth: int | None = None
    min_leaf_rows: int = 1
    subsample: float = 1.0
    seed: int = 0
    stop_below: float = 0.0
    decimals: int | None = None
    threshold: float = 0.5
    task: str | None = None
    method: str = "classic"
    loss: str | None = None
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_cover: float = 0.0
    base_score: float | None = None

    @property
    def depth_limit(self) -> int:
        return self.max_depth or (_XGBOOST_DEPTH if self.method == "xgboost" else MAX_LEAVES)

    @property
    def leaf_limit(self) -> int:
        """As in the library, depth bounds an XGBoost tree, up to our own limit."""
        return (
            min(MAX_LEAVES, 1 << self.depth_limit) if self.method == "xgboost" else self.max_leaves
        )

    @property
    def penalty(self) -> float:
        return self.reg_lambda if self.method == "xgboost" else 0.0

    @property
    def prunes(self) -> bool:
        return self.method == "xgboost" and self.gamma > 0

    def __post_init__(self) -> None:
        for name, allowed in RANGES.items():
            object.__setattr__(self, name, _checked(name, getattr(self, name), allowed))
        for name, options in CHOICES.items():
            value = getattr(self, name)
            if value not in [*options] and (value is not None or name == "method"):
                raise InputError(f"{name} must be one of {', '.join(options)}, not {value!r}.")
        if self.method == "xgboost" and self.loss not in (None, "squared_error"):
            raise InputError("XGBoost is taught with squared error only. Use the classic method.")
        if self.features is not None:
            is_one = isinstance(self.features, str) or not isinstance(self.features, Iterable)
            names = [self.features] if is_one else self.features
            object.__setattr__(self, "features", tuple(dict.fromkeys(map(str, names))))


def _checked(name: str, value: object, allowed: Range) -> float | None:
    if value is None and allowed.optional:
        return None
    whole = allowed.kind is int
    if isinstance(value, Integral if whole else Real) and not isinstance(value, bool):
        number = cast(float, value)
        if allowed.low <= number <= allowed.high:
            return allowed.kind(number)
    raise InputError(
        f"{name} must be a {'whole ' if whole else ''}number from {allowed.low:,} "
        f"to {allowed.high:,}, not {value!r}."
    )
