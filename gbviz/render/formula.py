"""Formulas as MathML that a calculator agrees with.

A formula is built from numbers with Python's operators. It can then work itself out from the
digits it displays, so `equation` shows as many digits as the result needs, and writes = only
where that is exactly true.
"""

import math
import operator
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from html import escape

from gbviz.formatting import last_digit, number, rounded
from gbviz.render.markup import Html

MOST_TERMS = 5  # a longer sum is shown as its total

_SUM, _PRODUCT, _ATOM = 1, 2, 3
_FROM_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")


class FalseEquationWarning(RuntimeWarning):
    """The working does not give the result. A test fails on it, and a learner sees only the result."""


class Term:
    binding = _ATOM

    def value(self, digits: int) -> float:
        """What a calculator gives for the term as displayed."""
        raise NotImplementedError

    def mathml(self, digits: int) -> str:
        raise NotImplementedError

    def operand(self, digits: int, binding: int, is_first: bool = False) -> str:
        shown = self.mathml(digits)
        return _bracketed(shown) if self.binding < binding else shown

    def __add__(self, other: "Term") -> "Term":
        return _Operation("+", operator.add, _SUM, self, other)

    def __sub__(self, other: "Term") -> "Term":
        return _Operation("−", operator.sub, _SUM, self, other)

    def __mul__(self, other: "Term") -> "Term":
        return _Operation("×", operator.mul, _PRODUCT, self, other)

    def __truediv__(self, other: "Term") -> "Term":
        return _Layout("<mfrac>{}{}</mfrac>", operator.truediv, (self, other))


@dataclass
class Word(Term):
    """A name or symbol, with an optional subscript and power."""

    text: str
    sub: str = ""
    power: str = ""

    def mathml(self, digits: int) -> str:
        tag = "mi" if len(self.text) == 1 and self.text.isalpha() and self.text != "Σ" else "mtext"
        word = f"<{tag}>{escape(self.text)}</{tag}>"
        sub = self.sub and f"<mtext>{escape(self.sub)}</mtext>"
        power = self.power and f"<mtext>{self.power}</mtext>"
        script = "m" + ("sub" if sub else "") + ("sup" if power else "")
        return f"<{script}>{word}{sub}{power}</{script}>" if sub or power else word


@dataclass
class Num(Term):
    """A computed number. `row` makes it light up while that row is followed."""

    amount: float
    row: int | None = None
    is_exact: bool = False
    source: str = ""  # the leaf that it is seen to fly from

    def value(self, digits: int) -> float:
        return float(self.amount) if self.is_exact else rounded(self.amount, digits)

    def mathml(self, digits: int) -> str:
        shown = _numeral(number(self.amount, None if self.is_exact else digits))
        if self.source:
            return shown.replace("<mn>", f'<mn data-from="{self.source}">', 1)
        return f'<mrow data-rows="{self.row}">{shown}</mrow>' if self.row else shown

    def operand(self, digits: int, binding: int, is_first: bool = False) -> str:
        shown = self.mathml(digits)
        is_signed = self.value(digits) < 0 and (not is_first or binding == _ATOM)
        is_scaled = "<msup>" in shown and binding > _SUM
        return _bracketed(shown) if is_signed or is_scaled else shown


def exact(amount: float, row: int | None = None) -> Num:
    """A count, a setting or a cell: shown in full."""
    return Num(amount, row, is_exact=True)


@dataclass
class _Operation(Term):
    sign: str
    apply: Callable[[float, float], float]
    binding: int = field()
    left: Term
    right: Term

    def value(self, digits: int) -> float:
        return self.apply(self.left.value(digits), self.right.value(digits))

    def mathml(self, digits: int, is_first: bool = True) -> str:
        left = self.left.operand(digits, self.binding, is_first)
        right = self.right.operand(digits, self.binding + (self.sign == "−"))
        return f"{left}<mo>{self.sign}</mo>{right}"

    def operand(self, digits: int, binding: int, is_first: bool = False) -> str:
        if self.binding < binding:
            return _bracketed(self.mathml(digits))
        return self.mathml(digits, is_first)


@dataclass
class _Layout(Term):
    template: str
    apply: Callable[..., float]
    parts: Sequence[Term]
    inner_binding: int = 0

    def value(self, digits: int) -> float:
        return self.apply(*(part.value(digits) for part in self.parts))

    def mathml(self, digits: int) -> str:
        inner = (part.operand(digits, self.inner_binding, is_first=True) for part in self.parts)
        return self.template.format(*(f"<mrow>{part}</mrow>" for part in inner))


def ln(term: Term) -> Term:
    template = "<mtext>ln</mtext><mspace width='.2em'/>{}"
    return _Layout(template, math.log, (term,), _ATOM)


