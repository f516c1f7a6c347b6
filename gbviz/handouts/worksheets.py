"""Worksheets to print, one variant a page, and their worked key as a separate document."""

from typing import NamedTuple

import numpy as np

from gbviz.engine.tree import ROOT
from gbviz.errors import InputError
from gbviz.formatting import capital, count, number
from gbviz.handouts.variants import Variants, seeds
from gbviz.lesson.practice.deck import problem_table, working
from gbviz.lesson.practice.sets import ProblemSet
from gbviz.lesson.shared.step import Growth
from gbviz.lesson.shared.table import numbers
from gbviz.lesson.shared.tree_picture import tree_html
from gbviz.limits import MAX_WORKSHEET_DECIMALS, WORKSHEET_DECIMALS
from gbviz.render.documents import paper, printout, solved_item, task_item, with_stress
from gbviz.render.markup import Html
from gbviz.render.tables import Working
from gbviz.web import files
from gbviz.workspace.workspace import Workspace


class Worksheets(NamedTuple):
    sheets: str
    key: str


def worksheets(
    workspace: Workspace,
    is_own_table: bool,
    variants: int,
    seed: int = 0,
    decimals: int = WORKSHEET_DECIMALS,
    rate: float | None = None,
    all_columns: bool = False,
) -> Worksheets:
    """Each variant is one whole round, with a tree of one split. Without `rate`, fresh tables vary it."""
    if not 1 <= decimals <= MAX_WORKSHEET_DECIMALS:
        raise InputError(f"A worksheet rounds to between 1 and {MAX_WORKSHEET_DECIMALS} decimals.")
    maker = Variants(workspace, is_own_table, decimals, rate, all_columns=all_columns)
    sets = {name: maker.make(each) for name, each in seeds(seed, variants).items()}
    styles, script = files.stylesheet("print.css"), files.modules()["print.js"]
    sheets = [_sheet(name, each, maker.other_columns(each)) for name, each in sets.items()]
    keys = [_key(name, each) for name, each in sets.items()]
    return Worksheets(
        printout("Worksheets", styles, script, sheets), printout("Key", styles, script, keys)
    )


def _rules(each: ProblemSet) -> Html:
    run_info, narration = each.deck.run_info, each.deck.narration
    conventions = each.deck.narration.all_conventions(each.deck.run_info.last_tree)
    rules = [rule for of_skill in conventions.values() for rule in of_skill]
    if not each.is_plain:
        rules.append("If questions tie for the best gain, take the one that is listed first.")
    return with_stress(
        "Predict {target} with {loss}, trees of two leaves and a learning rate of {rate}. "
        "{conventions} The blank columns are for {tree}. Fill in the table as you go. Round each "
        "answer and entry to {decimals}, halves away from zero, and carry the rounded value "
        "forward. Round nothing else.",
        {
            "target": run_info.target,
            "rate": number(run_info.run.settings.learning_rate, None),
            "decimals": count(run_info.digits, "decimal"),
        },
        loss=narration.loss,
        conventions=" ".join(dict.fromkeys(rules)),
        tree=run_info.last_tree.name,
    )


def _columns(each: ProblemSet) -> list[Working]:
    deck = each.deck
    tree_info, digits = deck.run_info.last_tree, deck.run_info.digits
    return [
        *deck.narration.leaf_columns(tree_info),
        numbers("Leaf output", tree_info.row_outputs, digits),
        numbers(capital(f"new {deck.narration.score}"), tree_info.new_scores, digits),
    ]


def _sheet(name: str, each: ProblemSet, others: list[Working]) -> Html:
    items = [task_item(p.task, [f"{option.text}?" for option in p.options]) for p in each.problems]
    blanks = [column._replace(cell=lambda _: "") for column in _columns(each)]
    table = problem_table(each.deck, [*others, *blanks])
    return paper(
        f"Gradient boosting by hand · {name}", "Name: " + "_" * 22, _rules(each), table, items
    )


def _key(name: str, each: ProblemSet) -> Html:
    deck, tree_info = each.deck, each.deck.run_info.last_tree
    items = [
        solved_item(p.task, tree_info.asks(ROOT) if p.options else "", working(deck, p)[1])
        for p in each.problems
    ]
    tree = tree_html(Growth(tree_info), np.arange(tree_info.run.data.n_rows))
    return paper(
        f"Key · {name}", "", _rules(each), problem_table(deck, _columns(each)), items, tree
    )
