"""Worksheets to print, one variant a page, and their worked key as a separate document."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import numpy as np

from gbviz.engine.tree import ROOT
from gbviz.errors import InputError
from gbviz.formatting import capital, count, number
from gbviz.lesson.practice.deck import problem_table, working
from gbviz.lesson.practice.problem import Problem
from gbviz.lesson.practice.sets import ProblemSet, problem_set, setter_for, table_maker
from gbviz.lesson.step import Growth
from gbviz.lesson.table import Working, numbers
from gbviz.lesson.tree_picture import tree_html
from gbviz.limits import MAX_VARIANTS
from gbviz.player import files
from gbviz.workspace.workspace import Workspace


class Worksheets(NamedTuple):
    sheets: str
    key: str


def worksheets(
    workspace: Workspace,
    is_own_table: bool,
    variants: int,
    seed: int = 0,
    decimals: int = 2,
    rate: float | None = None,
) -> Worksheets:
    """Each variant is one whole round, with a tree of one split. Without `rate`, fresh tables vary it."""
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"The number of variants must be from 1 to {MAX_VARIANTS}.")
    if not 1 <= decimals <= 4:
        raise InputError("A worksheet rounds to between 1 and 4 decimals.")
    skills, stumps = (
        list(setter_for(workspace).skills),
        workspace.with_settings(max_leaves=2, max_depth=1),
    )
    whole = table_maker(stumps, is_own_table)
    # On a table that is small already, later variants each leave a row out, so that they differ.
    part = table_maker(stumps, is_own_table, max(4, workspace.sheet.n_rows - 1))

    def variant(n: int) -> ProblemSet:
        def make(random: np.random.Generator) -> Iterator[Workspace]:
            for table in (part if n > 1 else whole)(random):
                yield table if rate is None else table.with_settings(learning_rate=rate)

        return problem_set(skills, seed * MAX_VARIANTS + n, make, decimals)

    sets = {f"{seed}-{n}": variant(n) for n in range(1, variants + 1)}
    return Worksheets(
        _document("Worksheets", [_sheet(name, each) for name, each in sets.items()]),
        _document("Key", [_key(name, each) for name, each in sets.items()]),
    )


def _document(title: str, pages: list[str]) -> str:
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title} · gbviz</title>'
        f'<style>{files.stylesheet("print.css")}</style><body class="gb">'
        f"{''.join(pages)}</body></html>"
    )


def _page(title: str, corner: str, each: ProblemSet, columns: list[Working], body: str) -> str:
    run, voice = each.deck.story.run, each.deck.voice
    moment = each.deck.story.moments()[-1]
    rules = [
        *voice.conventions(moment).values(),
        *([f"In a tie: {voice.method.tie_rule}"] if each.flaws[0] else []),
    ]
    conventions = " ".join(dict.fromkeys(re.split(r"(?<=\.) ", " ".join(filter(None, rules)))))
    rule = (
        f"Predict <b>{escape(run.data.target)}</b> with {voice.loss}, trees of two leaves and "
        "a learning rate of "
        f"<b>{number(run.settings.learning_rate, None)}</b>. {escape(conventions)} "
        f"The blank columns are for {escape(moment.name)}. Fill in the "
        "table as you go. Round each "
        f"answer and entry to <b>{count(each.deck.story.digits, 'decimal')}</b>, halves away "
        "from zero, and carry the rounded value forward. Round nothing else."
    )
    return (
        f'<article class="gb stage paper"><header><h2>{title}</h2><p>{corner}</p></header><p>{rule}</p>'
        f"{problem_table(each.deck, columns)}{body}</article>"
    )


def _columns(each: ProblemSet) -> list[Working]:
    deck = each.deck
    moment, digits = deck.story.moments()[-1], deck.story.digits
    return [
        *deck.voice.leaf_columns(moment),
        numbers("Leaf output", moment.row_outputs, digits),
        numbers(capital(f"new {deck.voice.score}"), moment.new_scores, digits),
    ]


def _sheet(name: str, each: ProblemSet) -> str:
    def item(problem: Problem) -> str:
        boxes = "".join(f"<span>☐ {escape(option.text)}?</span>" for option in problem.options)
        return f'<li><p>{escape(problem.task)}</p><div class="room">{boxes}</div></li>'

    blank = [column._replace(cell=lambda _: "") for column in _columns(each)]
    body = f"<ol>{''.join(map(item, each.problems))}</ol>"
    return _page(f"Gradient boosting by hand · {name}", "Name: " + "_" * 22, each, blank, body)


def _key(name: str, each: ProblemSet) -> str:
    def item(problem: Problem) -> str:
        moment = each.deck.story.moments()[-1]
        best = moment.asks(ROOT) if problem.options else ""
        formula = working(each.deck, problem)[1]
        task = f"<p>{escape(problem.task)} <b>{escape(best)}</b></p>"
        return f'<li>{task}<div class="formula">{formula}</div></li>'

    story = each.deck.story
    tree = tree_html(Growth(story.moments()[-1]), np.arange(story.run.data.n_rows))
    return _page(
        f"Key · {name}",
        "",
        each,
        _columns(each),
        f"<ol>{''.join(map(item, each.problems))}</ol>{tree}",
    )
