"""A table as numbers for the engine, with the names needed to talk about them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.task import Label, Task


@dataclass(frozen=True)
class Feature:
    name: str
    categories: tuple[str, ...] | None = None  # None for a numeric column

    @property
    def is_category(self) -> bool:
        return self.categories is not None


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    x: Floats  # (features, rows). A category is its index; a missing value is NaN
    target: str
    task: Task
    classes: tuple[Label, ...]  # (negative, positive), or all K of them, or none in regression
    y: Floats  # (rows, outputs): 1 for the positive class, 1 in the class's column, or the number
    row_numbers: Ints  # each row's place in the user's table, from 1
    added_rows: Ints = field(default_factory=lambda: np.arange(0))  # those of them added by hand

    @property
    def is_category(self) -> list[bool]:
        return [feature.is_category for feature in self.features]

    @property
    def n_rows(self) -> int:
        return len(self.y)

    @cached_property
    def observed_classes(self) -> Ints:
        """Each row's index into `classes`. In regression all rows are of one kind."""
        if self.task is Task.MULTICLASS:
            return np.asarray(self.y.argmax(axis=1))
        return self.y[:, 0].astype(int) if self.task.has_classes else np.ones(self.n_rows, int)

    @cached_property
    def spread(self) -> float:
        """How far the target's values typically lie from their middle. 1 for classes."""
        if self.task.has_classes:
            return 1.0
        values = np.unique(self.y)
        distances = np.sort(abs(values - values[len(values) // 2]))
        return float(distances[len(values) // 2]) or 1.0

    @property
    def unit(self) -> float:
        """What a tolerance is a share of, so that tiny targets behave as ordinary ones do."""
        return min(1.0, self.spread)

    def typical(self, column: int) -> float:
        """A column's middle number or commonest category."""
        known = np.sort(self.x[column][~np.isnan(self.x[column])])
        if not len(known):
            return np.nan
        if self.features[column].is_category:
            return float(np.bincount(known.astype(int)).argmax())
        return float(known[len(known) // 2])

    def named_cells(self, blank: str | None) -> dict[str, NDArray[Any]]:
        """Each feature's, with categories by their names. A blank number stays NaN."""
        cells: dict[str, NDArray[Any]] = {}
        for feature, values in zip(self.features, self.x, strict=True):
            cells[feature.name] = values
            if feature.categories is not None:
                names = np.array([*feature.categories, blank], object)
                cells[feature.name] = names[np.nan_to_num(values, nan=-1).astype(int)]
        return cells

    def take(self, rows: Ints) -> "Dataset":
        return replace(self, x=self.x[:, rows], y=self.y[rows], row_numbers=self.row_numbers[rows])
