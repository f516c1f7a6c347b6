"""The scale that trees add on: log-odds and why not probabilities, or scores and softmax."""

from typing import cast

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.links import logistic
from gbviz.formatting import count, number, rounded
from gbviz.lesson.shared.formulas import are_huge
from gbviz.lesson.shared.glossary import term
from gbviz.lesson.shared.narration.binary import Binary
from gbviz.lesson.shared.narration.multiclass import Multiclass
from gbviz.lesson.shared.scene import Scene
from gbviz.lesson.shared.table import numbers, rows_to_show
from gbviz.lesson.why.topic import Topic
from gbviz.render.control_sets import follow_field
from gbviz.render.curve_charts import curve, row_points, span
from gbviz.render.figure import Figure, Key, axis, frame, line, padded, ring, spots_of
from gbviz.render.formula import Num, Word, equation, exact, exp, side_by_side
from gbviz.render.markup import Html
from gbviz.render.measure_charts import class_bars
from gbviz.render.palette import FAINT, LINE
from gbviz.render.tables import Working

_HUGE = 700  # log-odds beyond this have odds that no float holds
_EDGE = 12  # log-odds beyond this are drawn at the chart's edge
_ODDS = {"1 : 1000": 1e-3, "1 : 20": 1 / 20, "1 : 3": 1 / 3, "1 : 1": 1, "3 : 1": 3, "20 : 1": 20}
_ODDS["1000 : 1"] = 1e3


def three_scales(topic: Topic, step: int, follow: int | None) -> Scene:
    run_info = topic.run_info
    shown, followed = topic.shown(follow)
    then = min(topic.asked.round, run_info.run.n_rounds)  # the first guess, if asked from there
    scores, p = run_info.run.rounds[then].scores[:, 0], run_info.run.after(then).predictions[:, 0]
    odds = np.exp(scores.clip(-_HUGE, _HUGE))

    def formula(i: int) -> Html:
        name = f"row {run_info.row(i)}"
        if abs(scores[i]) >= _HUGE:
            return cast(Binary, topic.narration).probability_formula(
                Word("p", name), scores[i], p[i]
            )
        to_odds = equation(Word("odds", name), worked=exp(Num(scores[i])), result=odds[i], digits=3)
        rule, worked = (
            Word("odds") / (exact(1) + Word("odds")),
            Num(odds[i]) / (exact(1) + Num(odds[i])),
        )
        to_p = equation(Word("p"), rule, worked=worked, result=p[i], digits=run_info.digits)
        return side_by_side(to_odds, to_p)

    x = scores[shown].clip(-_EDGE, _EDGE)
    reach = max(3.0, float(np.abs(x).max()))
    grid = span(-reach, reach, share=0.08)
    ticks = {name: np.log(value) for name, value in _ODDS.items() if reach < 6 or "3" not in name}
    top = axis("Odds", grid[0], grid[-1], overlaying="x", side="top", showgrid=True)
    top |= {"tickvals": list(ticks.values()), "ticktext": list(ticks)}
    layout = frame(axis("Log-odds", grid[0], grid[-1]), axis("Probability", -0.05, 1.1), xaxis2=top)
    layout["margin"] |= {"t": 46}
    rows = run_info.run.data.row_numbers[shown]
    data = [
        line([], [], LINE, xaxis="x2"),  # plotly draws only the axes that have a trace
        curve(grid, logistic(grid), LINE),
        row_points(x, p[shown], rows, run_info.classes[shown]),
        ring(),
    ]
    spots = spots_of(rows, x, p[shown])
    alt = "The logistic curve rises from 0 to 1, through 0.5 at log-odds of 0."
    formulas = {run_info.row(i): formula(i) for i in shown.tolist()}
    return Scene(
        heading="What are log-odds?",
        sentence=(
            "A probability p lies between 0 and 1. The odds, p / (1 − p), can be any positive number. "
            "Their natural log, the log-odds, can be any number at all. Click a row to convert it."
        ),
        figures=[Figure(f"The rows {run_info.when(then)}", alt, data, layout, topic.legend, spots)],
        table=topic.rows_table(
            shown,
            [
                numbers("Log-odds", scores, run_info.digits),
                Working("Odds", lambda i: number(odds[i]) if abs(scores[i]) < _HUGE else "extreme"),
                numbers("Probability", p, run_info.digits),
            ],
        ),
        formula=formulas[run_info.row(followed or 0)],
        row_formulas=formulas,
        notes=[term("log-odds")],
        layout="picture table",
        has_every_row=len(shown) == len(scores),
    )


