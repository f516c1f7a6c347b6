"""Putting a step on stage: its table, tree and two charts."""

from collections.abc import Sequence
from dataclasses import replace

from gbviz.engine.arrays import Ints, Mask
from gbviz.lesson import table
from gbviz.lesson.narration.base import Narration
from gbviz.lesson.scene import Scene
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.tree_picture import start_html, tree_html
from gbviz.render.figure import Figure, Key, line
from gbviz.render.fit_charts import Guess, predictions_chart, residuals_chart
from gbviz.render.markup import Html
from gbviz.render.palette import FOLLOW
from gbviz.render.tables import draw_table
from gbviz.render.tree_drawing import is_large


def stage(step: Step, narration: Narration, follow: int | None) -> Scene:
    story, data = narration.story, narration.story.run.data
    followed = [index for index in [story.index_of(follow)] if index is not None]
    wanted = [step.example, *followed] if step.row_formula else followed
    shown = table.rows_to_show(data, step.focus, wanted)
    row_formulas = (
        {story.row(i): step.row_formula(i) for i in shown.tolist()} if step.row_formula else {}
    )
    on_tree = shown if step.table is None else shown[:0]

    def drawn(trees: Sequence[Growth]) -> Html:
        return Html("".join(tree_html(each, on_tree, is_compact=len(trees) > 1) for each in trees))

    asked = () if step.question_trees == step.trees else step.question_trees
    is_tall = any(is_large(growth.moment.leaves) for growth in step.trees)
    return Scene(
        heading=step.heading,
        question=step.question,
        question_tree=None if asked is None else drawn(asked),
        sentence=step.sentence,
        link=step.link,
        formula=row_formulas[story.row(step.example)] if row_formulas else step.formula,
        row_formulas=row_formulas,
        table=step.table or _table(step, narration, shown),
        tree=drawn(step.trees)
        or start_html(story, step.start_leaf or _start_label(narration), on_tree),
        figures=_figures(step, narration, shown),
        notes=step.notes or [narration.explain(step.term)],
        layout="tall" if is_tall else "forest" if len(step.trees) > 1 else "lesson",
        has_every_row=len(shown) == data.n_rows,
    )


def _start_label(narration: Narration) -> str:
    story, start = narration.story, narration.story.run.start
    if not story.has_tree_per_class:
        return f"{narration.score} {story.show(start[0])}"
    return f"scores {', '.join(map(story.show, start[:3]))}{'…' if len(start) > 3 else ''}"


def _table(step: Step, narration: Narration, shown: Ints) -> Html:
    data = narration.story.run.data
    splits = [s for growth in step.trees for s in growth.moment.tree.shape.splits.values()]
    asked = [split.question.column for split in splits]
    for growth in step.trees:  # the question in hand must have its column on screen
        if growth.lit in growth.moment.tree.shape.splits:
            asked.insert(0, growth.moment.tree.shape.splits[growth.lit or ""].question.column)
    columns = [narration.target.column(), *step.columns]
    features = [] if len(step.trees) > 1 else table.feature_columns(data, shown, asked, columns)
    return draw_table(data.row_numbers, shown, features + columns, step.focus, step.example)


def _figures(step: Step, narration: Narration, shown: Ints) -> list[Figure]:
    fit, residuals = fit_figures(narration, step.charted, step.output, step.focus, shown)
    if step.new_row is not None:
        mark = line(fit.layout["xaxis"]["range"], [step.new_row] * 2, FOLLOW, 3, dash="dot")
        key = Key("┅", f"new {narration.story.row_noun}", "follow")
        fit = replace(
            fit, data=[*fit.data[:-1], mark, fit.data[-1]], legend=[*fit.legend[:-1], key]
        )
    return [fit, residuals]


def fit_figures(
    narration: Narration, number: int | None, output: int, focus: Mask | None, shown: Ints
) -> tuple[Figure, Figure]:
    """The predictions and the residuals after a round; with None, before there are any."""
    run, plot = narration.story.run, narration.target.plotted(output)
    plot = plot._replace(digits=narration.story.digits, error_name=narration.error)

    def guess(number: int) -> Guess:
        after = run.after(number)
        return Guess(
            narration.story.when(number), after.predictions[:, output], after.errors[:, output]
        )

    now, before = None if number is None else guess(number), guess(number - 1) if number else None
    return (
        predictions_chart(plot, now, before, focus, shown),
        residuals_chart(plot, now, before, focus, shown),
    )
