"""Why a leaf divides by Σp(1 − p): its output is the bottom of a parabola."""

import numpy as np

from gbviz.charts.curve_charts import Mark, curve, marks_on, span
from gbviz.charts.figure import Figure, Key, axis, frame, padded
from gbviz.charts.palette import FOLLOW, INK, LIT_EDGE, MUTED
from gbviz.engine.boost import FLAT
from gbviz.engine.curves import LossCurve
from gbviz.engine.tree import leaf_name
from gbviz.formatting import number
from gbviz.lesson.formula import Num, Word, equation, exact, statement
from gbviz.lesson.glossary import term
from gbviz.lesson.scene import Html, Scene
from gbviz.lesson.why.topic import Topic

STEPS = 4

_GAMMA, _GAMMA_SQUARED = Word("γ"), Word("γ", power="2")


def derivation(topic: Topic, step: int, follow: int | None) -> Scene:
    moment, path = topic.moment, topic.leaf_path
    leaf, rows = moment.leaves.index(path), moment.rows_in(path)
    loss = LossCurve(moment.run, moment.round, moment.output, rows)
    output = float(moment.tree.outputs[leaf])
    heading, sentence = _words(topic, loss, leaf_name(leaf), output)[step]
    lines = "".join(
        f'<span class="equation{" later" * (index > step)}">{line}</span>'
        for index, line in enumerate(_lines(topic, loss, output))
    )
    return Scene(
        heading=heading,
        sentence=sentence,
        figures=[_figure(topic, loss, leaf_name(leaf), output, step)],
        tree=topic.tree(path, leaves_only=True),
        formula=Html(f'<div class="lines">{lines}</div>'),
        notes=topic.voice.leaf_notes(moment, leaf, rows) or [term("Newton step")],
        layout="picture tree",
    )


def _words(topic: Topic, loss: LossCurve, leaf: str, output: float) -> list[tuple[str, str]]:
    show, voice = topic.story.show, topic.voice
    rate = topic.story.run.settings.learning_rate
    best = (
        "Here it has no lowest point: the rows agree, so a longer step is always a little better."
        if loss.minimum is None
        else f"It is lowest at {number(loss.minimum)}, but in general no formula gives that point."
    )
    return [
        (
            "Why divide by Σp(1 − p)?",
            f"Leaf {leaf} adds one number, γ, to the {voice.score} of all its rows. The curve is "
            f"their total {voice.loss} for each γ. {best} Click another leaf to compare.",
        ),
        (
            "Swap the curve for a parabola",
            "Take the parabola with the same height, slope and curvature at γ = 0. The slope is "
            "minus the sum of the residuals, and the curvature is Σp(1 − p).",
        ),
        (
            f"Its lowest point is the leaf's output, {show(output)}",
            "A parabola is lowest where its slope is zero, and that is a division. The mean "
            f"residual, {number(loss.mean_residual)}, would ignore how flat the curve is.",
        ),
        (
            "Then take only part of the step" if rate < 1 else "Then scale it by the learning rate",
            f"The parabola is a good likeness only near 0. At a learning rate of "
            f"{number(rate, None)}, the loss of these rows goes from {number(loss.at(0))} to "
            f"{number(loss.at(rate * output))}.",
        ),
    ]


def _lines(topic: Topic, loss: LossCurve, output: float) -> list[Html]:
    digits, rate = topic.story.digits, topic.story.run.settings.learning_rate
    slope, bend, half = Word("Σr"), Word("Σp(1 − p)"), Word("½")
    now, total, curvature = Num(loss.at(0)), Num(loss.residual_sum), Num(loss.hessian_sum)
    bottom = statement(Word("with no curvature, γ"), exact(0))
    if loss.hessian_sum >= FLAT * loss.repeats.sum():
        bottom = equation(
            Word("slope −Σr + Σp(1 − p) × γ is 0 at γ"),
            slope / bend,
            worked=total / curvature,
            result=output,
            digits=digits,
        )
    return [
        statement(Word("loss(0)"), now),
        statement(
            Word("parabola(γ)"),
            Word("loss(0)") - slope * _GAMMA + half * bend * _GAMMA_SQUARED,
            now - total * _GAMMA + half * curvature * _GAMMA_SQUARED,
        ),
        bottom,
        equation(
            Word("step"),
            Word("rate") * _GAMMA,
            worked=exact(rate) * Num(output),
            result=rate * output,
            digits=max(3, digits),
        ),
    ]


def _figure(topic: Topic, loss: LossCurve, leaf: str, output: float, step: int) -> Figure:
    taken = topic.story.run.settings.learning_rate * output
    best = [] if loss.minimum is None else [loss.minimum]
    gammas = span(0, output, taken, loss.mean_residual, *best, least=2)
    heights, parabola = loss.along(gammas), loss.parabola(gammas)
    marks = [Mark("true minimum", x, "star", "★", INK, "ink") for x in best]
    if step >= 2:
        marks.append(Mark("mean residual", loss.mean_residual, "x", "✖", MUTED, "muted"))
        marks.append(Mark("Newton step", output, "diamond", "◆", LIT_EDGE, "lit-edge"))
    if step >= 3:
        marks.append(Mark("after the rate", taken, "triangle-up", "▲", FOLLOW, "follow"))
    # The Newton step is marked on the parabola that it minimises; the others on the true curve.
    on_parabola = float(loss.parabola(np.array([output]))[0])
    places = [on_parabola if mark.symbol == "diamond" else loss.at(mark.x) for mark in marks]
    data = [
        curve(gammas, heights),
        curve(gammas, parabola if step else heights, LIT_EDGE if step else INK, "dash"),
        marks_on(marks, places),
    ]
    low = min(float(heights.min()), on_parabola)
    x = axis("γ, added to every row of the leaf", gammas[0], gammas[-1], zeroline=True)
    layout = frame(x, axis(f"Total {topic.voice.loss}", *padded(low, heights.max())))
    legend = [Key("┅", "parabola", "lit-edge")] * bool(step)
    legend += [Key(mark.glyph, mark.label, mark.css) for mark in marks]
    alt = " ".join(f"The {mark.label} is at {number(mark.x)}." for mark in marks)
    return Figure(f"Leaf {leaf}", alt or "The loss falls without end.", data, layout, legend)
