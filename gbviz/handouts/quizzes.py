"""Homework that a course system marks: variants of each hand calculation, and the concept questions."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from gbviz.engine.task import Task
from gbviz.engine.tree import NO, ROOT, YES
from gbviz.formatting import count, leaf_name, number
from gbviz.handouts.variants import Variants, seeds
from gbviz.lesson.practice.deck import IDEAS, IDEAS_TAB
from gbviz.lesson.practice.problem import Problem
from gbviz.lesson.practice.sets import builder_for
from gbviz.lesson.practice.tolerance import Tolerance, clear_split_options, marking
from gbviz.lesson.shared import table
from gbviz.lesson.shared.concept import Concept
from gbviz.lesson.shared.concepts import CONCEPTS
from gbviz.lesson.shared.step import Growth
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.render import moodle, qti
from gbviz.render.markup import Html
from gbviz.render.quiz import (
    Near,
    Pool,
    Quiz,
    QuizChoice,
    QuizQuestion,
    bullets,
    paragraph,
    plain_table,
)
from gbviz.render.tables import Working
from gbviz.workspace.workspace import Workspace

DECIMALS = 3  # with fewer, a correctly rounded answer can equal a common mistake's

_TRIES = 4


class Format(NamedTuple):
    system: str
    suffix: str
    write: Callable[[Quiz], bytes]
    signature: re.Pattern[bytes]  # near the start of such a file from gbviz, and of no other


FORMATS = {
    "moodle": Format("Moodle", ".xml", moodle.moodle_xml, moodle.SIGNATURE),
    "qti": Format("Canvas", ".zip", qti.qti_package, qti.SIGNATURE),
}


def quiz(
    workspace: Workspace,
    is_own_table: bool,
    variants: int,
    seed: int = 0,
    rate: float | None = None,
    all_columns: bool = False,
) -> Quiz:
    """Each question stands alone, so that the system can draw any variant of each skill."""
    pools = []
    for skill, name in builder_for(workspace).skills.items():
        maker = Variants(workspace, is_own_table, DECIMALS, rate, [skill], all_columns)
        drawn = (_draw(f"{name} {n}", maker, each) for n, each in seeds(seed, variants).items())
        # A table may offer no second question to choose, and Moodle refuses a choice of one.
        if questions := [each for each in drawn if each.right or len(each.choices) > 1]:
            pools.append(Pool(name, questions, are_variants=True))
    ideas = [_idea(concept) for concept in CONCEPTS.values()]
    pools.append(Pool(IDEAS_TAB[IDEAS], ideas, are_variants=False))
    about = re.sub(r"[\W_]+", " ", workspace.title if is_own_table else workspace.task).strip()
    return Quiz(f"Gradient boosting, {about}, set {seed}", pools)


def _draw(name: str, maker: Variants, seed: int) -> QuizQuestion:
    """Draws again if a common mistake would be marked right, or a question has only one choice."""
    tried = []
    for attempt in range(_TRIES):
        drawn = maker.make(seed + attempt * 2**32)
        [problem] = drawn.problems
        made = question(name, drawn.deck, problem, maker.other_columns(drawn))
        if not (flaws := len(problem.slips) - len(made.slips) + (len(made.choices) == 1)):
            return made
        tried.append((flaws, made))
    return min(tried, key=lambda each: each[0])[1]


def question(
    name: str, deck: Walkthrough, problem: Problem, others: Sequence[Working] = ()
) -> QuizQuestion:
    """`others` are columns to show that the problem does not use."""
    asked = _wording(deck, problem, others)
    explanation = " ".join(problem.hints)
    if problem.options:
        options = clear_split_options(deck.run_info.last_tree)
        choices = [QuizChoice(f"{text}?", is_right, remark) for text, is_right, remark in options]
        return QuizQuestion(name, asked, explanation, choices=choices)
    right, slips = marking(problem)
    decimals = count(right.decimals, "decimal")
    rule = (
        f"Work from the numbers shown, and keep at least {decimals} on the way. Round your answer "
        f"to {decimals}, and type only the number."
    )
    return QuizQuestion(
        name,
        asked + paragraph(rule),
        explanation,
        _near(right, f"The answer is {number(problem.answer, right.decimals)}."),
        [_near(given, f"{slip.name}. {slip.advice}") for slip, given in slips],
    )


def _wording(deck: Walkthrough, problem: Problem, others: Sequence[Working]) -> Html:
    data, narration = deck.run_info.run.data, deck.narration
    in_full = partial(number, decimals=None)
    features = [table.feature_column(data, index, in_full) for index in range(len(data.features))]
    target, coding = table.numbers(deck.run_info.target, data.y[:, 0], None), ""
    if data.classes:
        target = narration.target.column()
    if data.task is Task.BINARY:
        coding = f" {deck.run_info.class_names[1]} counts as 1."
    columns = [*others, *features, target, *problem.columns]
    aim = (
        f"Gradient boosting predicts {deck.run_info.target} from this table, with {narration.loss}."
    )
    conventions = narration.givens(deck.run_info.last_tree, problem.skill)
    return (
        paragraph(aim + coding)
        + plain_table(data.row_numbers.tolist(), columns)
        + bullets(map(_tree_in_words, problem.tree))
        + paragraph(problem.task, is_bold=True)
        + paragraph(f"{problem.given} {conventions}".strip())
    )


def _tree_in_words(growth: Growth) -> str:
    """A variant's trees have one split at most."""
    tree_info = growth.tree_info
    ends = [f"leaf {leaf_name(leaf)}" for leaf in range(len(tree_info.leaves))]
    if growth.outputs is None:
        outputs = map(tree_info.run_info.show, tree_info.tree.outputs.tolist())
        ends = [f"{end}, which outputs {value}" for end, value in zip(ends, outputs, strict=True)]
    if not tree_info.splits:
        return f"{tree_info.title} has only {ends[0]}."
    yes, no = (ends[tree_info.leaves.index(side)] for side in (YES, NO))
    return f"{tree_info.title} asks “{tree_info.asks(ROOT)}?” Yes leads to {yes}. No leads to {no}."


def _near(given: Tolerance, feedback: str) -> Near:
    value, tolerance = (Decimal(units).scaleb(-given.decimals) for units in given[:2])
    return Near(value, tolerance, feedback)


def _idea(concept: Concept) -> QuizQuestion:
    choices = [
        QuizChoice(option.text, index == concept.right, option.reply)
        for index, option in enumerate(concept.options)
    ]
    return QuizQuestion(f"Idea: {concept.key}", paragraph(concept.question), choices=choices)
