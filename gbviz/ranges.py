"""The values that each setting may take, and the checks that refuse any other."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, NamedTuple

from gbviz.errors import InputError
from gbviz.limits import MAX_LEAVES, MAX_ROWS, MAX_TREES


class Range(NamedTuple):
    kind: type[int] | type[float]
    low: float
    high: float
    optional: bool = False


RANGES = {
    "n_trees": Range(int, 1, MAX_TREES),
    "learning_rate": Range(float, 0.0001, 2),
    "max_leaves": Range(int, 2, MAX_LEAVES),
    "max_depth": Range(int, 1, MAX_LEAVES, optional=True),
    "min_leaf_rows": Range(int, 1, MAX_ROWS),
    "subsample": Range(float, 0.01, 1),
    "seed": Range(int, 0, 2**32 - 1),
    "stop_below": Range(float, 0, 1e12),
    "decimals": Range(int, 0, 10, optional=True),
    "threshold": Range(float, 0, 1),
    "reg_lambda": Range(float, 0, 1e6),
    "gamma": Range(float, 0, 1e12),
    "min_cover": Range(float, 0, 1e6),
    "base_score": Range(float, -1e12, 1e12, optional=True),
}


def check_choice(name: str, value: object, options: Iterable[str]) -> None:
    if value not in [*options]:
        raise InputError(f"{name} must be one of {', '.join(options)}, not {value!r}.")


def checked(name: str, value: Any, allowed: Range) -> float | None:
    kind, low, high, optional = allowed
    if value is None and optional:
        return None
    kinds = (int, Integral) if kind is int else (float, Real)  # the first is quicker to test
    is_number = isinstance(value, kinds) and not isinstance(value, bool)
    if not (is_number and low <= value <= high):
        noun = "whole number" if kind is int else "number"
        raise InputError(f"{name} must be a {noun} from {low:,} to {high:,}, not {value!r}.")
    return kind(value)
