"""The steps in which a tree grows, split by split."""

from collections.abc import Callable

import numpy as np

from gbviz.engine.arrays import Floats, Mask
from gbviz.engine.tree import ROOT, YES, Stop
from gbviz.formatting import count, listing
from gbviz.lesson.formula import MOST_TERMS, Num, Term, Word, equation, exact, squared, total
from gbviz.lesson.glossary import TERMS, term
from gbviz.lesson.scene import Action, Html, Note
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment, capital
from gbviz.lesson.table import Working, numbers

_GAIN = term("gain")._replace(text=f"{TERMS['gain']} S is their sum on a side, and n their number.")


def split_step(moment: Moment, index: int) -> Step:
    if not moment.splits:
        return _no_split(moment)
    story, path = moment.story, moment.splits[index]
    split, here = moment.tree.shape.splits[path], moment.rows_in(path)
    yes = moment.rows_in(path + YES)
    among = "the rows" if here.all() else moment.rows(here)
    why = (
        "You chose this question."
        if split.chosen
        else f"No other question groups the residuals of {among} better."
    )
    sides = f"It is yes for {story.rows(yes)}, and no for {story.rows(here & ~yes)}."
    is_last = index == len(moment.splits) - 1
    return Step(
        heading=f"Split {index + 1}: {moment.asks(path)}?",
        question=f"Which question best separates the residuals of {among}?",
        sentence=f"{why} {sides} {_why_done(moment) if is_last else ''}".strip(),
        formula=gain_formula(moment, here, yes, split.gain),
        columns=[
            numbers("Residual r", moment.residuals, story.digits),
            Working("Answer", lambda i: ("yes" if yes[i] else "no") if here[i] else "", True),
        ],
        focus=None if here.all() else here,
        trees=[Growth(moment, splits=index + 1, lit=path)],
        charted=moment.round - 1,
        output=moment.output,
        notes=_split_notes(moment, path) or [_GAIN],
        link=moment.why("Why this split?", "split/all/0", path),
        term="gain",
    )


def gain_formula(moment: Moment, here: Mask, yes: Mask, gain: float) -> Html:
    def part(rows: Mask) -> Term:
        return squared(Num(_without_noise(moment.residuals[rows]))) / exact(int(rows.sum()))

    def rule(side: str) -> Term:
        return Word("S", side, "2") / Word("n", side)

    return equation(
        Word("gain"),
        rule("yes") + rule("no") - rule(""),
        worked=part(yes) + part(here & ~yes) - part(here),
        result=gain,
        digits=max(3, moment.story.digits),
    )


def residual_sum(moment: Moment, rows: Mask) -> Term:
    return written_sum(moment, rows, moment.residuals, Num) or Num(
        _without_noise(moment.residuals[rows])
    )


def written_sum(
    moment: Moment, rows: Mask, values: Floats, write: Callable[[float, int | None], Term]
) -> Term | None:
    """A term for each row if they are few, else for each distinct value, else None."""
    indexes = np.flatnonzero(rows)
    if len(indexes) <= MOST_TERMS:
        return total([write(values[i], moment.story.row(i)) for i in indexes.tolist()])
    distinct, repeats = np.unique(values[rows], return_counts=True)
    if len(distinct) > 3:
        return None
    return total(
        [exact(n) * write(value, None) for value, n in zip(distinct, repeats, strict=True)]
    )


def _without_noise(residuals: Floats) -> float:
    """A sum that cancels is 0, not 2×10⁻¹⁶."""
    amount = float(residuals.sum())
    return amount if abs(amount) > 1e-12 * np.abs(residuals).sum() else 0.0


