"""One problem, and how an answer to it is marked."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from inspect import signature
from typing import NamedTuple

from gbviz.engine.rounding import by_hand
from gbviz.formatting import number
from gbviz.lesson.practice.answers import Answer, parse_answer
from gbviz.lesson.scene import Html, Place
from gbviz.lesson.step import Growth
from gbviz.lesson.table import Working

Rounder = Callable[[float], float]
# A calculation that takes one rounder for each point at which a person might round.
Method = Callable[..., float]

_HABITS = (None, 4, 3, 2, 1)  # the decimals that people keep


class Slip(NamedTuple):
    name: str
    method: Method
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
    method: Method | None = None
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
            if _fits(answer, _outcomes(slip.method, _HABITS[:-1])):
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
            if _fits(answer, _outcomes(slip.method, _HABITS)):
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
            own = _outcomes(slip.method, _HABITS[:-1])
            if own and min(abs(a - b) for a in own for b in taken) > 0.02:
                distinct.append(slip)
                taken += own
        return distinct

    @cached_property
    def _honest(self) -> list[float]:
        return [self.answer, *(_outcomes(self.method, _HABITS) if self.method else ())]


def _outcomes(method: Method, habits: Sequence[int | None]) -> list[float]:
    """What the method gives under every mix of rounding."""

    def attempts() -> Iterator[float]:
        rounders = [cache(partial(by_hand, decimals=decimals)) for decimals in habits]
        for mix in itertools.product(rounders, repeat=len(signature(method).parameters)):
            with suppress(ArithmeticError, ValueError):
                yield float(method(*mix))

    return sorted(set(attempts()))


def _fits(answer: Answer, outcomes: Sequence[float]) -> bool:
    """A whole number must be nearly exact: 1 is no answer to 0.69."""
    strict = answer._replace(unit=min(answer.unit, 0.1))
    return any(strict.could_be(outcome) for outcome in outcomes)
