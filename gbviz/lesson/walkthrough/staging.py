"""Putting a step on stage: the one or two things that it is about, and nothing else."""

from dataclasses import replace
from functools import partial

import numpy as np

from gbviz.engine.arrays import Ints, Mask
from gbviz.lesson.shared import table
from gbviz.lesson.shared.narration.base import Narration
from gbviz.lesson.shared.scene import Scene
from gbviz.lesson.shared.staircase import Staircase, has_staircase
from gbviz.lesson.shared.step import Growth, Step
from gbviz.lesson.shared.tree_picture import model_html, start_html, tree_html
from gbviz.render.figure import Figure, Key, line
from gbviz.render.fit_charts import Guess, predictions_chart, residuals_chart
from gbviz.render.markup import NOTHING, Html
from gbviz.render.palette import FOLLOW
from gbviz.render.tables import draw_table
from gbviz.render.tree_drawing import is_wide

_WHOLE_MODEL = "model", "parts of the model"


class Stager:
    def __init__(self, narration: Narration) -> None:
        self.narration, self.run_info, self.data = (
            narration,
            narration.run_info,
            narration.run_info.run.data,
        )
        self.staircase = Staircase(narration) if has_staircase(self.data) else None

    def scene(self, step: Step, follow: int | None) -> Scene:
        run_info = self.run_info
        followed = [index for index in [run_info.index_of(follow)] if index is not None]
        wanted = [step.example, *followed] if step.row_formula else followed
        shown = table.rows_to_show(self.data, step.focus, wanted, step.spread_over)
        row_formulas = (
            {run_info.row(i): step.row_formula(i) for i in shown.tolist()}
            if step.row_formula
            else {}
        )
        has_table = step.tree is None or step.charted is None
        return Scene(
            heading=step.heading,
            make_question=partial(self.scene, step.question, follow) if step.question else None,
            sentence=step.sentence,
            link=step.link,
            formula=row_formulas[run_info.row(step.example)] if row_formulas else step.formula,
            fold=step.fold,
            row_formulas=row_formulas,
            table=(step.table or self._table(step, shown)) if has_table else NOTHING,
            tree=self._tree(step, shown),
            figures=[] if step.charted is None else [self._figure(step, step.charted, shown)],
            notes=step.notes,
            layout=_layout(step),
            has_every_row=len(shown) == self.data.n_rows,
        )

    def chart(
        self,
        kind: str,
        number: int,
        output: int,
        focus: Mask | None = None,
        shown: Ints | None = None,
        has_before: bool = True,
    ) -> Figure:
        """The predictions or the residuals after a round."""
        if self.staircase and kind != "predictions":
            return self.staircase.residual_chart(number, output, focus, has_errors=kind == "errors")
        if self.staircase:
            return self.staircase.fit_chart(number, output, focus, has_before)
        plot = self.narration.target.plotted(output)
        plot = plot._replace(digits=self.run_info.digits, error_name=self.run_info.error)

        def guess(number: int) -> Guess:
            after = self.run_info.run.after(number)
            when = self.run_info.when(number)
            return Guess(when, after.predictions[:, output], after.errors[:, output])

        draw = predictions_chart if kind == "predictions" else residuals_chart
        shown = np.arange(0) if shown is None else shown
        figure = draw(
            plot, guess(number), guess(number - 1) if number and has_before else None, focus, shown
        )
        if kind == "predictions":
            return figure
        return replace(figure, title=figure.title + self.run_info.for_class(output))

    def _tree(self, step: Step, shown: Ints) -> Html:
        run_info, start = self.run_info, self.run_info.run.start
        match step.tree:
            case Growth() as growth:
                return tree_html(growth, shown if step.table is None else shown[:0])
            case "model" | "parts of the model":
                return model_html(run_info, step.output, shown, is_a_sum=step.tree == "model")
            case "first leaf" if run_info.has_tree_per_class:
                more = "…" if len(start) > 3 else ""
                return start_html(f"scores {', '.join(map(run_info.show, start[:3]))}{more}")
            case "first leaf":
                return start_html(f"{self.narration.score} {run_info.show(start[0])}")
        return NOTHING

    def _table(self, step: Step, shown: Ints) -> Html:
        columns = [*([self.narration.target.column()] if step.has_target else []), *step.columns]
        is_alone = step.tree in (None, *_WHOLE_MODEL) and step.charted is None
        wanted = [0] if self.staircase and step.charted is not None else step.features
        features = table.feature_columns(
            self.data, shown, wanted, columns, table.WHOLE_STAGE if is_alone else table.HALF_STAGE
        )
        return draw_table(
            self.data.row_numbers, shown, features + columns, step.focus, step.example
        )

    def _figure(self, step: Step, number: int, shown: Ints) -> Figure:
        if self.staircase and isinstance(step.tree, Growth) and step.chart == "residuals":
            figure = self.staircase.residual_chart(number, step.output, step.focus, step.tree)
        else:
            figure = self.chart(
                step.chart, number, step.output, step.focus, shown, step.new_row is None
            )
        if step.new_row is None:
            return replace(
                figure, slot="predictions" if step.chart == "predictions" else "residuals"
            )
        mark = line(figure.layout["xaxis"]["range"], [step.new_row] * 2, FOLLOW, 3, dash="dot")
        return replace(
            figure,
            data=[*figure.data[:-1], mark, figure.data[-1]],
            legend=[*figure.legend, Key("┅", f"new {self.run_info.row_noun}", "follow")],
            slot="verdict",
        )


def _layout(step: Step) -> str:
    if step.tree in _WHOLE_MODEL:
        return "focus model"
    if step.tree is None:
        return "focus alone" if step.charted is None else "focus"
    leaves = len(step.tree.tree_info.leaves) if isinstance(step.tree, Growth) else 1
    size = " wide" if is_wide(leaves) else ""
    return ("focus tree" if step.charted is None else "focus both") + size
