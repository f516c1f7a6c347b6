"""Endless seeded problems, chosen so that each usual slip gives itself away."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gbviz.engine.measures.node_questions import NodeQuestions
from gbviz.engine.settings import loss_for, method_for
from gbviz.engine.task import Task
from gbviz.engine.tree import ROOT
from gbviz.errors import InputError
from gbviz.lesson.practice.binary import BinaryBuilder
from gbviz.lesson.practice.multiclass import MulticlassBuilder
from gbviz.lesson.practice.problem import Problem
from gbviz.lesson.practice.problem_builder import ProblemBuilder
from gbviz.lesson.practice.regression import AbsoluteBuilder, RegressionBuilder
from gbviz.lesson.practice.tables import fresh_table
from gbviz.lesson.shared.narration import NARRATIONS
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.workspace.view_state import Exercise
from gbviz.workspace.workspace import Workspace

# Gives the tables to try. Unquoted, the name would load NumPy's random module at every start.
TableMaker = Callable[["np.random.Generator"], Iterator[Workspace]]

ROUND = "round"  # every skill in order, on one table

_MOST_ROWS, _MOST_FEATURES = 10, 4
_POOL = 500  # rows of a large table from which the small ones are drawn
_FRESH_TRIES = 60
_OWN_TRIES = 8  # fewer, as the table may have flaws that no draw avoids
_TIE, _DRIFT = 1000, 0.5  # as flaws, where a slip that cannot be told counts 1
_BUILDERS: dict[Task, type[ProblemBuilder]] = {
    Task.BINARY: BinaryBuilder,
    Task.MULTICLASS: MulticlassBuilder,
    Task.REGRESSION: RegressionBuilder,
}


class ProblemSet(NamedTuple):
    deck: Walkthrough  # of the table that the problems are about
    problems: list[Problem]
    table: Workspace

    @property
    def is_plain(self) -> bool:
        """Whether each tree has a split, and no tie."""
        trees = self.deck.run_info.trees()
        own = [each.tree.shape.splits for each in trees if each.output == trees[-1].output]
        return all(splits and not any(s.rivals for s in splits.values()) for splits in own)

    def flaws(self, worth_counting: float) -> float:
        """Above all a tie, and then each slip that would pass for an honest answer."""
        flaws = 0.0 if self.is_plain else _TIE
        for problem in self.problems:
            if flaws >= worth_counting:
                return flaws
            flaws += len(problem.slips) - len(problem.distinct_slips)
        # Rounding drifts far enough to look like a slip only over several trees.
        if not flaws and self.deck.run_info.run.n_rounds > 1:
            return _DRIFT * any(problem.has_slip_like_rounding for problem in self.problems)
        return flaws


def builder_for(workspace: Workspace) -> type[ProblemBuilder]:
    is_newton = NARRATIONS[type(loss_for(workspace.settings, workspace.task))].is_newton
    return _BUILDERS[workspace.task] if is_newton else AbsoluteBuilder


def skills_for(workspace: Workspace) -> dict[str, str]:
    return {ROUND: "Whole round", **builder_for(workspace).skills}


def problem_at(exercise: Exercise, workspace: Workspace) -> tuple[Walkthrough, Problem]:
    skills = list(builder_for(workspace).skills)
    seed, position = exercise.number, 0
    if exercise.skill in skills:
        skills = [exercise.skill]
    else:
        seed, position = divmod(exercise.number, len(skills))
    deck, problems, _ = problem_set(skills, seed, table_maker(workspace, exercise.is_own_table))
    return deck, problems[position]


def problem_set(
    skills: list[str], seed: int, make: TableMaker, paper_decimals: int | None = None
) -> ProblemSet:
    """A whole round is about tree 1. A single skill is about tree 2, where rows differ."""
    random = np.random.default_rng([seed, len(skills), sum(map(ord, skills[0]))])
    fixed = {"n_trees": 1 if len(skills) > 1 else 2, "base_score": None, "gamma": 0, "min_cover": 0}
    best, fewest_flaws = None, math.inf
    for tried in make(random):
        table = tried.with_settings(decimals=paper_decimals, **fixed)
        deck = Walkthrough(
            table.fit(), table.new_row, table.row_noun, shortens_names=paper_decimals is None
        )
        tree_info = deck.run_info.last_tree
        if "split" in skills and not tree_info.splits:
            continue
        builder = builder_for(table)(
            deck, tree_info, int(random.integers(table.sheet.n_rows)) % len(tree_info.residuals)
        )
        found = ProblemSet(deck, [builder.problem(skill) for skill in skills], table)
        if (flaws := found.flaws(fewest_flaws)) < fewest_flaws:
            best, fewest_flaws = found, flaws
        if not fewest_flaws:
            break
    if best is None:
        raise InputError("No question can split this table. Edit it, or use a fresh one.")
    return best


def table_maker(
    workspace: Workspace, is_own_table: bool, most_rows: int = _MOST_ROWS
) -> TableMaker:
    if not is_own_table:
        return lambda random: (fresh_table(random, workspace.settings) for _ in range(_FRESH_TRIES))
    size = max(
        min(most_rows, _MOST_ROWS), len(workspace.dataset().classes)
    )  # raises if it cannot be taught
    pool = workspace.sampled(_POOL) if workspace.sheet.n_rows > _POOL else workspace
    return lambda random: (_by_hand(pool, size, random) for _ in range(_OWN_TRIES))


def _by_hand(workspace: Workspace, size: int, random: np.random.Generator) -> Workspace:
    """The user's table, cut down to what one can work on paper, with a new row to classify."""
    seed = int(random.integers(2**31))
    small = workspace.sampled(size, seed) if workspace.sheet.n_rows > size else workspace
    small = small.with_settings(
        max_leaves=min(workspace.settings.max_leaves, 3),
        max_depth=min(method_for(workspace.settings).growth.depth_limit, 2),
        min_leaf_rows=1,
        subsample=1,
        stop_below=0,
    )
    small = small.with_settings(features=_useful_features(small))
    columns = [small.sheet[name] for name in small.features]
    usable = [np.delete(column.cells, column.strays) for column in columns]
    new_row = {
        c.name: random.choice([*filter(None, cells)] or [""])
        for c, cells in zip(columns, usable, strict=True)
    }
    return replace(
        small, own_splits={}, new_row={name: str(text) for name, text in new_row.items()}
    )


def _useful_features(small: Workspace) -> tuple[str, ...]:
    """Of many, the first few that can split these rows."""
    if len(small.features) <= _MOST_FEATURES:
        return small.features
    run = small.with_settings(n_trees=1).fit()
    questions = NodeQuestions(run, 1, len(run.start) - 1, ROOT)
    useful = {run.data.features[column].name for column in questions.columns[questions.gains > 0]}
    return (tuple(name for name in small.features if name in useful) or small.features)[
        :_MOST_FEATURES
    ]
