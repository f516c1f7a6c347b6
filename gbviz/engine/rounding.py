"""Rounding as a person does it on paper."""

from typing import TypeVar

from gbviz.engine.arrays import Floats

# 0.35 is stored as 0.34999…, and sums drift a little further. Both still count as a half.
_NUDGE = 1e-9

Values = TypeVar("Values", float, Floats)


def by_hand(values: Values, decimals: int | None) -> Values:
    """Round halves away from zero. With `decimals=None`, leave the values exact."""
    if decimals is None:
        return values
    scale = 10.0**decimals
    size = (abs(values) * scale + (0.5 + _NUDGE)) // 1 / scale
    rounded: Values = size * ((values >= 0) * 2 - 1) + 0.0  # adding zero turns −0 into 0
    return rounded
