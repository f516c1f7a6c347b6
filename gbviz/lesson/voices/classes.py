"""What two classes and many classes have in common."""

from abc import ABC
from collections.abc import Iterable
from html import escape

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.boost import FLAT
from gbviz.engine.tree import leaf_name
from gbviz.formatting import percent
from gbviz.lesson.formula import Num, Term, Word, exact, side_by_side, statement
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.story import Moment
from gbviz.lesson.sums import written_sum
from gbviz.lesson.table import Working
from gbviz.lesson.voices.base import Voice
from gbviz.render.figure import Key
from gbviz.render.fit_charts import Plotted
from gbviz.render.palette import look


class Classes(Voice, ABC):
    prediction = "probability"
    symbol = " p"
    loss = "log loss"

    @property
    def curvature(self) -> str:
        return "Σ p(1 − p)"

    def target_column(self) -> Working:
        return Working(self.story.run.data.target, lambda i: self.badge(self.story.classes[i]))

    def badge(self, index: int) -> str:
        style, name = look(index), escape(self.story.labels[index])
        return (
            f'<span class="{style.css}"><span aria-hidden="true">{style.glyph}</span> {name}</span>'
        )

    def _plotted(
        self, output: int, in_legend: Iterable[int], quantity: str, threshold: float | None
    ) -> Plotted:
        data, names = self.story.run.data, self.story.class_names
        return Plotted(
            rows=data.row_numbers,
            observed=data.y[:, output],
            looks=self.story.classes,
            legend=[Key(look(i).glyph, names[i], look(i).css) for i in in_legend],
            quantity=quantity,
            limits=(-0.1, 1.1),
            residual_limit=1.05,
            threshold=threshold,
        )

    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        right = self.story.run.verdicts(predictions) == classes
        return f"{percent(float(right.mean()))} of the rows are right"

    def curvature_sum(self, moment: Moment, rows: Mask) -> Term | None:
        predicted = moment.before.predictions[:, moment.output]
        return written_sum(moment, rows, predicted, lambda p, row: Num(p, row) * Num(1 - p, row))

    def leaf_reasons(self, mean_residual: str) -> tuple[str, str, str]:
        share = (
            f" As {self.share[1]} trees move at once, each goes {self.share[0]}/{self.share[1]} of the way."
            if self.share
            else ""
        )
        return (
            "Why divide by Σp(1 − p)?",
            "In general no formula gives the curve's lowest point, but a parabola has one. "
            f"It bends by {self.curvature}.",
            f"A parabola is lowest where its slope is zero, and that is a division.{share} The mean "
            f"residual, {mean_residual}, would ignore how flat the curve is.",
        )

    def leaf_formula(self, moment: Moment, leaf: int, rows: Mask) -> Html:
        if not self._is_flat(moment, leaf, rows):
            return super().leaf_formula(moment, leaf, rows)
        return side_by_side(
            statement(Word(self.curvature), Num(moment.tree.hessian_sums[leaf])),
            statement(Word("output", leaf_name(leaf)), exact(0)),
        )

    def leaf_notes(self, moment: Moment, leaf: int, rows: Mask) -> list[Note]:
        if not self._is_flat(moment, leaf, rows):
            return super().leaf_notes(moment, leaf, rows)
        is_rounded = self.story.run.settings.decimals is not None
        text = (
            f"Every probability here {'has been rounded to' if is_rounded else 'is as good as'} "
            "0 or 1, so there is nothing to divide by, and the leaf outputs 0."
        )
        if np.abs(moment.residuals[rows]).max() > 0.5:
            text += " An overshoot left a row sure and wrong: try a lower learning rate."
        return [Note("No room to move", text)]

    def _is_flat(self, moment: Moment, leaf: int, rows: Mask) -> bool:
        return bool(moment.tree.hessian_sums[leaf] + moment.run.method.penalty <= FLAT)
