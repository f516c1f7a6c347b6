"""The steps in which a tree grows, split by split."""

from gbviz.engine.tree import ROOT, YES
from gbviz.formatting import capital, listing
from gbviz.lesson.narration.base import Narration
from gbviz.lesson.reasons import own_notes, why_a_leaf, why_done
from gbviz.lesson.scene import Note
from gbviz.lesson.staircase import has_staircase
from gbviz.lesson.step import Growth, Step
from gbviz.lesson.story import Moment
from gbviz.lesson.sums import residual_sum
from gbviz.lesson.table import numbers
from gbviz.measures.contest import Contest
from gbviz.measures.totals import clean_sum
from gbviz.render.formula import Word, equation
from gbviz.render.tables import Working


def split_step(narration: Narration, moment: Moment, index: int) -> Step:
    if not moment.splits:
        return _no_split(moment)
    story, path = moment.story, moment.splits[index]
    split, here = moment.tree.shape.splits[path], moment.rows_in(path)
    yes = moment.rows_in(path + YES)
    among = "all the rows" if here.all() else moment.rows(here)
    why = "You chose this question." if split.chosen else narration.method.split_reason(among)
    sides = f"It is yes for {story.rows(yes)}, and no for {story.rows(here & ~yes)}."
    is_first, is_last = moment.index == index == 0, index == len(moment.splits) - 1
    aim = "A tree puts rows with similar residuals together." if is_first else ""
    return Step(
        heading=f"Split {index + 1}: {moment.asks(path)}?",
        question=f"Which question best separates the residuals of {among}?",
        sentence=f"{aim} {why} {sides} {why_done(moment) if is_last else ''}".strip(),
        formula=narration.method.gain_formula(moment, here, yes, split.gain),
        fold=Note(
            "Why this split?",
            narration.method.gain_explanation(moment, here, yes),
            moment.why("Compare all the questions", "split/all/0", path),
        ),
        features=[split.question.column, *range(len(moment.run.data.features))],
        columns=[
            numbers(f"{capital(narration.residual)} r", moment.residuals, story.digits),
            Working(
                f"{story.asks(split.question, 16)}?",
                lambda i: ("yes" if yes[i] else "no") if here[i] else "",
                True,
            ),
        ],
        has_target=False,
        focus=None if here.all() else here,
        tree=Growth(moment, splits=index + 1, lit=path),
        is_masked=True,
        masked_tree=Growth(moment, splits=index, lit=path),
        charted=moment.round - 1 if has_staircase(moment.run.data) else None,
        chart="residuals",
        output=moment.output,
        notes=[
            *_split_notes(narration, moment, path),
            *narration.method.split_notes(moment, here, yes),
        ][:2],
        term="decision tree" if is_first else "split",
    )


def _no_split(moment: Moment) -> Step:
    story, stop = moment.story, moment.tree.shape.leaves[ROOT]
    return Step(
        heading=f"{moment.title} stays a single leaf",
        question="Is there a question that separates these residuals?",
        sentence=f"{why_a_leaf(moment, stop)} So every row gets the same output.",
        formula=equation(
            Word("Σ r"),
            worked=residual_sum(moment, moment.drawn),
            result=clean_sum(moment.residuals[moment.drawn]),
            digits=story.digits,
        ),
        columns=[numbers("Residual r", moment.residuals, story.digits)],
        focus=None if moment.drawn.all() else moment.drawn,
        tree=Growth(moment, splits=0, lit=ROOT),
        output=moment.output,
        notes=own_notes(moment, ROOT),
        link=moment.why("Why?", "split/all/0"),
        term="decision tree",
    )


def _split_notes(narration: Narration, moment: Moment, path: str) -> list[Note]:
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
        contest = Contest.at(moment.run, *moment.node(path))
        others = [i for i in contest.winners[:3] if not contest.is_question(i, split.question)][:2]
        rivals = [f"“{story.asks(contest.question(i))}”" for i in others]
        if split.rivals > 2:
            rivals.append(f"{split.rivals - 2:,} more")
        if rivals == [f"“{story.asks(split.question)}”"]:
            rivals = ["sending the blanks the other way"]
        text = f"{capital(listing(rivals))} would do just as well. {narration.method.tie_rule}"
        notes.append(Note("A tie", text))
    elif split.tied_leaf:
        text = (
            "Another leaf could be split just as well. We take the shallowest, then the leftmost."
        )
        notes.append(Note("A tie", text))
    if moment.sees_blanks(path):
        side = "yes" if split.question.blank_is_yes else "no"
        reason = "" if split.chosen else ": both sides were tried, and the other gains no more"
        notes.append(Note("Blanks", f"Rows with no value here go to the {side} side{reason}."))
    return notes
