"""Setting problems on a run: those that every task shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import ClassVar

import numpy as np

from gbviz.engine.links import IDENTITY
from gbviz.engine.tree import ROOT
from gbviz.formatting import capital, leaf_name, number
from gbviz.lesson.contest_words import candidate_text
from gbviz.lesson.practice.calculation import Calculation, Rounder, Rounding, as_divisor
from gbviz.lesson.practice.precision import Precision, fewest_decimals
from gbviz.lesson.practice.problem import Option, Problem, Slip
from gbviz.lesson.practice.reworking import reworked
from gbviz.lesson.scene import Place
from gbviz.lesson.step import Growth
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.table import numbers
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.lesson.walkthrough.ending import sum_formula
from gbviz.measures.contest import Contest
from gbviz.render.formula import Word, side_by_side
from gbviz.render.markup import Html
from gbviz.render.tables import Working

_MOST_OPTIONS = 4


def split_options(
    story: Story, candidates: Contest, right: list[int], under: float = np.inf
) -> list[Option]:
    """Those that are `right`, and then the best of the others whose gain is `under` a limit."""
    gains = candidates.gains
    others = [i for i in np.argsort(-gains, kind="stable").tolist() if gains[i] < under]
    return [
        Option(
            candidate_text(story, candidates, i),
            i in right,
            f"Its gain is {number(gains[i])}"
            + (", the most." if i in right else ". Another gains more."),
        )
        for i in sorted(list(dict.fromkeys([*right, *others]))[:_MOST_OPTIONS])
        if np.isfinite(gains[i])
    ]


class ProblemBuilder(ABC):
    """Problems about one row, and its leaf in one tree."""

    skills: ClassVar[dict[str, str]]  # in the order of a round, each with its name

    def __init__(self, deck: Walkthrough, moment: Moment, row: int) -> None:
        self.deck, self.moment, self.row = deck, moment, row
        self.story, self.narration, self.run = deck.story, deck.narration, deck.story.run
        self.show, self.rate = self.story.show, self.run.settings.learning_rate
        self.name = f"row {self.story.row(row)}"
        self.leaf = int(moment.tree.leaf_of_row[row])
        self.members = np.flatnonzero(moment.rows_in(moment.leaves[self.leaf])).tolist()
        self.observed: list[float] = self.run.data.y[:, moment.output].tolist()
        self.predicted: list[float] = moment.before.predictions[:, moment.output].tolist()
        self.first_score: float = self.run.start.item(moment.output)
        self.first: float = self.run.after(0).predictions.item(moment.output)

    def problem(self, skill: str) -> Problem:
        make: Callable[[], Problem] = getattr(self, skill)
        # Log-odds and probabilities have the same scale on every table.
        fewest = fewest_decimals(self.run.data.spread) if self.run.loss.link is IDENTITY else 1
        return replace(
            make(),
            precision=Precision(fewest, self.story.digits),
            reworked=partial(self._reworked, skill),
        )

    def _reworked(self, skill: str, decimals: int) -> Problem | None:
        if (deck := reworked(self.deck, decimals)) is None:
            return None
        return type(self)(deck, replace(self.moment, story=deck.story), self.row).problem(skill)

    @abstractmethod
    def start(self) -> Problem: ...

    def curvature(self, prediction: float) -> float:
        """One row's part of what a leaf divides by."""
        return self.run.method.curvature_factor * float(
            self.run.loss.hessians(np.array(prediction))
        )

    @abstractmethod
    def output_slips(self) -> list[Slip]: ...

    @abstractmethod
    def classify(self) -> Problem: ...

    def residual(self) -> Problem:
        y, p, noun = self.observed[self.row], self.predicted[self.row], self.narration.prediction
        slips = [
            Slip(
                "Predicted minus observed",
                lambda r: r["given"](p) - y,
                "It is the other way round, so that the sign says which way to move.",
            ),
            *self._stale(lambda r: y - r["given"](self.first)),
        ]
        return Problem(
            "residual",
            f"What is the {self.narration.residual} of {self.name} for {self.moment.name}?",
            [
                f"The observed value for {self.name} is {number(y, None)}.",
                "Residual = observed − predicted.",
            ],
            self._place("residuals"),
            answer=float(self.moment.residuals[self.row]),
            calculation=lambda r: y - r["given"](p),
            slips=slips,
            row=self.row,
            columns=[
                numbers(
                    capital(noun),
                    self.moment.before.predictions[:, self.moment.output],
                    self.story.digits,
                )
            ],
        )

    def split(self) -> Problem:
        candidates = Contest.at(self.run, *self.moment.node(ROOT))
        return Problem(
            "split",
            f"Which question should {self.moment.name} ask first?",
            [
                "Look for the question that puts similar residuals together.",
                f"{self.narration.method.gain_hint()} The best question has the largest total.",
            ],
            self._place("grow"),
            options=split_options(self.story, candidates, candidates.winners.tolist()),
            columns=self.narration.leaf_columns(self.moment)[
                -self.narration.method.split_columns :
            ],
        )

    def output(self) -> Problem:
        now = [(self.observed[i], self.predicted[i]) for i in self.members]
        penalty, share = self.run.method.penalty, self.narration.method.step_share
        curvature, cover = cache(self.curvature), self.narration.method.cover

        def bends(r: Rounding) -> float:
            return sum(as_divisor(curvature(r["given"](p)), r["working"]) for _, p in now)

        def newton(r: Rounding, penalty: float = penalty, share: float = float(share)) -> float:
            top = sum(y - r["given"](p) for y, p in now)
            return share * r["total"](top) / as_divisor(bends(r) + penalty, r["total"])

        def from_residuals(r: Rounding) -> float:
            return float(share) * sum(r["residual"](y - p) for y, p in now) / (bends(r) + penalty)

        def too_rough(r: Rounding) -> float:
            bend = sum(r["working"](curvature(r["given"](p))) for _, p in now) + penalty
            return float(share) * sum(y - r["given"](p) for y, p in now) / r["total"](bend)

        def stale(r: Rounding) -> float:
            bend = len(now) * r["working"](curvature(r["given"](self.first))) + penalty
            return float(share) * sum(y - r["given"](p) for y, p in now) / bend

        divisor = f"({cover} + λ), with λ = {number(penalty, None)}" if penalty else cover
        rule = f"Output = {f'{share} × ' if share < 1 else ''}Σ r / {divisor}."
        advice = "A residual is observed minus predicted."
        slips = [*self.output_slips(), Slip("The sign is reversed", lambda r: -newton(r), advice)]
        if penalty:
            slips.append(Slip("λ is forgotten", lambda r: newton(r, penalty=0), rule))
        if share < 1:
            slips.append(Slip("The fraction is forgotten", lambda r: newton(r, share=1), rule))
        if curvature(0) != curvature(0.5):
            slips += self._stale(stale)
        hints = ["Only the leaf's own rows count. Add up their residuals first.", rule]
        return replace(
            self._leaf_problem(hints, newton, slips), shortcut=from_residuals, too_rough=too_rough
        )

    def update(self) -> Problem:
        moment, rate, score = self.moment, self.rate, self.narration.score_name(self.moment.output)
        old, output = float(moment.old_scores[self.row]), float(moment.row_outputs[self.row])
        return Problem(
            "update",
            f"What is the {score} of {self.name} after {moment.name}?",
            [
                f"Find the leaf that {self.name} lands in.",
                f"New {score} = old {score} + rate × output.",
            ],
            self._place("update"),
            given=f"The learning rate is {number(rate, None)}.",
            answer=float(moment.new_scores[self.row]),
            calculation=lambda r: r["given"](old) + r["total"](rate * r["working"](output)),
            slips=[
                self._no_rate(lambda r: r["given"](old) + r["working"](output)),
                *self.update_slips(old, output),
            ],
            row=self.row,
            columns=[numbers(f"Old {score}", moment.old_scores, self.story.digits)],
            tree=[Growth(moment)],
        )

    def update_slips(self, old: float, output: float) -> list[Slip]:
        return []

    def _leaf_problem(
        self, hints: list[str], calculation: Calculation, slips: list[Slip]
    ) -> Problem:
        moment = self.moment
        return Problem(
            "output",
            f"What does the leaf that holds {self.name} output?",
            hints,
            self._place("leaves", self.leaf),
            given=f"That is leaf {leaf_name(self.leaf)}.",
            answer=float(moment.tree.outputs[self.leaf]),
            calculation=calculation,
            slips=slips,
            row=self.row,
            columns=[*self.narration.leaf_columns(moment), Working("Leaf", moment.leaf_of)],
            tree=[Growth(moment, outputs=0, lit=moment.leaves[self.leaf])],
        )

    def _place(self, phase: str, step: int = 0) -> Place:
        return Place(self.moment.key, phase, step)

    def _no_rate(self, calculation: Calculation) -> Slip:
        advice = f"Multiply each leaf's output by {number(self.rate, None)} before adding it."
        return Slip("The learning rate is forgotten", calculation, advice)

    def _stale(self, calculation: Calculation) -> list[Slip]:
        noun = self.narration.prediction
        advice = f"Each round uses the {noun} from the round before, which differs from row to row."
        slip = Slip(f"That uses the first round's {noun}", calculation, advice)
        return [slip] if self.moment.round > 1 else []

    def _new_row_problem(
        self,
        question: str,
        hints: list[str],
        answer: float,
        calculation: Calculation,
        from_score: Calculation,
        slips: list[Slip],
        *last: Html,
    ) -> Problem:
        """`last` is the working that follows the sum of the trees."""
        k, new_row, score = self.moment.output, self.deck.new_row, self.narration.score
        cells = zip(self.run.data.features, new_row.entry.texts, strict=True)
        values = ", ".join(f"{feature.name} = {text or 'blank'}" for feature, text in cells)
        total = sum_formula(self.story, Word(score), self._new_outputs, new_row.scores[-1, k], k)
        return Problem(
            "classify",
            f"A new {self.story.row_noun}: {values}. {question}",
            hints,
            Place("new", "verdict"),
            given=f"Start from {self.show(self.first_score)}. The learning rate is "
            f"{number(self.rate, None)}.",
            answer=answer,
            calculation=calculation,
            shortcut=from_score,
            slips=slips,
            tree=[Growth(moment) for moment in self.story.moments() if moment.output == k],
            working=side_by_side(total, *last),
        )

    def _added(self, r: Rounder, rate: float | None = None) -> float:
        """What the trees add to the new row's score."""
        return sum((rate or self.rate) * r(output) for output in self._new_outputs)

    @cached_property
    def _new_outputs(self) -> list[float]:
        x, k = self.deck.new_row.entry.x, self.moment.output
        return [self.run.outputs(m, x).item(k) for m in range(1, self.run.n_rounds + 1)]
