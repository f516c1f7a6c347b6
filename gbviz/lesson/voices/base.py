"""What a voice must say, and the steps that all voices share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from gbviz.charts.fit_charts import Plotted
from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.measures import mean_loss
from gbviz.engine.tree import leaf_name
from gbviz.formatting import number
from gbviz.lesson.formula import Num, Term, Word, equation, exact
from gbviz.lesson.growing import own_notes
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment, Story, capital
from gbviz.lesson.table import Working, numbers


@dataclass(frozen=True, eq=False)
class Voice(ABC):
    story: Story

    score: ClassVar[str]  # what the trees add up to
    prediction: ClassVar[str]  # what is compared with the observed value
    loss: ClassVar[str]

    @abstractmethod
    def opening(self) -> Sequence[tuple[str, Callable[[], Step]]]:
        """The steps before the first tree, each with its short name."""

    @abstractmethod
    def target_column(self) -> Working: ...

    @abstractmethod
    def plotted(self, output: int) -> Plotted: ...

    @abstractmethod
    def shades(self, predictions: Floats) -> str:
        """A picture of a grid of predictions, which is (up, across, outputs)."""

    @abstractmethod
    def residual_sentence(self, moment: Moment) -> str: ...

    @abstractmethod
    def leaf_sentence(self, moment: Moment, rows: Mask) -> str: ...

    @abstractmethod
    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html: ...

    @abstractmethod
    def leaf_columns(self, moment: Moment) -> list[Working]: ...

    @abstractmethod
    def updates(self, moment: Moment) -> Sequence[Callable[[Moment], Step]]:
        """The steps that follow a tree's leaves."""

    @abstractmethod
    def verdict(self, scores: Floats) -> tuple[str, str, Html]:
        """The heading, sentence and formula for a new row's final scores."""

    def leaf_notes(self, moment: Moment, leaf: int, rows: Mask) -> list[Note]:
        run = moment.run
        before, after = (
            run.loss.values(run.data.y[rows], run.rounds[number].scores[rows]).sum()
            for number in (moment.round - 1, moment.round)
        )
        if after <= before * (1 + 1e-9) + 1e-12:
            return []
        step = run.settings.learning_rate * moment.tree.outputs[leaf]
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
        story, digits = self.story, self.story.digits
        observed = moment.run.data.y[:, moment.output]
        predicted = moment.before.predictions[:, moment.output]

        def formula(i: int) -> Html:
            return equation(
                Word("r", f"row {story.row(i)}"),
                Word("observed") - Word("predicted"),
                worked=exact(observed[i]) - Num(predicted[i]),
                result=moment.residuals[i],
                digits=digits,
            )

        drawn = moment.drawn
        text = (
            f"{moment.title} learns from {drawn.sum():,} of the {len(drawn):,} rows, drawn at "
            "random. The others still get its output."
        )
        return Step(
            heading=f"{moment.title} begins with the residuals",
            question="What is each row's residual?",
            sentence=self.residual_sentence(moment),
            row_formula=formula,
            example=int(np.abs(moment.residuals).argmax()) if moment.round > 1 else 0,
            columns=[
                numbers("Observed", observed, None),
                numbers(capital(self.prediction), predicted, digits),
                numbers("Residual r", moment.residuals, digits, is_new=True),
            ],
            focus=None if drawn.all() else drawn,
            trees=[Growth(moment, splits=0)],
            charted=moment.round - 1,
            output=moment.output,
            notes=[] if drawn.all() else [Note("A subsample", text)],
            term="residual",
            link=moment.why("Why is this a gradient?", "gradient/slope/0"),
        )

    def leaf(self, moment: Moment, leaf: int) -> Step:
        path, name = moment.leaves[leaf], leaf_name(leaf)
        rows = moment.rows_in(path)
        return Step(
            heading=f"Leaf {name} outputs {self.story.show(moment.tree.outputs[leaf])}",
            question=f"Leaf {name} holds {moment.rows(rows)}. What does it output?",
            sentence=f"It holds {moment.rows(rows)}. {self.leaf_sentence(moment, rows)}",
            formula=self.leaf_formula(moment, leaf, rows),
            columns=[*self.leaf_columns(moment), Working("Leaf", moment.leaf_of)],
            focus=rows,
            trees=[Growth(moment, outputs=leaf + 1, lit=path)],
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
            heading=f"Add {rate} × {moment.title.lower()} to the {self.score}",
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
