"""The steps of a round that are alike for every loss: residuals, leaf outputs, and the update."""

from dataclasses import replace
from functools import partial

import numpy as np

from gbviz.engine.links import IDENTITY
from gbviz.engine.tree import leaf_name
from gbviz.formatting import capital, number
from gbviz.lesson.narration.base import Narration
from gbviz.lesson.overshoots import model_overshoot
from gbviz.lesson.reasons import own_notes
from gbviz.lesson.scene import Note
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.table import numbers
from gbviz.render.formula import Num, Term, Word, equation, exact
from gbviz.render.markup import Html
from gbviz.render.tables import Working


def residuals_step(narration: Narration, moment: Moment) -> Step:
    (predicted, residual), drawn = narration.residual_columns(moment), moment.drawn
    worst = int(np.abs(moment.before.errors[:, moment.output]).argmax())
    text = (
        f"{moment.title} learns from {drawn.sum():,} of the {len(drawn):,} rows, drawn at "
        "random. The others still get its output."
    )
    return Step(
        heading=f"{moment.title} begins with the {narration.residual}s",
        question=f"What is each row's {narration.residual}?",
        sentence=narration.residual_sentence(moment),
        row_formula=partial(narration.residual_formula, moment),
        example=0 if moment.round == 1 and narration.is_newton else worst,
        columns=[*narration.observed_columns(moment), predicted, residual._replace(is_new=True)],
        focus=None if drawn.all() else drawn,
        trees=[Growth(moment.unpruned, splits=0)],
        question_trees=[Growth(moment.unpruned, splits=0)],
        charted=moment.round - 1,
        output=moment.output,
        notes=[] if drawn.all() else [Note("A subsample", text)],
        term=narration.residual,
        link=moment.why("Why is this a gradient?", "gradient/slope/0"),
    )


def leaf_step(narration: Narration, moment: Moment, leaf: int) -> Step:
    path, name = moment.leaves[leaf], leaf_name(leaf)
    rows = moment.rows_in(path)
    how = f"{narration.leaf_sentence()} {narration.method.leaf_remark()}".strip()
    return Step(
        heading=f"Leaf {name} outputs {moment.story.show(moment.tree.outputs[leaf])}",
        question=f"Leaf {name} holds {moment.rows(rows)}. What does it output?",
        sentence=f"It holds {moment.rows(rows)}. {how}",
        formula=narration.leaf_formula(moment, leaf, rows),
        columns=[*narration.leaf_columns(moment), Working("Leaf", moment.leaf_of)],
        focus=rows,
        trees=[Growth(moment, outputs=leaf + 1, lit=path)],
        question_trees=[Growth(moment, outputs=leaf, lit=path)],
        charted=moment.round - 1,
        output=moment.output,
        notes=[*narration.leaf_notes(moment, leaf, rows), *own_notes(moment, path)],
        term="leaf output",
        link=moment.why("Why this formula?", "leaf/derive/0", path),
    )


def update_step(narration: Narration, moment: Moment) -> Step:
    story, digits, score = moment.story, moment.story.digits, narration.score
    rate = number(moment.run.settings.learning_rate, None)

    def formula(i: int) -> Html:
        old, output, new = moment.old_scores[i], moment.row_outputs[i], moment.new_scores[i]
        return update_formula(story, Word(score, f"row {story.row(i)}"), old, output, new)

    step = Step(
        heading=f"Add {rate} × tree {moment.round} to the {narration.score_name(moment.output)}",
        question=f"With a learning rate of {rate}, what does each row's {score} become?",
        sentence=(
            "Each row takes the output of its own leaf, scaled by the learning rate. "
            f"{capital(_movers(moment))}."
        ),
        row_formula=formula,
        columns=[
            numbers(f"Old {score}", moment.old_scores, digits),
            numbers("Leaf output", moment.row_outputs, digits),
            numbers(f"New {score}", moment.new_scores, digits, is_new=True),
        ],
        trees=[Growth(moment)],
        question_trees=[Growth(moment)],
        charted=moment.round - 1,
        output=moment.output,
        term="learning rate",
        link=moment.why("Why a learning rate?", "rate/paths/0"),
    )
    if moment.run.loss.link is not IDENTITY:
        return step
    # The new scores are the new predictions. The charts show them, so the question comes before.
    notes = model_overshoot(story, moment.round - 1, moment.round, narration.loss)
    return replace(
        step, charted=moment.round, notes=notes + _got_worse(moment), question_trees=None
    )


def update_formula(story: Story, name: Term, old: float, output: float, new: float) -> Html:
    return equation(
        name,
        Word("old") + Word("rate") * Word("output"),
        worked=Num(old) + exact(story.run.settings.learning_rate) * Num(output),
        result=new,
        digits=story.digits,
    )


def _movers(moment: Moment) -> str:
    up, down = moment.new_scores > moment.old_scores, moment.new_scores < moment.old_scores
    moves = [
        f"{moment.story.rows(rows)} {'goes' if rows.sum() == 1 else 'go'} {way}"
        for rows, way in ((up, "up"), (down, "down"))
        if rows.any()
    ]
    return "; ".join(moves) or "no row moves"


def _got_worse(moment: Moment) -> list[Note]:
    story = moment.story
    old, new = (np.abs(each.errors[:, 0]) for each in (moment.before, moment.after))
    worse, i = new - old >= 10.0**-story.digits, int((new - old).argmax())
    text = (
        f"Row {story.row(i)} was off by {story.show(old[i])}, and now by {story.show(new[i])}: "
        f"leaf {moment.leaf_of(i)} moves all its rows by the same amount."
    )
    return [Note(f"{capital(story.rows(worse))} got worse", text)] if worse.any() else []
