"""How finely a table's answers must be given."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gbviz.lesson.practice.answers import Answer


class Precision(NamedTuple):
    fewest: int = 1  # the decimals that an answer needs: −3 means to the nearest thousand
    shown: int = 3  # the decimals on the screen

    @property
    def habits(self) -> list[int | None]:
        """The decimals that people keep, down to the roughest."""
        return [None, *range(self.fewest + 3, self.fewest - 1, -1)]

    @property
    def unit(self) -> float:
        """What the last digit of the roughest answer is worth."""
        return 10.0**-self.fewest

    def fits(self, answer: Answer, outcomes: Iterable[float]) -> bool:
        """Whether it is one of them, rounded or cut off. 1 is too rough an answer to 0.69."""
        if answer.unit is None:
            return any(self._is_near(answer.value, x, self.unit / 20) for x in outcomes)
        unit = min(max(answer.unit, self.unit / 1000), self.unit)
        can_be_cut = unit < self.unit / 2
        return any(
            self._is_near(answer.value, x, unit / 2)
            or (can_be_cut and self._is_cut_off(answer.value, x, unit))
            for x in outcomes
        )

    def _is_near(self, value: float, true: float, margin: float) -> bool:
        # However large the table's other numbers are, 3 is not 2.5.
        return abs(value - true) <= min(margin, max(0.05, abs(true) / 20)) * (1 + 1e-6)

    def _is_cut_off(self, value: float, true: float, unit: float) -> bool:
        is_smaller = value * true > 0 and abs(value) <= abs(true)
        return is_smaller and self._is_near(value, true, unit * (1 - 1e-5))


def fewest_decimals(targets: Sequence[float]) -> int:
    """One, unless the targets span less than 1, or 100 and more."""
    spread = max(targets) - min(targets) or abs(targets[0]) or 1
    power = math.floor(math.log10(spread) + 1e-9)
    return 1 - power if power < 0 else min(1, 2 - power)
