"""Why is a residual a gradient, and why are the trees regression trees?"""

import numpy as np

from gbviz.engine.tree import leaf_name
from gbviz.formatting import capital, count
from gbviz.lesson.glossary import term
from gbviz.lesson.scene import Scene
from gbviz.lesson.step import Growth
from gbviz.lesson.table import numbers
from gbviz.lesson.tree_picture import tree_html
from gbviz.lesson.why.topic import Topic
from gbviz.measures.loss_curve import LossCurve
from gbviz.render.curve_charts import curve, row_points, span
from gbviz.render.figure import Figure, Key, axis, frame, padded, ring
from gbviz.render.formula import Num, Word, side_by_side, statement
from gbviz.render.palette import LIT_EDGE


def tangent(topic: Topic, step: int, follow: int | None) -> Scene:
    story, moment, narration = topic.story, topic.moment, topic.narration
    shown, followed = topic.shown(follow)
    i = int(shown[np.abs(moment.residuals[shown]).argmax()]) if followed is None else followed
    run, score, residual = story.run, moment.old_scores[i], moment.residuals[i]
    loss = LossCurve(run, moment.round, moment.output, np.arange(run.data.n_rows) == i)
    moves = span(0, least=5 * topic.score_scale)
    heights, near = loss.along(moves), moves[20:-20]
    here = row_points(
        np.array([score]), np.array([loss.at(0)]), run.data.row_numbers[[i]], story.classes[[i]]
    )
    data = [curve(score + moves, heights), curve(score + near, loss.tangent(near), LIT_EDGE), here]
    x = axis(
        capital(narration.score_name(moment.output)),
        *padded(score + moves[0], score + moves[-1], 0),
    )
    layout = frame(x, axis(capital(narration.loss), *padded(heights.min(), heights.max())))
    way = "up" if residual > 0 else "down"
    advice = (
        f"moving its {narration.score} {way} lowers the loss" if residual else "it is flat here"
    )
    alt = f"A curve, and a line that touches it with a slope of {story.show(-residual)}."
    return Scene(
        heading="Why is a residual a gradient?",
        sentence=(
            f"This is row {story.row(i)}'s {narration.loss} as its {narration.score} changes. The slope "
            f"where it stands is minus its {narration.residual}, which therefore points downhill: {advice}."
        ),
        figures=[
            Figure(
                f"Row {story.row(i)} before {moment.name}",
                alt,
                data,
                layout,
                [Key("—", narration.loss, "ink"), Key("—", "tangent", "lit-edge")],
            )
        ],
        table=topic.rows_table(
            shown,
            [
                numbers("Slope", -moment.residuals, story.digits),
                numbers("Residual r", moment.residuals, story.digits),
            ],
        ),
        formula=side_by_side(
            narration.residual_formula(moment, i),
            statement(Word("slope"), Word("−r"), Num(-residual), digits=story.digits),
        ),
        notes=[term("gradient")],
        layout="picture table",
        has_every_row=False,
    )


def regression_trees(topic: Topic, step: int, follow: int | None) -> Scene:
    story, moment, narration = topic.story, topic.moment, topic.narration
    shown, _ = topic.shown(follow)
    rows = story.run.data.row_numbers[shown]
    leaves, residuals = moment.tree.leaf_of_row[shown].astype(float), moment.residuals[shown]
    n, limit = len(moment.leaves), 1.1 * np.abs(residuals).max()
    if narration.is_newton:  # its residuals are those of the other charts, so it shares their axis
        limit = max(limit, narration.target.plotted(0).residual_limit)
    x = axis(
        "Leaf", -0.6, n - 0.4, tickvals=list(range(n)), ticktext=[leaf_name(i) for i in range(n)]
    )
    data = [row_points(leaves, residuals, rows, story.classes[shown]), ring()]
    spots = {int(r): (float(a), float(b)) for r, a, b in zip(rows, leaves, residuals, strict=True)}
    layout = frame(x, axis("Residual", -limit, limit, zeroline=True))
    alt = f"Each row's residual, in {count(n, 'group')}."
    return Scene(
        heading="Why regression trees, "
        + ("to predict a class?" if story.run.data.task.has_classes else "on residuals?"),
        sentence=(
            "A tree only corrects what is left. Residuals are numbers, whatever is being predicted, so it is "
            "always a regression tree: it gathers rows that should move the same way, by about as much."
        ),
        figures=[
            Figure(f"What {moment.name} is fitted to", alt, data, layout, topic.legend, spots)
        ],
        tree=tree_html(Growth(moment), shown),
        notes=[term("gain")],
        layout="picture tree",
        has_every_row=len(shown) == len(moment.residuals),
    )
