"""The finished model: one sum, and the reason it has no more terms."""

from collections.abc import Sequence

import numpy as np

from gbviz.formatting import count, number, rounded
from gbviz.lesson.formula import Num, Term, Word, equation, exact, statement, total
from gbviz.lesson.scene import Html, Note
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment, Story, capital
from gbviz.lesson.table import numbers
from gbviz.lesson.voices.base import Voice

_MOST_TREES = 4  # in a sum written out in full
_ROUNDED = Note("Rounded as it goes", "The total is rounded after each tree, so each step is too.")


def model_step(voice: Voice) -> Step:
    story, run = voice.story, voice.story.run
    n, digits, final = run.n_rounds, story.digits, run.rounds[-1].scores[:, 0]
    trees = [finished.trees[0] for finished in run.rounds[1:]]
    outputs = np.zeros(run.data.n_rows)
    for tree in trees:
        outputs += tree.outputs[tree.leaf_of_row]

    def formula(i: int) -> Html:
        own = [t.outputs[t.leaf_of_row[i]] for t in trees] if n <= _MOST_TREES else [outputs[i]]
        scores = [r.scores[i, 0] for r in run.rounds[1:]] if n <= _MOST_TREES else [final[i]]
        return sum_formula(story, Word(voice.score, f"row {story.row(i)}"), own, scores, 0)

    columns = [
        numbers(f"Tree {m} output", tree.outputs[tree.leaf_of_row], digits)
        for m, tree in enumerate(trees[:3], 1)
    ]
    if n > 3:
        columns = [numbers(f"Sum of {n} outputs", outputs, digits)]
    columns.append(numbers(capital(voice.score), final, digits, is_new=True))
    rate = number(run.settings.learning_rate, None)
    return Step(
        heading=f"The whole model: the first leaf plus {count(n, 'tree')}",
        question="How do the first leaf and the trees combine?",
        sentence=(
            f"Nothing else is kept. To get a row's {voice.score}, start at "
            f"{story.show(run.start[0])} and add {rate} × the output of its leaf in each tree."
        ),
        row_formula=formula,
        columns=columns,
        trees=_last_trees(story),
        start_leaf=f"{voice.score} {story.show(run.start[0])}",
        charted=n,
        notes=[] if run.settings.decimals is None else [_ROUNDED],
        term="learning rate",
    )


def stop_step(voice: Voice) -> Step:
    story, run = voice.story, voice.story.run
    n, settings = run.n_rounds, run.settings
    residuals = {m: run.after(m).residuals for m in sorted({0, (n + 1) // 2, n})}
    largest = float(np.abs(residuals[n]).max())
    first, last = (run.loss.values(run.data.y, run.rounds[m].scores).mean() for m in (0, n))
    if n < settings.n_trees:
        heading = f"Training stopped early, after {count(n, 'tree')}"
        size = number(settings.stop_below, None)
        reason = f"Every residual is now smaller than {size}, the size at which you asked to stop."
    else:
        heading = f"Training stopped at {count(n, 'tree')}, the number set"
        reason = "The other way to stop is when every residual is tiny (see More settings)."
    return Step(
        heading=heading,
        question="When should training stop?",
        sentence=f"The mean {voice.loss} went from {number(first)} to {number(last)}. {reason}",
        formula=statement(Word("largest |r|"), Num(largest), digits=story.digits),
        columns=[
            numbers(
                f"Residual after tree {m}" if m else "Residual at the start",
                r[:, 0],
                story.digits,
                m == n,
            )
            for m, r in residuals.items()
        ],
        trees=_last_trees(story),
        start_leaf=f"{voice.score} {story.show(run.start[0])}",
        charted=n,
        notes=voice.loss_notes(0, n),
        term=voice.loss,
    )


def sum_formula(
    story: Story, name: Term, outputs: Sequence[float], scores: Sequence[float], output: int
) -> Html:
    """The first leaf plus rate × each output. `scores` is the total after each."""
    result = scores[-1] if scores else story.run.start[output]
    start, rate = story.run.start[output], exact(story.run.settings.learning_rate)
    worked = total([Num(start), *(rate * Num(each) for each in outputs)])
    if (
        story.run.settings.decimals is not None
        and rounded(worked.value(story.digits), story.digits) != result
    ):
        # Rounding after each tree has drifted from that sum. The rounded steps still add up.
        worked = total([Num(start), *map(Num, np.diff([start, *scores]))])
    return equation(name, worked=worked, result=result, digits=story.digits)


def _last_trees(story: Story) -> list[Growth]:
    """The last two side by side if they fit, else the last."""
    n = story.run.n_rounds
    moments = [Moment(story, number) for number in range(max(1, n - 1), n + 1)]
    fit = all(len(m.leaves) <= 3 for m in moments)
    return [Growth(moment) for moment in (moments if fit else moments[-1:])]
