"""Why a leaf outputs what it does: it aims for the bottom of its rows' loss."""

import numpy as np

from gbviz.engine.measures.loss_curve import LossCurve
from gbviz.formatting import leaf_name, number, own_decimals, rounded
from gbviz.lesson.shared.narration.base import Narration
from gbviz.lesson.shared.scene import Scene
from gbviz.lesson.why.topic import Topic
from gbviz.render.curve_charts import CurveMark, curve, marks_on, span
from gbviz.render.figure import Figure, Key, axis, frame, padded
from gbviz.render.formula import Num, Word, equation, exact, line_by_line, statement
from gbviz.render.markup import Html
from gbviz.render.palette import INK, LIT_EDGE


def step_count(narration: Narration) -> int:
    """A loss with a corner has no parabola to derive its step from."""
    return 4 if narration.is_newton else 1


class Derivation:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.narration, self.tree_info = topic, topic.narration, topic.tree_info
        self.path = topic.leaf_path
        self.leaf, self.rows = (
            self.tree_info.leaves.index(self.path),
            self.tree_info.rows_in(self.path),
        )
        self.loss = LossCurve(
            self.tree_info.run, self.tree_info.round, self.tree_info.output, self.rows
        )
        self.output = float(self.tree_info.tree.outputs[self.leaf])
        self.rate, self.unknown = (
            self.tree_info.run.settings.learning_rate,
            self.narration.method.unknown,
        )
        self.reasons = self.narration.leaf_reasons(self._show(self.loss.mean_residual))

    def scene(self, step: int) -> Scene:
        narration = self.narration
        words = self._curve_words, self._parabola_words, self._output_words, self._rate_words
        heading, sentence = words[step]()
        formula = narration.leaf_formula(self.tree_info, self.leaf, self.rows)
        if narration.is_newton:
            formula = line_by_line(self._lines(), step + 1)
        explained = narration.explain("Newton step" if narration.is_newton else narration.loss)
        return Scene(
            heading=heading,
            sentence=sentence,
            figures=[self._figure(step if narration.is_newton else 3)],
            tree=self.topic.tree(self.path, leaves_only=True),
            formula=formula,
            notes=narration.leaf_notes(self.tree_info, self.leaf, self.rows) or [explained],
            layout="picture tree",
        )

    def _curve_words(self) -> tuple[str, str]:
        narration, loss, x = self.narration, self.loss, self.unknown
        total = f"their total {narration.loss}"
        if not self.tree_info.drawn[self.tree_info.tree.rows_under(self.path)].all():
            total = f"the total {narration.loss} of those drawn for this tree"
        if not narration.is_newton:
            ending = self.reasons.bottom
        else:
            ending = "Click another leaf to compare." if len(self.tree_info.leaves) > 1 else ""
        # λ shrinks nothing if the mean is 0, and rounding can undo what it does.
        is_unshrunk = self.tree_info.run.method.leaves.penalty and abs(self.output) >= abs(
            loss.mean_residual
        )
        is_plain = is_unshrunk and not self.tree_info.run.data.task.has_classes
        return (
            "Where does this leaf's output come from?" if is_plain else self.reasons.question,
            f"Leaf {leaf_name(self.leaf)} adds one number, {x}, to the "
            f"{narration.score_name(self.tree_info.output)} of each of its rows. The curve shows "
            f"{total} for each value of {x}. {self._about_the_minimum()} {ending}".strip(),
        )

    def _about_the_minimum(self) -> str:
        loss, best = self.loss, self.loss.minimum
        if best is None:
            return "It has no lowest point: the rows agree, so a longer step is always a little better."
        if not self.narration.is_newton:
            further = loss.at(best + self.topic.score_scale / 1e4)
            if further <= loss.at(best) * (1 + 1e-13):
                return f"Its bottom is flat, and begins at {self._show(best)}."
        return f"It is lowest at {self._show(best)}."

    def _parabola_words(self) -> tuple[str, str]:
        start = (
            f"The parabola has the curve's height at {self.unknown} = 0, and its slope there is minus "
            "the sum of the residuals"
        )
        residuals = self.topic.unrounded.residuals[self.rows, self.tree_info.output]
        if np.allclose(residuals, self.tree_info.residuals[self.rows], 1e-9, 0):
            start += ", as the curve's is."
        else:
            start += ". They are rounded, so the curve's own slope may differ."
        if self.tree_info.is_flat(self.leaf):
            rest = f"Here {self.narration.method.cover} is as good as 0, so it is a straight line."
        else:
            remark = (
                self.narration.method.penalty_remark
                if self.tree_info.run.method.leaves.penalty
                else ""
            )
            rest = f"{self.reasons.bend} {remark}".strip()
        return "Fit a parabola to the curve", f"{start} {rest}"

    def _output_words(self) -> tuple[str, str]:
        output = self.topic.run_info.show(self.output)
        if self.tree_info.is_flat(self.leaf):
            return (
                f"So the leaf outputs {output}",
                "A straight line has no single lowest point to step to, so the leaf stays at 0.",
            )
        sentences = [self.reasons.bottom]
        if self.tree_info.run.method.leaves.share < 1:
            sentences.append(f"The parabola is lowest at {self._show(self._newton_step)}.")
        sentences.append(self.narration.method.leaf_remark())
        return f"That gives the leaf's output, {output}", " ".join(sentences).strip()

    def _rate_words(self) -> tuple[str, str]:
        before, after = (number(self.loss.at(x)) for x in (0, self.rate * self.output))
        return (
            "Then take only part of the step"
            if self.rate < 1
            else "Then scale it by the learning rate",
            f"At a learning rate of {number(self.rate, None)}, the step is "
            f"{self._show(self.rate * self.output)}. Along the curve, that takes the loss from "
            f"{before} to {after}.",
        )

    @property
    def _newton_step(self) -> float:
        """The parabola's lowest point, before any rounding."""
        loss = self.loss
        return 0.0 if self.tree_info.is_flat(self.leaf) else loss.residual_sum / loss.curvature

    @property
    def _digits(self) -> int:
        """The curve is exact, even where the lesson rounds as it goes."""
        return self.topic.run_info.exact_digits

    def _show(self, score: float) -> str:
        return number(score, self._digits)

    def _lines(self) -> list[Html]:
        loss, method, digits = self.loss, self.narration.method, self.topic.run_info.digits
        x, x_squared, half = Word(self.unknown), Word(self.unknown, power="2"), Word("½")
        slope, bend = Word("Σ r"), method.with_penalty(Word(method.cover), is_worked=False)
        total, cover = Num(loss.residual_sum), Num(loss.hessian_sum)
        # These two are not in the score's units, so they have digits of their own.
        now, bent = (exact(rounded(v, own_decimals(v))) for v in (loss.at(0), loss.hessian_sum))
        curvature, is_whole_step = method.with_penalty(bent), method.rules.leaves.share == 1
        bottom = statement(Word(f"with no curvature, {self.unknown}"), exact(0))
        if not self.tree_info.is_flat(self.leaf):
            bottom = equation(
                Word(f"its slope is 0 at {self.unknown}" if is_whole_step else "output"),
                method.leaf_rule(),
                worked=method.leaf(total, cover),
                result=self.output,
                digits=digits,
            )
        return [
            statement(Word("loss(0)"), now),
            statement(
                Word(f"parabola({self.unknown})"),
                Word("loss(0)") - slope * x + half * bend * x_squared,
                now - total * x + half * curvature * x_squared,
                digits=self._digits,
            ),
            bottom,
            equation(
                Word("step"),
                Word("rate") * Word("output"),
                worked=exact(self.rate) * Num(self.output),
                result=self.rate * self.output,
                digits=self._digits,
            ),
        ]

    def _figure(self, step: int) -> Figure:
        loss, output, is_newton = self.loss, self.output, self.narration.is_newton
        taken, best = self.rate * output, [] if loss.minimum is None else [loss.minimum]
        mean = (
            loss.mean_residual
            if is_newton
            else float(self.tree_info.before.errors[self.rows, 0].mean())
        )
        least = 2 * self.topic.score_scale
        aim = self._newton_step if is_newton else output
        xs = span(0, aim, output, taken, mean, *best, least=least)
        heights, has_parabola = loss.along(xs), bool(step) and is_newton
        marks = [CurveMark("true minimum", x, "star", "★", "ink") for x in best]
        if step >= 2:
            marks.append(
                CurveMark("mean residual" if is_newton else "mean error", mean, "x", "✖", "muted")
            )
            marks.append(
                CurveMark(
                    "Newton step"
                    if is_newton and not self.tree_info.is_flat(self.leaf)
                    else "output",
                    aim,
                    "diamond",
                    "◆",
                    "lit-edge",
                )
            )
            if not np.isclose(aim, output, 1e-9, 0):
                marks.append(CurveMark("output", output, "circle", "●", "lit-edge"))
        if step >= 3:
            marks.append(CurveMark("after the rate", taken, "triangle-up", "▲", "follow"))
        # The Newton step is marked on the parabola that gives it; the others on the true curve.
        at_output = float(loss.parabola(np.array([aim]))[0]) if is_newton else loss.at(output)
        data = [
            curve(xs, heights),
            curve(
                xs,
                loss.parabola(xs) if has_parabola else heights,
                LIT_EDGE if has_parabola else INK,
                "dash",
                "Parabola" if has_parabola else "",
            ),
            marks_on(marks, [at_output if m.symbol == "diamond" else loss.at(m.x) for m in marks]),
        ]
        x = axis(f"{self.unknown}, added to every row of the leaf", xs[0], xs[-1], zeroline=True)
        y = axis(
            f"Total {self.narration.loss}", *padded(min(heights.min(), at_output), heights.max())
        )
        legend = [Key("┅", "parabola", "lit-edge")] if has_parabola else []
        legend += [
            Key(mark.glyph, f"{mark.label} {self._show(mark.x)}", mark.css) for mark in marks
        ]
        alt = " ".join(f"The {mark.label} is at {self._show(mark.x)}." for mark in marks)
        return Figure(
            f"Leaf {leaf_name(self.leaf)}",
            alt or "The loss falls without end.",
            data,
            frame(x, y),
            legend,
        )
