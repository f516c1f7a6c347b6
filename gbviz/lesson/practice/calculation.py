"""A step's arithmetic, and all that it can give when it is done by hand."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from gbviz.engine.rounding import by_hand

Rounder = Callable[[float], float]
Rounding = Mapping[str, Rounder]  # for each kind of number that a person might round on the way
Calculation = Callable[[Rounding], float]
Earlier = Sequence[tuple[float, float]]  # each earlier step's exact answer, and the learner's


def as_divisor(value: float, r: Rounder) -> float:
    """Rounding 0.24 to 0.2 before dividing turns 2.5 into 3, which is no longer the answer."""
    return r(value) if abs(r(value) - value) <= abs(value) / 8 else value


def outcomes(
    calculation: Calculation, habits: Sequence[int | None], earlier: Earlier = ()
) -> list[float]:
    """What it gives under every mix of rounding, from exact numbers or the learner's own."""
    plain: list[Rounder] = [cache(partial(by_hand, decimals=decimals)) for decimals in habits]
    choices = {
        kind: plain + _carrying(values, earlier, plain)
        for kind, values in _numbers_used(calculation).items()
    }
    found = set()
    for mix in itertools.product(*choices.values()):
        with suppress(ArithmeticError, ValueError, KeyError):
            found.add(float(calculation(dict(zip(choices, mix, strict=True)))))
    return sorted(found)


class _NumbersUsed(dict[str, Rounder]):
    """Rounds nothing, and notes the numbers of each kind that it is asked about."""

    def __init__(self) -> None:
        self.by_kind: dict[str, list[float]] = defaultdict(list)

    def __missing__(self, kind: str) -> Rounder:
        def note(value: float) -> float:
            self.by_kind[kind].append(value)
            return value

        return note


def _numbers_used(calculation: Calculation) -> dict[str, list[float]]:
    used = _NumbersUsed()
    with suppress(ArithmeticError, ValueError):
        calculation(used)
    return used.by_kind


def _carrying(values: list[float], earlier: Earlier, plain: list[Rounder]) -> list[Rounder]:
    """Rounders that put the learner's own answers in place of `values`, as given or rounded again."""
    own = {v: given for v in values for exact, given in earlier if math.isclose(v, exact)}

    def as_given(r: Rounder, value: float) -> float:
        return own.get(value, r(value))

    def rounded_again(r: Rounder, value: float) -> float:
        return r(own.get(value, value))

    return [partial(way, r) for way in (as_given, rounded_again) for r in plain] if own else []
