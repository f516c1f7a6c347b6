"""The value of typed working, such as 0.69 + 0.8 × −0.77. It is parsed, and never run as code."""

import math
import re
from collections.abc import Callable

from gbviz.errors import InputError
from gbviz.formatting import quoted

NUMBER = r"[$€£¥₹]?[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*(?:e[-+]?\d+)?(?: ?[%$€£¥₹])?"

_TOKEN = re.compile(rf"{NUMBER}|[^\W\d]+|\S")
_FUNCTIONS: dict[str, Callable[[float], float]] = {"ln": math.log, "exp": math.exp}
_DEEPEST = 30  # brackets, signs and powers inside each other
_HELP = "Type a number such as 0.67, or working with + − × ÷ ^ ln( ) and exp( )."


def value_of(working: str, read_number: Callable[[str], float]) -> float:
    """`working` is in lower case, with the operators + - * / and ^."""
    try:
        return _Parser(working, read_number).whole()
    except ZeroDivisionError:
        raise InputError("That divides by zero.") from None
    except OverflowError:
        raise InputError("That is too large to work out.") from None


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, working: str, read_number: Callable[[str], float]) -> None:
        self._tokens: list[str] = _TOKEN.findall(working)
        self._read_number = read_number

    def whole(self) -> float:
        value = self._sum(0)
        self._close("")
        return value

    def _sum(self, depth: int) -> float:
        value = self._product(depth)
        while sign := self._take("+", "-"):
            term = self._product(depth)
            value = _finite(value + term if sign == "+" else value - term)
        return value

    def _product(self, depth: int) -> float:
        value = self._power(depth)
        while sign := self._take("*", "/"):
            factor = self._power(depth)
            value = _finite(value * factor if sign == "*" else value / factor)
        return value

    def _power(self, depth: int) -> float:
        if depth > _DEEPEST:
            raise InputError("That has too many brackets, signs or powers inside each other.")
        if sign := self._take("+", "-"):
            return self._power(depth + 1) * (-1 if sign == "-" else 1)
        base = self._operand(depth)
        if not self._take("^"):
            return base
        exponent = self._power(depth + 1)
        if base < 0 and not exponent.is_integer():
            raise InputError("A negative number has only whole powers.")
        return float(base**exponent)

    def _operand(self, depth: int) -> float:
        if self._take("("):
            value = self._sum(depth + 1)
            self._close(")")
            return value
        if name := self._take(*_FUNCTIONS):
            if self._next != "(":
                raise InputError(f"Put brackets after {name}, as in {name}(2/3).")
            argument = self._operand(depth)
            if name == "ln" and argument <= 0:
                raise InputError("Only a number above zero has a logarithm.")
            return _FUNCTIONS[name](argument)
        if self._take("e"):
            return math.e
        if self._take("log"):
            raise InputError("“log” may mean base 10 or base e. Type ln for the natural log.")
        if not re.fullmatch(NUMBER, self._next):
            raise self._unreadable()
        return self._read_number(self._tokens.pop(0))

    def _close(self, ending: str) -> None:
        if self._next == ending:
            self._take(ending)
        elif self._next in ("", ")"):
            raise InputError("The brackets do not pair up.")
        elif self._next in ("(", "e", *_FUNCTIONS) or re.fullmatch(NUMBER, self._next):
            # 1/2(3) is read in two ways, so a product is never guessed.
            raise InputError(f"A sign such as × or + is missing before {quoted(self._next)}.")
        else:
            raise self._unreadable()

    @property
    def _next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop(0) if self._tokens and self._next in wanted else ""

    def _unreadable(self) -> InputError:
        fault = f"{quoted(self._next)} cannot be read here" if self._next else "A number is missing"
        return InputError(f"{fault}. {_HELP}")


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value
