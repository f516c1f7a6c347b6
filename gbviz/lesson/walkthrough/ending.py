"""The finished model: one sum, and the reason it has no more terms."""

from collections.abc import Sequence

import numpy as np

from gbviz.formatting import capital, count, number, rounded
from gbviz.lesson.narration.base import Narration
from gbviz.lesson.overshoots import model_overshoot
from gbviz.lesson.scene import Note
from gbviz.lesson.step import Step
from gbviz.lesson.story import Story
from gbviz.lesson.table import by_class, numbers
from gbviz.measures.quality import training_loss
from gbviz.render.formula import Num, Term, Word, equation, exact, statement, total
from gbviz.render.markup import Html
from gbviz.render.tables import Working

_MOST_TREES = 4  # in a sum written out in full
_ROUNDED = Note("Rounded as it goes", "The total is rounded after each tree, and that can add up.")


def model_step(narration: Narration) -> Step:
    story, run = narration.story, narration.story.run
    n, rate = run.n_rounds, number(run.settings.learning_rate, None)

    k = 0  # with many classes, the first one's sum stands for all

    def formula(i: int) -> Html:
        outputs, score = [run.output_sums[i, k]], run.rounds[-1].scores[i, k]
        if n <= _MOST_TREES:
            outputs = [r.trees[k].outputs[r.trees[k].leaf_of_row[i]] for r in run.rounds[1:]]
        return sum_formula(
            story, Word(narration.score_name(k), f"row {story.row(i)}"), outputs, score, k
        )

    others = " Every class has such a sum." if story.has_tree_per_class else ""
    return Step(
        heading=f"The whole model: the first leaf plus {count(n * len(run.start), 'tree')}",
        question="How do the first leaf and the trees combine?",
        sentence=(
            f"Nothing else is kept. To get a row's {narration.score_name(k)}, take the first leaf and add "
            f"{rate} × the output of the row's leaf in each tree.{others}"
        ),
        row_formula=formula,
        columns=_score_columns(narration),
        tree="model",
        output=k,
        notes=[] if run.settings.decimals is None else [_ROUNDED],
        term="learning rate",
    )


def stop_step(narration: Narration) -> Step:
    story, run = narration.story, narration.story.run
    n, settings = run.n_rounds, run.settings
    errors = {m: run.after(m).errors for m in sorted({0, (n + 1) // 2, n})}
    first, last = training_loss(run, 0), training_loss(run, n)
    if n < settings.n_trees:
        heading = f"Training stopped early, after {count(n, story.unit)}"
        size = number(settings.stop_below, None)
        reason = f"Every {narration.error} is now smaller than {size}, the size at which you asked to stop."
    else:
        heading = f"We asked for {count(n, story.unit)}, so training stops here"
        reason = (
            "In practice, some rows are kept back to test on, and it stops when they no longer "
            "improve."
        )

    whose = story.for_class(0)

    def column(m: int) -> Working:
        return Working(
            f"{capital(narration.error)} {story.when(m)}",
            lambda i: story.show(errors[m][i, 0]),
            m == n,
        )

    return Step(
        heading=heading,
        question="When should training stop?",
        sentence=(
            f"Here are the {narration.error}s that are left{whose}. The mean {narration.loss}, which "
            f"scores the whole fit, went from {number(first)} to {number(last)}. {reason}"
        ),
        formula=statement(
            Word(f"largest |{narration.error}|{' of any class' if whose else ''}"),
            Num(np.abs(errors[n]).max()),
            digits=story.digits,
        ),
        columns=[column(m) for m in errors],
        has_target=False,
        charted=n,
        chart="errors",
        notes=model_overshoot(story, 0, n, narration.loss),
        term=narration.loss,
    )


def sum_formula(
    story: Story, name: Term, outputs: Sequence[float], result: float, output: int
) -> Html:
    """The first leaf plus rate × each output."""
    start, rate = story.run.start[output], exact(story.run.settings.learning_rate)
    if not len(outputs):
        return statement(name, Num(start), digits=story.digits)
    worked = total([Num(start), *(rate * Num(each) for each in outputs)])
    if (
        story.run.settings.decimals is not None
        and rounded(worked.value(story.digits), story.digits) != result
    ):
        drift = Num(result - worked.value(story.digits))
        rule = Word("first leaf") + Word("rate") * Word("outputs") + Word("rounding")
        return equation(name, rule, worked=worked + drift, result=result, digits=story.digits)
    return equation(name, worked=worked, result=result, digits=story.digits)


def _score_columns(narration: Narration) -> list[Working]:
    story, run, moments = narration.story, narration.story.run, narration.story.moments()
    scores, digits = run.rounds[-1].scores, story.digits
    if story.has_tree_per_class:
        return by_class(story, "{} score", scores, is_new=True)
    columns = [numbers(f"{m.title} output", m.row_outputs, digits) for m in moments[:3]]
    if len(moments) > 3:
        columns = [numbers(f"Sum of {len(moments)} outputs", run.output_sums[:, 0], digits)]
    return [*columns, numbers(capital(narration.score), scores[:, 0], digits, is_new=True)]
