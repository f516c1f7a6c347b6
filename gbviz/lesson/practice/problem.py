"""One problem, and how an answer to it is marked."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from gbviz.engine.rounding import by_hand
from gbviz.formatting import number
from gbviz.lesson.practice.answers import Answer, parse_answer
from gbviz.lesson.scene import Place
from gbviz.lesson.step import Growth
from gbviz.render.markup import Html
from gbviz.render.tables import Working

Rounder = Callable[[float], float]
Rounding = Mapping[str, Rounder]  # for each kind of number that a person might round on the way
Calculation = Callable[[Rounding], float]

_HABITS = (None, 4, 3, 2, 1)  # the decimals that people keep


class Slip(NamedTuple):
    name: str
    calculation: Calculation
    advice: str


class Option(NamedTuple):
    text: str
    is_right: bool
    remark: str


class Mark(NamedTuple):
    is_right: bool
    title: str
    text: str


@dataclass(frozen=True, eq=False)
class Problem:
    skill: str
    task: str  # says nothing that an earlier problem asks for, so a worksheet can list it
    hints: Sequence[str]
    worked: Place  # the Walkthrough step that solves it
    given: str = ""
    answer: float = 0.0
    calculation: Calculation | None = None
    slips: Sequence[Slip] = ()
    options: Sequence[Option] = ()  # in place of a number
    row: int | None = None  # the index of the row it is about
    columns: Sequence[Working] = ()
    tree: Sequence[Growth] = ()
    working: Html | None = None  # where the worked step's formula is not the whole solution

    def mark(self, typed: str) -> Mark:
        if self.options:
            option = self.options[int(typed)]
            return Mark(
                option.is_right, "Right" if option.is_right else "Not the best", option.remark
            )
        answer = parse_answer(typed)
        is_precise = answer.unit <= 0.1
        if answer.could_be(self.answer) and (is_precise or abs(answer.value - self.answer) < 0.05):
            return Mark(True, "Right", f"To three decimals, it is {number(self.answer)}.")
        for slip in self.distinct_slips:
            if _fits(answer, _outcomes(slip.calculation, _HABITS[:-1])):
                return Mark(False, slip.name, slip.advice)
        if _fits(answer, self._honest):
            return Mark(
                True, "Right", f"You rounded on the way. Unrounded, it is {number(self.answer)}."
            )
        if answer.value and answer.could_be(self.answer):
            return Mark(
                False, "Close", "That is right to the nearest whole number. Give a decimal or two."
            )
        for slip in self.distinct_slips:
            if _fits(answer, _outcomes(slip.calculation, _HABITS)):
                return Mark(False, slip.name, slip.advice)
        return Mark(
            False,
            "Not yet",
            "That is none of the usual slips. Check the arithmetic, or take a hint.",
        )

    @cached_property
    def distinct_slips(self) -> list[Slip]:
        """The slips that can be told from any honest answer, and from each other."""
        taken, distinct = list(self._honest), []
        for slip in self.slips:
            own = _outcomes(slip.calculation, _HABITS[:-1])
            if own and min(abs(a - b) for a in own for b in taken) > 0.02:
                distinct.append(slip)
                taken += own
        return distinct

    @cached_property
    def _honest(self) -> list[float]:
        return [self.answer, *(_outcomes(self.calculation, _HABITS) if self.calculation else ())]


def unrounded() -> Rounding:
    """It also notes the kinds of number that a calculation asks it about."""
    return defaultdict(lambda: float)


def _outcomes(calculation: Calculation, habits: Sequence[int | None]) -> list[float]:
    """What it gives under every mix of rounding."""
    kinds, outcomes = unrounded(), set()
    with suppress(ArithmeticError, ValueError):
        calculation(kinds)
    rounders = [cache(partial(by_hand, decimals=decimals)) for decimals in habits]
    for mix in itertools.product(rounders, repeat=len(kinds)):
        with suppress(ArithmeticError, ValueError, KeyError):
            outcomes.add(float(calculation(dict(zip(kinds, mix, strict=True)))))
    return sorted(outcomes)


def _fits(answer: Answer, outcomes: Sequence[float]) -> bool:
    """A whole number must be nearly exact: 1 is no answer to 0.69."""
    strict = answer._replace(unit=min(answer.unit, 0.1))
    return any(strict.could_be(outcome) for outcome in outcomes)
