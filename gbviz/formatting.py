"""Numbers and lists as people read them."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.rounding import by_hand
from gbviz.engine.tree import Question

MINUS = "−"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(value: float, decimals: int) -> float:
    """The value that `number` shows, which is what a learner types into a calculator."""
    return float(_digits(value, decimals))


def number(value: float, decimals: int | None = 3) -> str:
    """−0.750, or 3.80×10¹⁴⁵ where decimals would hide the size. None: all digits, as typed."""
    digits, _, power = _digits(value, decimals).partition("e")
    text = digits.replace("-", MINUS)
    return f"{text}×10{str(int(power)).translate(_RAISED)}" if power else text


def last_digit(value: float, decimals: int) -> float:
    """What one unit in the last digit that `number` shows is worth."""
    return 10.0 ** int(Decimal(_digits(value, decimals)).as_tuple().exponent)


@lru_cache(maxsize=4096)  # a scene shows the same few numbers many times
def _digits(value: float, decimals: int | None) -> str:
    value = float(value)
    size = abs(value)
    if decimals is None:
        return repr(value + 0.0).removesuffix(".0")
    if size >= 1e9 or 0 < size < 0.5 * 10.0 ** -max(decimals, 3):
        return f"{value:.{max(decimals - 1, 1)}e}"
    return f"{by_hand(value, decimals):.{decimals}f}"


def cut_point(question: Question, values: Floats) -> str:
    """A threshold in few digits, but always enough for `values` to get the same answers."""
    n_yes = np.count_nonzero(question.answers(values))
    shorter = (question._replace(value=float(f"{question.value:.{n}g}")) for n in range(7, 18))
    return number(
        next(q.value for q in shorter if np.count_nonzero(q.answers(values)) == n_yes), None
    )


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def listing(items: Sequence[object], most: int = 6) -> str:
    """1, 5 and 6; or 1, 2, 3 and 40 more."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words[-1] = f"{len(items) - most + 1:,} more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(text: object) -> str:
    words = str(text)
    return f"“{words if len(words) <= 60 else words[:57] + '…'}”"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    whole = number(100 * share, 0) if share >= 0.005 else "<1" if share else "0"
    return f"{'>99' if whole == '100' and share < 1 else whole}%"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
