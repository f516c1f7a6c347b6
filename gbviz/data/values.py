"""A column as the guesses and the encoder see it, whether it came from a sheet or a frame."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.task import Label


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"


class Levels(NamedTuple):
    codes: Ints  # each row's index into `labels`; −1 where it is missing
    labels: list[Label]  # the distinct values, in order

    @classmethod
    def in_order(cls, codes: Ints, found: Sequence[Label]) -> "Levels":
        """`found` may be in any order, and hold repeats and "" for missing."""
        labels = sorted(set(found) - {""})
        place = {label: index for index, label in enumerate(labels)}
        return cls(np.array([*(place.get(label, -1) for label in found), -1])[codes], labels)


@dataclass(frozen=True, eq=False)
class Values:
    kind: Kind
    x: Floats  # a number, or a label's index; NaN where it is missing
    written: Levels | None = None  # its labels; or its numbers, if they came as text
    problem: str = ""  # why its numbers cannot be used

    @classmethod
    def of_labels(cls, kind: Kind, levels: Levels) -> "Values":
        return cls(kind, np.where(levels.codes < 0, np.nan, levels.codes), levels)

    @cached_property
    def distinct(self) -> Floats:
        if self.written and self.kind is not Kind.NUMBER:
            return np.arange(len(self.written.labels), dtype=float)
        found = np.unique(self.x)
        return found[~np.isnan(found)]

    @property
    def n_missing(self) -> int:
        return int(np.count_nonzero(np.isnan(self.x)))

    @property
    def levels(self) -> Levels:
        """The column taken as classes."""
        if self.written:
            return self.written
        codes = np.where(np.isnan(self.x), -1, self.distinct.searchsorted(self.x))
        return Levels(codes, [int(n) if n.is_integer() else n for n in self.distinct.tolist()])

    def text(self, row: int) -> str:
        codes, labels = self.levels
        return "" if codes[row] < 0 else label_text(labels[codes[row]])


Table = Mapping[str, Values]


def label_text(label: object) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def factorize(texts: Sequence[str]) -> tuple[Ints, list[str]]:
    """Each text's index among the distinct ones, which are in order of appearance; −1 for ""."""
    index = defaultdict(itertools.count().__next__, {"": -1})
    codes = np.fromiter(map(index.__getitem__, texts), np.intp, len(texts))
    return codes, list(index)[1:]
