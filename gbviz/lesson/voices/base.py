"""What a voice must say, and the steps that all voices share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.tree import leaf_name
from gbviz.formatting import capital, number
from gbviz.lesson.formula import Num, Term, Word, equation, exact
from gbviz.lesson.reasons import own_notes
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.sums import residual_sum
from gbviz.lesson.table import Working, numbers
from gbviz.lesson.voices.methods import METHODS, ClassicWording
from gbviz.measures.quality import mean_loss
from gbviz.render.figure import Key
from gbviz.render.fit_charts import Plotted

Opening = Sequence[tuple[str, Callable[[], Step]]]  # steps, each with its short name


@dataclass(frozen=True, eq=False)
class Voice(ABC):
    story: Story

    score: ClassVar[str]  # what the trees add up to
    prediction: ClassVar[str]  # what is compared with the observed value
    symbol: ClassVar[str]  # its letter in formulas, after a space
    loss: ClassVar[str]
    verdict_term: ClassVar[str]
    residual: ClassVar[str] = "residual"
    is_newton: ClassVar[bool] = True  # whether a leaf is Σr over the curvature

    @property
    @abstractmethod
    def curvature(self) -> str:
        """The sum of a leaf's hessians, in symbols."""

    @abstractmethod
    def curvature_sum(self, moment: Moment, rows: Mask) -> Term | None:
        """The same in numbers, if it can be written out."""

    @abstractmethod
    def opening(self) -> Opening:
        """The steps before the first tree."""

    @abstractmethod
    def updates(self, moment: Moment) -> Sequence[Callable[[Moment], Step]]:
        """The steps that follow a tree's leaves."""

    @abstractmethod
    def leaf_sentence(self, moment: Moment, rows: Mask) -> str: ...

    @abstractmethod
    def leaf_reasons(self, mean_residual: str) -> tuple[str, str, str]:
        """For the Why page: the question, how the parabola bends, and what follows from that."""

    @abstractmethod
    def verdict(self, scores: Floats) -> tuple[str, str, Html]:
        """The heading, sentence and formula for a new row's final scores."""

    @abstractmethod
    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        """How good some predictions are, in a few words."""

    @abstractmethod
    def target_column(self) -> Working: ...

    @abstractmethod
    def plotted(self, output: int) -> Plotted: ...

    @abstractmethod
    def shades(self, predictions: Floats) -> str:
        """A picture of a grid of predictions, which is (up, across, outputs)."""

    @cached_property
    def method(self) -> ClassicWording:
        return METHODS[self.story.run.settings.method](self.story, self.curvature)

    @property
    def has_base_score(self) -> bool:
        return self.method.takes_base_score and self.story.run.settings.base_score is not None

    @property
    def share(self) -> tuple[int, int] | None:
        """The fraction of a Newton step that a leaf takes, if not all of it."""
        return None

    @property
    def start_title(self) -> str:
        return f"Start {self.story.show(self.story.run.start[0])}"

    @property
    def start_label(self) -> str:
        return f"{self.score} {self.story.show(self.story.run.start[0])}"

    def conventions(self, moment: Moment) -> dict[str, str]:
        """By skill, the choices that someone working by hand could not be expected to know."""
        return dict.fromkeys(("split", "output"), self.method.givens)

    def score_name(self, output: int) -> str:
        return self.score

    def output_of(self, index: int) -> int:
        """Which of a row's scores to show when there is room for one."""
        return 0

    def dots(self, y: Floats, classes: Ints) -> tuple[Ints, list[Key]]:
        """How to draw rows on a map, and the legend for that."""
        return classes, list(self.plotted(0).legend)

    def pens(self) -> list[str]:
        """The targets that a click on a map can give a row."""
        return self.story.labels

    def shared(self, step: Term) -> Term:
        return exact(self.share[0]) / exact(self.share[1]) * step if self.share else step

    def score_columns(self) -> list[Working]:
        """The finished model's working, for each row."""
        run, digits = self.story.run, self.story.digits
        moments = self.story.moments()
        columns = [numbers(f"{m.title} output", m.row_outputs, digits) for m in moments[:3]]
        if len(moments) > 3:
            columns = [numbers(f"Sum of {len(moments)} outputs", run.output_sums[:, 0], digits)]
        return [
            *columns,
            numbers(capital(self.score), run.rounds[-1].scores[:, 0], digits, is_new=True),
        ]

    def observed_columns(self, moment: Moment) -> list[Working]:
        return [numbers("Observed", moment.run.data.y[:, moment.output], None)]

    def leaf_columns(self, moment: Moment) -> list[Working]:
        return self._residual_columns(moment)

    def _residual_columns(self, moment: Moment) -> list[Working]:
        digits, predicted = self.story.digits, moment.before.predictions[:, moment.output]
        return [
            numbers(capital(self.prediction) + self.symbol, predicted, digits),
            numbers(f"{capital(self.residual)} r", moment.residuals, digits),
        ]

    def residual_sentence(self, moment: Moment) -> str:
        worst = int(np.abs(moment.residuals).argmax())
        return (
            f"The same subtraction again, now with each {self.prediction} "
            f"{self.story.when(moment.round - 1)}. "
            f"No row is further off than row {self.story.row(worst)}, at "
            f"{self.story.show(moment.residuals[worst])}."
        )

    def residual_formula(self, moment: Moment, i: int) -> Html:
        return self.error_formula(Word("r", f"row {self.story.row(i)}"), moment, i)

    def error_formula(self, name: Term, moment: Moment, i: int) -> Html:
        observed, at = moment.run.data.y[i, moment.output], (i, moment.output)
        return equation(
            name,
            Word("observed") - Word("predicted"),
            worked=(exact if len(repr(float(observed))) < 10 else Num)(observed)
            - Num(moment.before.predictions[at]),
            result=moment.before.errors[at],
            digits=self.story.digits,
        )

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        tree, penalised = moment.tree, self.method.with_penalty
        curvature = Num(tree.hessian_sums[leaf])
        return equation(
            Word("output", leaf_name(leaf)),
            self.shared(Word("Σ r") / penalised(Word(self.curvature), is_worked=False)),
            worked=self.shared(
                residual_sum(moment, rows)
                / penalised(self.curvature_sum(moment, rows) or curvature)
            ),
            or_else=self.shared(Num(tree.residual_sums[leaf]) / penalised(curvature)),
            result=tree.outputs[leaf],
            digits=self.story.digits,
        )

    def leaf_notes(self, moment: Moment, leaf: int, rows: Mask) -> list[Note]:
        run = moment.run
        step = run.settings.learning_rate * moment.tree.outputs[leaf]
        scores = run.rounds[moment.round - 1].scores[rows]
        moved = scores + step * (np.arange(scores.shape[1]) == moment.output)
        before, after = (
            moment.before.loss.values(run.data.y[rows], s).sum() for s in (scores, moved)
        )
        if after <= before * (1 + 1e-9) + 1e-12:
            return []
        text = (
            f"A step of {self.story.show(step)} goes so far past the best value that these rows' "
            f"total {self.loss} rises from {number(before)} to {number(after)}. Try a learning "
            f"rate lower than {number(run.settings.learning_rate, None)}."
        )
        return [Note("This leaf overshoots", text)]

    def loss_notes(self, before: int, after: int) -> list[Note]:
        """Says so if the model as a whole got worse between two rounds."""
        run = self.story.run
        old, new = (
            float(mean_loss(run, run.data.y, run.rounds[m].scores)) for m in (before, after)
        )
        if new <= old * 1.001 + 1e-9:
            return []
        text = f"The mean {self.loss} rose from {number(old)} to {number(new)}. Try a lower learning rate."
        return [Note("The model overshot", text)]

    def residuals(self, moment: Moment) -> Step:
        predicted, residual = self._residual_columns(moment)
        drawn = moment.drawn
        text = (
            f"{moment.title} learns from {drawn.sum():,} of the {len(drawn):,} rows, drawn at "
            "random. The others still get its output."
        )
        return Step(
            heading=f"{moment.title} begins with the {self.residual}s",
            question=f"What is each row's {self.residual}?",
            sentence=self.residual_sentence(moment),
            row_formula=partial(self.residual_formula, moment),
            example=int(np.abs(moment.residuals).argmax()) if moment.round > 1 else 0,
            columns=[*self.observed_columns(moment), predicted, residual._replace(is_new=True)],
            focus=None if drawn.all() else drawn,
            trees=[Growth(moment.unpruned, splits=0)],
            question_trees=[Growth(moment.unpruned, splits=0)],
            charted=moment.round - 1,
            output=moment.output,
            notes=[] if drawn.all() else [Note("A subsample", text)],
            term=self.residual,
            link=moment.why("Why is this a gradient?", "gradient/slope/0"),
        )

    def leaf(self, moment: Moment, leaf: int) -> Step:
        path, name = moment.leaves[leaf], leaf_name(leaf)
        rows = moment.rows_in(path)
        remark = self.method.leaf_remark if moment.run.method.penalty else ""
        return Step(
            heading=f"Leaf {name} outputs {self.story.show(moment.tree.outputs[leaf])}",
            question=f"Leaf {name} holds {moment.rows(rows)}. What does it output?",
            sentence=f"It holds {moment.rows(rows)}. {self.leaf_sentence(moment, rows)}{remark}",
            formula=self.leaf_formula(moment, leaf, rows),
            columns=[*self.leaf_columns(moment), Working("Leaf", moment.leaf_of)],
            focus=rows,
            trees=[Growth(moment, outputs=leaf + 1, lit=path)],
            question_trees=[Growth(moment, outputs=leaf, lit=path)],
            charted=moment.round - 1,
            output=moment.output,
            notes=[*self.leaf_notes(moment, leaf, rows), *own_notes(moment, path)],
            term="leaf output",
            link=moment.why("Why this formula?", "leaf/derive/0", path),
        )

    def new_scores(self, moment: Moment) -> Step:
        story, digits = self.story, self.story.digits
        rate = number(moment.run.settings.learning_rate, None)

        def formula(i: int) -> Html:
            name = Word(self.score, f"row {story.row(i)}")
            return self.update_formula(
                name, moment.old_scores[i], moment.row_outputs[i], moment.new_scores[i]
            )

        return Step(
            heading=f"Add {rate} × tree {moment.round} to the {self.score_name(moment.output)}",
            question=f"With a learning rate of {rate}, what does each row's {self.score} become?",
            sentence=(
                f"Each row takes the output of its own leaf, scaled by the learning rate. "
                f"{capital(self._movers(moment))}."
            ),
            row_formula=formula,
            columns=[
                numbers(f"Old {self.score}", moment.old_scores, digits),
                numbers("Leaf output", moment.row_outputs, digits),
                numbers(f"New {self.score}", moment.new_scores, digits, is_new=True),
            ],
            trees=[Growth(moment)],
            question_trees=[Growth(moment)],
            charted=moment.round - 1,
            output=moment.output,
            term="learning rate",
            link=moment.why("Why a learning rate?", "rate/paths/0"),
        )

    def update_formula(self, name: Term, old: float, output: float, new: float) -> Html:
        rate = self.story.run.settings.learning_rate
        return equation(
            name,
            Word("old") + Word("rate") * Word("output"),
            worked=Num(old) + exact(rate) * Num(output),
            result=new,
            digits=self.story.digits,
        )

    def _movers(self, moment: Moment) -> str:
        up, down = moment.new_scores > moment.old_scores, moment.new_scores < moment.old_scores
        moves = [
            f"{self.story.rows(rows)} {'goes' if rows.sum() == 1 else 'go'} {way}"
            for rows, way in ((up, "up"), (down, "down"))
            if rows.any()
        ]
        return "; ".join(moves) or "no row moves"
