"""A number as a learner types it: 0,67 or 2/3 or −.75 or 67%."""

import re
from decimal import Decimal
from typing import NamedTuple

from gbviz.data import numerals, words
from gbviz.errors import InputError
from gbviz.formatting import quoted


class Answer(NamedTuple):
    value: float
    unit: float  # what its last digit is worth; 0 for a fraction

    def could_be(self, true: float) -> bool:
        """Whether it is `true`, rounded or cut off at the last digit typed."""
        slack = 1e-9 * max(1, abs(true))
        is_cut_off = self.value * true > 0 and 0 <= abs(true) - abs(self.value) < self.unit - slack
        return abs(self.value - true) <= self.unit / 2 + slack or (is_cut_off and self.unit < 0.1)


def parse_answer(typed: str) -> Answer:
    text = re.sub(r"^.*[=≈~] ?", "", words.tidy(typed[:200])).replace("⁄", "/")
    parts = [_number(part) for part in text.split("/")]
    if len(parts) > 2 or None in parts:
        raise InputError(
            f"{quoted(text)} is not a number. Type one such as 0.67, −1,5, 2/3 or 67%."
        )
    top, *bottom = (Decimal(part or 0) for part in parts)
    if not bottom:
        return Answer(float(top), 10.0 ** min(0, int(top.as_tuple().exponent)))
    if not float(bottom[0]):
        raise InputError("That divides by zero.")
    return Answer(float(top) / float(bottom[0]), 0.0)


def _number(text: str) -> str | None:
    """Answers are small, so 1,500 is one and a half."""
    bare = re.sub(r"^([-−–+]) ", r"\1", text.strip().strip("()"))
    return numerals.plain(bare, numerals.POINT if numerals.POINT in bare else numerals.COMMA)
