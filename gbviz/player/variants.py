"""The problems of each worksheet, on a table that no earlier one has."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

import numpy as np

from gbviz.engine.dataset import Dataset
from gbviz.engine.settings import RANGES
from gbviz.errors import InputError
from gbviz.lesson.practice.precision import fewest_decimals
from gbviz.lesson.practice.sets import ProblemSet, TableMaker, builder_for, problem_set, table_maker
from gbviz.workspace.workspace import Workspace

_FEWEST_ROWS, _MOST_LEFT_OUT = 4, 3


class Variants:
    def __init__(
        self, workspace: Workspace, is_own_table: bool, decimals: int, rate: float | None
    ) -> None:
        self.skills, self.rate = list(builder_for(workspace).skills), rate
        self.decimals = decimals + (_leading_zeros(workspace.dataset()) if is_own_table else 0)
        if self.decimals > RANGES["decimals"].high:
            raise InputError(
                "These targets are too close together to work on paper. Multiply them up first."
            )
        stumps, n_rows = workspace.with_settings(max_leaves=2, max_depth=1), workspace.sheet.n_rows
        # On a table that is small already, later variants leave rows out, so that they differ.
        sizes = {max(_FEWEST_ROWS, n_rows - left_out) for left_out in range(_MOST_LEFT_OUT + 1)}
        self.makers = [table_maker(stumps, is_own_table, n) for n in sorted(sizes, reverse=True)]
        self.used = set[Hashable]()

    def make(self, seed: int) -> ProblemSet:
        for maker in self.makers:
            with suppress(InputError):  # every table of this size is used, or has no split
                return self._on_unused_table(maker, seed)
        self.used.clear()  # a few rows make only so many tables
        return self._on_unused_table(self.makers[0], seed)

    def _on_unused_table(self, maker: TableMaker, seed: int) -> ProblemSet:
        def tables(random: np.random.Generator) -> Iterator[Workspace]:
            for table in maker(random):
                if _cells(table.dataset()) not in self.used:
                    yield (
                        table if self.rate is None else table.with_settings(learning_rate=self.rate)
                    )

        found = problem_set(self.skills, seed, tables, self.decimals)
        self.used.add(_cells(found.deck.story.run.data))
        return found


def _leading_zeros(data: Dataset) -> int:
    """Targets that differ by 0.001 would all be alike at two decimals."""
    return max(0, fewest_decimals(data.spread) - 1)


def _cells(data: Dataset) -> Hashable:
    return repr(data.features), data.x.tobytes(), data.y.tobytes()