def adding_to_a_probability(topic: Topic, step: int, follow: int | None) -> Scene:
    run_info, tree_info, run = topic.run_info, topic.tree_info, topic.run_info.run
    old, right = tree_info.before.predictions[:, 0], tree_info.after.predictions[:, 0]
    wrong = old + run.settings.learning_rate * tree_info.row_outputs
    outside, worst = np.abs(wrong - 0.5) > 0.5 + 1e-12, int(np.abs(wrong - 0.5).argmax())
    # Enough decimals to see that it is outside.
    revealing = (d for d in range(run_info.digits, 14) if abs(rounded(wrong[worst], d) - 0.5) > 0.5)
    digits = next(revealing) if outside.any() else run_info.digits
    followed = run_info.index_of(follow)
    shown = rows_to_show(run.data, None, [worst] if followed is None else [worst, followed])

    def formula(i: int) -> Html:
        return equation(
            Word("“probability”", f"row {run_info.row(i)}"),
            Word("old p") + Word("rate") * Word("output"),
            worked=Num(old[i]) + exact(run.settings.learning_rate) * Num(tree_info.row_outputs[i]),
            result=wrong[i],
            digits=digits,
        )

    rows, places = run.data.row_numbers[shown], np.arange(1.0, len(shown) + 1)
    heights = wrong[shown].clip(-_EDGE, _EDGE)
    x = axis("Row", 0.4, len(shown) + 0.6, tickvals=places.tolist(), ticktext=rows.tolist())
    y = axis("", *padded(min(0, heights.min()), max(1, heights.max()), 0.1), zeroline=False)
    possible = line([0, len(shown) + 1, len(shown) + 1, 0], [0, 0, 1, 1], FAINT, 0, fill="toself")

    def figure(title: str, values: Floats) -> Figure:
        marks = row_points(places, values, rows, run_info.classes[shown]) | {"mode": "markers"}
        spots = spots_of(rows, places, values)
        alt = f"From {number(values.min())} to {number(values.max())}. The band is 0 to 1."
        data = [possible | {"fillcolor": FAINT}, marks, ring()]
        return Figure(title, alt, data, frame(x, y), [Key("▒", "0 to 1")], spots)

    outcome = (
        f"{count(int(outside.sum()), 'row')} would fall outside the range 0 to 1: row "
        f"{run_info.row(worst)} would get {number(wrong[worst], digits)}."
        if outside.any()
        else "these rows would stay between 0 and 1, but nothing guarantees that."
    )
    formulas = {run_info.row(i): formula(i) for i in shown.tolist()}
    return Scene(
        heading="Why not add the tree to the probability?",
        sentence=f"If tree {tree_info.round} were added that way, {outcome} Log-odds have no such limits.",
        figures=[
            figure("Added to the probability", heights),
            figure("Added to the log-odds", right[shown]),
        ],
        formula=formulas[run_info.row(worst)],
        row_formulas=formulas,
        notes=[term("logistic function")],
        layout="picture",
        has_every_row=len(shown) == len(old),
    )


def scores_to_shares(topic: Topic, step: int, follow: int | None) -> Scene:
    run_info, tree_info = topic.run_info, topic.tree_info
    i = run_info.index_of(follow) or 0
    scores, p = run_info.run.rounds[tree_info.round].scores[i], tree_info.after.predictions[i]

    def figure(title: str, heights: Floats, low: float, high: float) -> Figure:
        return class_bars(
            title, run_info.labels, heights, number, axis("", low, high, zeroline=True)
        )

    is_huge = are_huge(scores)
    powers = np.exp(scores - scores.max() if is_huge else scores)
    return Scene(
        heading="Why softmax?",
        sentence=(
            f"These are row {run_info.row(i)}'s scores {run_info.when(tree_info.round)}, one for each class. "
            "A score can be any number. Softmax raises e to each, which makes them positive, and "
            "then divides by the total, so that they add up to 1."
        ),
        controls=follow_field(run_info.row(-1)),
        figures=[
            figure("Scores", scores, *padded(min(0, scores.min()), max(0, scores.max()))),
            figure(
                "e to (score − highest)" if is_huge else "e to the score",
                powers,
                0,
                1.06 * float(powers.max()),
            ),
            figure("Probabilities", powers / powers.sum(), 0, 1),
        ],
        formula=cast(Multiclass, topic.narration).softmax_formula(scores, p, int(p.argmax())),
        notes=[term("softmax")],
        layout="picture",
        has_every_row=False,
    )
