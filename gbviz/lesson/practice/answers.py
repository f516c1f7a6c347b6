"""An answer as a learner types it: 0,67 or −.75 or 67%, or working such as ln(2/3)."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from gbviz.data import numerals, words
from gbviz.errors import InputError
from gbviz.formatting import quoted
from gbviz.lesson.practice.arithmetic import NUMBER, value_of

LONGEST = 200  # characters

_OPERATORS = str.maketrans("−–—×·⋅∗÷⁄[]", "---****//()")
_RAISED = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TIMES_TEN = re.compile(r"^([-+]? ?[\d.,]+) ?\* ?10\^(-?\d+)$")
_ONE_NUMBER = re.compile(rf"\(?[-+]? ?({NUMBER})\)?")


class Answer(NamedTuple):
    value: float
    unit: float | None  # what its last digit is worth; None for working, which is not rounded


def readings(typed: str) -> list[Answer]:
    """Two if a comma may be a decimal mark or may separate thousands, as in 303,890."""
    if len(typed) > LONGEST:
        raise InputError(f"That is too long. An answer has at most {LONGEST} characters.")
    text = _plain_working(typed)
    found = (_reading(text, mark) for mark in (numerals.POINT, numerals.COMMA))
    return list(dict.fromkeys(found))


def _plain_working(typed: str) -> str:
    """What follows the last equals sign, with one spelling of each operator."""
    text = _RAISED.sub(r"^\g<0>", words.tidy(typed))
    text = unicodedata.normalize("NFKC", text).lower().translate(_OPERATORS).replace("**", "^")
    text = re.sub(r"^.*[=≈~] ?", "", text.rstrip("= "))
    return _TIMES_TEN.sub(r"\1e\2", re.sub(r"(?<![a-z])x(?![a-z])", "*", text))


def _reading(text: str, mark: str) -> Answer:
    value = value_of(text, lambda numeral: float(_number(numeral, mark)))
    alone = _ONE_NUMBER.fullmatch(text)
    return Answer(value, _unit(_number(alone[1], mark)) if alone else None)


def _number(numeral: str, mark: str) -> Decimal:
    """`mark` is the decimal mark to try first. A lone point is always one, as the lesson's are."""
    first = numerals.plain(numeral, numerals.POINT if numerals.POINT in numeral else mark)
    written = first or numerals.typed(numeral)
    if not written:
        raise InputError(f"{quoted(numeral)} cannot be read as a number.")
    return Decimal(written)


def _unit(written: Decimal) -> float:
    """The zeros that end 304000 may be rounding. Those that end 0.500 are not."""
    is_whole = int(written.as_tuple().exponent) >= 0
    return 10.0 ** int((written.normalize() if is_whole else written).as_tuple().exponent)
