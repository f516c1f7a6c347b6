"""One problem on the stage, with the learner's attempt at it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gbviz.lesson.practice.problem import Mark, Problem
from gbviz.lesson.practice.sets import ROUND
from gbviz.lesson.shared import table
from gbviz.lesson.shared.scene import Chapter, Note, Phase, Place, Scene
from gbviz.lesson.shared.step import Growth
from gbviz.lesson.shared.tree_picture import tree_html
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.render.control_sets import as_link, html_of, tabs
from gbviz.render.controls import Button, TextForm
from gbviz.render.markup import NOTHING, Html, joined
from gbviz.render.tables import Working, draw_table
from gbviz.workspace.view_state import Exercise

IDEAS = "ideas"  # a skill with no calculation
IDEAS_TAB = {IDEAS: "Ideas"}
ONE_PROBLEM = (Chapter("problem", "Problem", "", [Phase("ask", "Problem", 1)]),)


@dataclass(frozen=True)
class Attempt:
    typed: str = ""
    mark: Mark | None = None
    hints: int = 0  # one more than there are hints shows the worked step


def working(deck: Walkthrough, problem: Problem) -> tuple[Scene, Html]:
    """The Walkthrough's own step, and the formula that answers the problem."""
    row = None if problem.row is None else deck.run_info.row(problem.row)
    scene = deck.scene(problem.worked, row)
    return scene, problem.working or scene.row_formulas.get(row or 0, scene.formula)


def problem_table(
    deck: Walkthrough,
    columns: list[Working],
    row: int | None = None,
    beside: Sequence[Growth] = (),
) -> Html:
    """Beside a tree, there is room only for the features that it asks about first."""
    data, everyone = deck.run_info.run.data, np.arange(deck.run_info.run.data.n_rows)
    features = [table.feature_column(data, index) for index in range(len(data.features))]
    if beside:
        asked = [*beside[0].tree_info.asked_about, *range(len(data.features))]
        features = table.feature_columns(
            data, everyone, asked, [deck.narration.target.column(), *columns], 72
        )
    focus = None if row is None else everyone == row
    return draw_table(
        data.row_numbers, everyone, [*features, deck.narration.target.column(), *columns], focus
    )


@dataclass(frozen=True, eq=False)
class Practice:
    deck: Walkthrough
    problem: Problem
    attempt: Attempt
    exercise: Exercise
    skills: dict[str, str]

    chapters = ONE_PROBLEM

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        problem, attempt = self.problem, self.attempt
        is_right = bool(attempt.mark and attempt.mark.is_right)
        is_over = is_right or attempt.hints > len(problem.hints)
        notes = [Note(f"Hint {n}", hint, is_term=True) for n, hint in enumerate(problem.hints, 1)]
        notes = [] if is_over else notes[: attempt.hints]
        if attempt.mark:
            notes.insert(
                0, Note(("✓ " if is_right else "") + attempt.mark.title, attempt.mark.text)
            )
        solved, formula = working(self.deck, problem)
        if is_over and problem.options:
            notes.append(Note("The worked step", solved.heading, is_term=True))
        shown = np.arange(0 if problem.skill == "classify" else self.deck.run_info.run.data.n_rows)
        trees = [
            tree_html(growth._replace(has_residuals=problem.skill == "output"), shown)
            for growth in problem.tree
        ]
        conventions = self.deck.narration.givens(self.deck.run_info.last_tree, problem.skill)
        return Scene(
            heading=problem.task,
            sentence=f"{self._position}{problem.given} {conventions}",
            tabs=tabs("skill", self.skills | IDEAS_TAB, self._skill),
            table=NOTHING
            if len(trees) > 1
            else problem_table(self.deck, list(problem.columns), problem.row, problem.tree),
            tree=joined(trees),
            controls=self._field() + self._buttons(is_over),
            notes=notes,
            formula=formula if is_over else NOTHING,
            layout="problem",
        )

    @property
    def _skill(self) -> str:
        return self.exercise.skill if self.exercise.skill in self.skills else ROUND

    @property
    def _position(self) -> str:
        step = list(self.skills).index(self.problem.skill)
        return f"Step {step} of {len(self.skills) - 1}. " if self._skill == ROUND else ""

    def _field(self) -> Html:
        typed = self.attempt.typed
        if self.problem.options:
            buttons = [
                Button(f"{option.text}?", "answer", str(index), is_current=str(index) == typed)
                for index, option in enumerate(self.problem.options)
            ]
            return html_of(*buttons)
        return TextForm(
            "Your answer",
            typed,
            "answer",
            submit="Check",
            placeholder="A number, or working",
            tip="Such as 0.67, ln(2/3) or 0.69 + 0.8 × −0.77",
            version=self.exercise.number,
        ).html()

    def _buttons(self, is_over: bool) -> Html:
        if is_over:
            return Button("Next problem →", "next", look="primary", is_default=True).html()
        more = "Hint" if self.attempt.hints < len(self.problem.hints) else "Show the working"
        return as_link(Button(more, "hint")) + as_link(Button("Skip", "next"))