def exp(term: Term) -> Term:
    return _Layout("<msup><mi>e</mi>{}</msup>", math.exp, (term,))


def squared(term: Term) -> Term:
    return _Layout("<msup>{}<mn>2</mn></msup>", lambda x: x * x, (term,), _ATOM)


def listed(name: str, terms: Sequence[Term]) -> Term:
    """A function of many numbers, to read and not to work out."""
    slots = "<mo>,</mo>".join(["{}"] * len(terms))
    return _Layout(f"<mtext>{name}</mtext>{_bracketed(slots)}", lambda *_: math.nan, terms)


def total(terms: Sequence[Term]) -> Term:
    return reduce(operator.add, terms)


def equation(
    *names: Term, worked: Term, result: float, digits: int, or_else: Term | None = None
) -> Html:
    """name = rule = the rule with numbers in it = result.

    `or_else` is another way to write `worked`, for when no number of digits would do.
    """
    shown = rounded(result, digits)
    places = _places_needed(worked, shown, digits)
    if places is None and or_else is not None:
        return equation(*names, worked=or_else, result=result, digits=digits)
    if places is None:
        warnings.warn(
            f"{worked.mathml(digits)} is not {result}", FalseEquationWarning, stacklevel=2
        )
        return statement(names[0], Num(result), digits=digits)
    is_exact = math.isclose(worked.value(places), shown, rel_tol=1e-13)
    sides = [name.mathml(digits) for name in names] + [worked.mathml(places or digits)]
    ending = f"<mo form='infix'>{'=' if is_exact else '≈'}</mo>{Num(result).mathml(digits)}"
    return Html(_chain(sides) + _segment(ending, "result"))


def _places_needed(worked: Term, shown: float, digits: int) -> int | None:
    """A digit or two more for the very result shown; else as many as bring it within one."""
    answers = {}
    for places in range(digits, digits + 30):
        with suppress(ArithmeticError, ValueError):
            answers[places] = answer = worked.value(places)
            if places <= digits + 2 and math.isfinite(answer) and rounded(answer, digits) == shown:
                return places
    unit = 0.99 * last_digit(shown, digits)  # a whole one off must not pass by rounding error
    return next((p for p, answer in answers.items() if abs(answer - shown) < unit), None)


def increase(name: Term, rule: Term, old: float, new: float, digits: int) -> Html:
    """name = rule = old + all that was added = new."""
    return equation(name, rule, worked=Num(old) + Num(new - old), result=new, digits=digits)


def statement(*terms: Term, digits: int = 3) -> Html:
    """Terms that equal one another, with nothing to work out."""
    return Html(_chain([term.mathml(digits) for term in terms]))


def comparison(left: float, right: float, digits: int, outcome: str) -> Html:
    """left ≥ right or left < right, with enough digits for that to look true, and what follows."""
    holds = left >= right
    places = next((p for p in range(digits, 17) if (rounded(left, p) >= right) == holds), 17)
    sign = "≥" if holds else "&lt;"
    test = _segment(f"{Num(left).mathml(places)}<mo>{sign}</mo>{exact(right).mathml(0)}")
    return Html(
        test + _segment(f"<mo form='infix'>→</mo><mtext>{escape(outcome)}</mtext>", "result")
    )


def side_by_side(*formulas: Html) -> Html:
    return Html("".join(f'<span class="equation">{formula}</span>' for formula in formulas))


def line_by_line(lines: Sequence[Html], shown: int) -> Html:
    """The later ones keep their room."""
    inner = "".join(
        f'<span class="equation{" later" if index >= shown else ""}">{line}</span>'
        for index, line in enumerate(lines)
    )
    return Html(f'<div class="lines">{inner}</div>')


def _chain(sides: Sequence[str]) -> str:
    """Each side is its own element, so that a narrow screen can break the line between them."""
    return "".join(
        _segment(("<mo form='infix'>=</mo>" if i else "") + s) for i, s in enumerate(sides)
    )


def _segment(mathml: str, css: str = "side") -> str:
    return f'<math displaystyle="true" class="{css}">{mathml}</math>'


def _bracketed(mathml: str) -> str:
    return f'<mrow><mo stretchy="false">(</mo>{mathml}<mo stretchy="false">)</mo></mrow>'


def _numeral(text: str) -> str:
    """The minus stays inside the number, where a browser does not space it as a subtraction."""
    if match := re.fullmatch(r"(.*)×10(.*)", text):
        power = match[2].translate(_FROM_RAISED)
        return f"<mn>{match[1]}</mn><mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>"
    return f"<mn>{text}</mn>"