def _no_split(moment: Moment) -> Step:
    story, stop = moment.story, moment.tree.shape.leaves[ROOT]
    return Step(
        heading=f"{moment.title} stays a single leaf",
        question="Is there a question that separates these residuals?",
        sentence=f"{why_a_leaf(moment, stop)} So every row gets the same output.",
        formula=equation(
            Word("Σ r"),
            worked=residual_sum(moment, moment.drawn),
            result=_without_noise(moment.residuals[moment.drawn]),
            digits=story.digits,
        ),
        columns=[numbers("Residual r", moment.residuals, story.digits)],
        focus=None if moment.drawn.all() else moment.drawn,
        trees=[Growth(moment, splits=0, lit=ROOT)],
        charted=moment.round - 1,
        output=moment.output,
        notes=own_notes(moment, ROOT),
        link=moment.why("Why?", "split/all/0"),
        term="gain",
    )


def why_a_leaf(moment: Moment, stop: Stop) -> str:
    settings, here = moment.run.settings, "here" if moment.drawn.all() else "drawn here"
    if stop is Stop.NO_QUESTION and settings.min_leaf_rows > 1:
        return f"No question leaves {settings.min_leaf_rows:,} rows on each side."
    return {
        Stop.PURE: f"The residuals {here} are all alike, so there is nothing to separate.",
        Stop.NO_QUESTION: f"The rows {here} agree in every feature, so no question can part them.",
        Stop.MAX_DEPTH: f"The tree may be only {count(settings.max_depth or 0, 'question')} deep.",
        Stop.MAX_LEAVES: f"The tree already has its limit of {settings.max_leaves} leaves.",
        Stop.CHOSEN: "You chose not to split here.",
    }[stop]


def own_notes(moment: Moment, path: str) -> list[Note]:
    """Says so where a node is as the learner chose, with the way back."""
    shape = moment.tree.shape
    if path in shape.splits and shape.splits[path].chosen:
        text = "You chose this question, and everything after it follows from that."
    elif shape.leaves.get(path) is Stop.CHOSEN:
        text = "You chose to make this node a leaf."
    else:
        return []
    return [Note("✎ Your choice", text, Action("Undo it", "unchoose", str(moment.node(path))))]


def _why_done(moment: Moment) -> str:
    leaves, stops = len(moment.leaves), set(moment.tree.shape.leaves.values())
    if leaves >= (limit := moment.run.settings.max_leaves):
        return (
            f"That makes {leaves} leaves, {'the limit' if leaves == limit else 'by your choice'}."
        )
    if stops == {Stop.PURE}:
        return "Within each leaf the residuals are now alike, so the tree is done."
    reasons = {
        Stop.PURE: "holds like residuals",
        Stop.NO_QUESTION: "has no question left",
        Stop.MAX_DEPTH: "is as deep as allowed",
        Stop.CHOSEN: "was stopped by you",
    }
    return (
        f"The tree is done: each leaf {' or '.join(v for k, v in reasons.items() if k in stops)}."
    )


def _split_notes(moment: Moment, path: str) -> list[Note]:
    story, split = moment.story, moment.tree.shape.splits[path]
    notes = own_notes(moment, path)
    if split.gain == 0 and not split.chosen:
        text = (
            "No question helps by itself. It is asked anyway, as a second one below it could help."
        )
        if len(moment.leaves) == 2:
            text = "No question helps by itself. With more leaves, a second one below it could."
        notes.append(Note("No gain", text))
    if split.rivals:
        candidates, _, winners = moment.run.search(moment.round, moment.output, path)
        rivals = [f"“{story.asks(candidates.question(int(i)))}”" for i in winners[1:3]]
        if len(winners) > 3:
            rivals.append(f"{len(winners) - 3:,} more")
        if rivals == [f"“{story.asks(split.question)}”"]:
            rivals = ["sending the blanks the other way"]
        text = (
            f"{capital(listing(rivals))} would gain just as much. "
            "We take the first column, then its first question."
        )
        notes.append(Note("A tie", text))
    elif split.tied_leaf:
        text = "Another leaf could gain just as much. We take the shallowest, then the leftmost."
        notes.append(Note("A tie", text))
    if moment.sees_blanks(path):
        side = "yes" if split.question.blank_is_yes else "no"
        reason = "" if split.chosen else ": both sides were tried, and the other gains no more"
        notes.append(Note("Blanks", f"Rows with no value here go to the {side} side{reason}."))
    return notes[:2]
