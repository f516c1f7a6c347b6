"""What is said about a loss. The method's words are in `methods`, and the pictures in `targets`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.boost import Estimate
from gbviz.formatting import capital, leaf_name
from gbviz.lesson.glossary import term
from gbviz.lesson.narration.methods import METHOD_NARRATIONS, MethodNarration
from gbviz.lesson.overshoots import leaf_overshoot
from gbviz.lesson.scene import Note
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.sums import residual_sum
from gbviz.lesson.table import numbers
from gbviz.lesson.targets import TARGETS, Target
from gbviz.render.formula import Num, Term, Word, equation, exact, side_by_side, statement
from gbviz.render.markup import Html
from gbviz.render.tables import Working


class OpeningStep(NamedTuple):
    id: str  # saved links hold it, so it never changes
    label: str
    make: Callable[[], Step]


class Verdict(NamedTuple):
    heading: str
    sentence: str
    formula: Html
    term: str
    output: int = 0  # the one that decides it


class LeafReasons(NamedTuple):
    """For the Why page."""

    question: str
    bend: str  # of the parabola
    bottom: str  # what follows from that


@dataclass(frozen=True, eq=False)
class Narration(ABC):
    story: Story

    score: ClassVar[str]  # what the trees add up to
    prediction: ClassVar[str]  # what is compared with the observed value
    loss: ClassVar[str]
    curvature: ClassVar[str]  # of one row, in symbols
    symbol: ClassVar[str] = ""  # the prediction's letter in formulas
    residual: ClassVar[str] = "residual"  # what a tree is fitted to
    error: ClassVar[str] = "residual"  # observed − predicted, which for most losses is the same
    is_newton: ClassVar[bool] = True  # whether a leaf is Σr over the curvature
    start_hint: ClassVar[str] = ""  # for Practice, in regression
    definition: ClassVar[str] = ""  # of the loss, if the glossary has none

    @abstractmethod
    def opening(self) -> Sequence[OpeningStep]:
        """The steps before the first tree."""

    @abstractmethod
    def conversion(self, moment: Moment) -> Callable[[], Step] | None:
        """The step that shows the new predictions, if one follows this tree."""

    @abstractmethod
    def verdict(self, scores: Floats) -> Verdict:
        """On a new row's final scores."""

    @abstractmethod
    def curvature_sum(self, moment: Moment, rows: Mask) -> Term | None:
        """A leaf's curvature in numbers, if it can be written out."""

    @abstractmethod
    def leaf_sentence(self) -> str: ...

    @abstractmethod
    def leaf_reasons(self, mean_residual: str) -> LeafReasons: ...

    @cached_property
    def method(self) -> MethodNarration:
        return METHOD_NARRATIONS[type(self.story.run.method)](self.story, self.curvature)

    @cached_property
    def target(self) -> Target:
        return TARGETS[self.story.run.data.task](self.story)

    def explain(self, name: str) -> Note:
        if name == self.loss and self.definition:
            return Note(capital(name), self.definition, is_term=True)
        return term(name)

    def score_name(self, output: int) -> str:
        return self.score

    def conventions(self, moment: Moment) -> dict[str, str]:
        """By skill, the choices that someone working by hand could not be expected to know."""
        return {}

    def observed_columns(self, moment: Moment) -> list[Working]:
        """What a residual is made from, if the target's own column does not show it."""
        return []

    def leaf_columns(self, moment: Moment) -> list[Working]:
        return self.residual_columns(moment)

    def residual_columns(self, moment: Moment) -> list[Working]:
        digits, predicted = self.story.digits, moment.before.predictions[:, moment.output]
        return [
            numbers(f"{capital(self.prediction)} {self.symbol}".strip(), predicted, digits),
            numbers(f"{capital(self.residual)} r", moment.residuals, digits),
        ]

    def residual_sentence(self, moment: Moment) -> str:
        story, worst = self.story, int(np.abs(moment.residuals).argmax())
        if moment.round == 1:
            return (
                f"Subtract the {self.prediction} from what was observed. The tree will be fitted to "
                f"these residuals, not to {story.run.data.target} itself."
            )
        return (
            f"The same subtraction again, now with each {self.prediction} "
            f"{story.when(moment.round - 1)}. No row is further off than row {story.row(worst)}, at "
            f"{story.show(moment.residuals[worst])}."
        )

    def residual_formula(self, moment: Moment, i: int) -> Html:
        return error_formula(Word("r", f"row {self.story.row(i)}"), moment, i, moment.before)

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        tree, method, name = moment.tree, self.method, Word("output", leaf_name(leaf))
        total, written = Num(tree.hessian_sums[leaf]), self.curvature_sum(moment, rows)
        if moment.is_flat(leaf):
            return side_by_side(statement(Word(method.cover), total), statement(name, exact(0)))
        return equation(
            name,
            method.leaf_rule(),
            worked=method.leaf(
                residual_sum(moment, rows), method.scaled(written) if written else total
            ),
            or_else=method.leaf(Num(tree.residual_sums[leaf]), total),
            result=tree.outputs[leaf],
            digits=self.story.digits,
        )

    def leaf_notes(self, moment: Moment, leaf: int, rows: Mask) -> list[Note]:
        return leaf_overshoot(moment, leaf, rows, self.loss)


def error_formula(name: Term, moment: Moment, i: int, estimate: Estimate) -> Html:
    observed, at = moment.run.data.y[i, moment.output], (i, moment.output)
    as_typed = exact(observed) if len(repr(float(observed))) < 10 else Num(observed)
    return equation(
        name,
        Word("observed") - Word("predicted"),
        worked=as_typed - Num(estimate.predictions[at]),
        result=estimate.errors[at],
        digits=moment.story.digits,
    )
