"""A run, and one tree of it, with the lookups that every step needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gbviz.data import numerals
from gbviz.data.encode import label_text
from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.boost import FLAT, Estimate
from gbviz.engine.dataset import Dataset, Feature
from gbviz.engine.leaf_reasons import Stop, why_a_leaf
from gbviz.engine.run import Run
from gbviz.engine.task import Task
from gbviz.engine.tree import Question, Tree
from gbviz.formatting import (
    capital,
    count,
    cut_point,
    decimals_for,
    leaf_name,
    listing,
    number,
    roughly,
)
from gbviz.names import all_shown, shown
from gbviz.render.controls import Button
from gbviz.workspace.workspace import Node


@dataclass(frozen=True, eq=False)
class RunInfo:
    """A finished run, with its numbers, rows and questions as the lesson shows them."""

    run: Run
    row_noun: str = "row"
    new_x: Floats | None = None  # the row to classify, which printed thresholds must route too
    shortens_names: bool = True  # to fit a screen; paper has room for them
    digits_shown: int | None = None  # if not as many as the targets call for

    @property
    def digits(self) -> int:
        """The decimals of scores and residuals."""
        decimals = self.run.settings.decimals
        return self.exact_digits if decimals is None else decimals

    @cached_property
    def exact_digits(self) -> int:
        """Enough decimals to show a change of a tenth of the targets' spread."""
        return self.digits_shown or decimals_for(self.run.data.spread / 10)

    def show(self, value: float) -> str:
        return number(value, self.digits)

    def can_be_seen(self, rise: Floats) -> Mask:
        """Whether a rise is at least one in the last decimal shown, allowing for rounding error."""
        return rise >= (1 - 1e-6) * 10.0**-self.digits

    @cached_property
    def labels(self) -> list[str]:
        """The classes, as a table or a chart has room for them."""
        return all_shown(self._labels, self._room(16))

    @cached_property
    def target(self) -> str:
        return shown(self.run.data.target)

    @cached_property
    def class_names(self) -> list[str]:
        return list(map(class_name, all_shown(self._labels)))

    @property
    def _labels(self) -> list[str]:
        return [label_text(label) for label in self.run.data.classes]

    @property
    def classes(self) -> Ints:
        return self.run.data.observed_classes

    def trees(self) -> list["TreeInfo"]:
        """Every tree, in the order they were made. They are not cached, as each may hold arrays."""
        outputs = range(len(self.run.start))
        return [TreeInfo(self, m, k) for m in range(1, self.run.n_rounds + 1) for k in outputs]

    @property
    def last_tree(self) -> "TreeInfo":
        return self.trees()[-1]

    def class_scored_by(self, output: int) -> str:
        """With two classes, the one score is the second's."""
        return self.class_names[output if self.has_tree_per_class else 1]

    @property
    def has_tree_per_class(self) -> bool:
        return self.run.data.task is Task.MULTICLASS

    def output_of(self, index: int) -> int:
        """Which of a row's scores to show when there is room for one."""
        return int(self.classes[index]) if self.has_tree_per_class else 0

    @property
    def unit(self) -> str:
        """What one turn of the loop adds: a tree, or a round of one tree for each class."""
        return "round" if self.has_tree_per_class else "tree"

    @property
    def residual(self) -> str:
        """The name of what a tree is fitted to. It is also its key in the glossary."""
        return "pseudo-residual" if self.run.loss.has_pseudo_residuals else "residual"

    @property
    def error(self) -> str:
        """The name of observed − predicted."""
        return "error" if self.run.loss.has_pseudo_residuals else "residual"

    def for_class(self, output: int) -> str:
        """ " for Adelie", to follow a word such as "residuals", if each class has its own."""
        return f" for {class_name(self.labels[output])}" if self.has_tree_per_class else ""

    def when(self, number: int) -> str:
        return f"after {self.unit} {number}" if number else "at the start"

    def index_of(self, row: int | None) -> int | None:
        """Where a row of the user's table is among those that were fitted."""
        if row is None:
            return None
        found = np.flatnonzero(self.run.data.row_numbers == row)
        return int(found[0]) if len(found) else None

    def row(self, index: int) -> int:
        return int(self.run.data.row_numbers[index])

    def rows(self, mask: Mask) -> str:
        """In words, such as "row 2", "rows 2 and 3" or "140 rows"."""
        numbers = self.run.data.row_numbers[mask]
        if len(numbers) > 6 or not len(numbers):
            return count(len(numbers), "row")
        return f"row{'s' if len(numbers) > 1 else ''} {listing(numbers.tolist())}"

    def _room(self, longest: int) -> int | None:
        return longest if self.shortens_names else None

    def asks(self, question: Question, longest: int = 60) -> str:
        """Age ≤ 38, or Color is Red."""
        return " ".join(self.column_and_test(question, longest))

    def column_and_test(self, question: Question, longest: int) -> tuple[str, str]:
        feature = self.run.data.features[question.column]
        name = feature_name(self.run.data, question.column, self._room(longest))
        if np.isnan(question.value):
            return name, "is blank"
        if feature.categories is not None:
            return name, f"is {value_name(feature, question.value, self._room(longest))}"
        values = self.run.data.x[question.column]
        if self.new_x is not None:
            values = np.append(values, self.new_x[question.column])
        return name, f"{'<' if question.is_strict else '≤'} {cut_point(question, values)}"


@dataclass(frozen=True, eq=False)
class TreeInfo:
    """One tree of a run, with the residuals before it and the scores after it."""

    run_info: RunInfo
    round: int
    output: int = 0
    is_unpruned: bool = False

    @property
    def run(self) -> Run:
        return self.run_info.run

    @property
    def tree(self) -> Tree:
        tree = self.run.rounds[self.round].trees[self.output]
        return (self.is_unpruned and tree.unpruned) or tree

    @property
    def unpruned(self) -> "TreeInfo":
        """The same tree as it grew, before any pruning."""
        return replace(self, is_unpruned=True) if self.tree.unpruned else self

    @property
    def index(self) -> int:
        """How many trees were made before it."""
        return (self.round - 1) * len(self.run.start) + self.output

    @property
    def asked_about(self) -> list[int]:
        """The features in its questions."""
        return [split.question.column for split in self.tree.shape.splits.values()]

    @property
    def key(self) -> str:
        """Its chapter in the Walkthrough."""
        of_class = f".{self.output + 1}" if self.run_info.has_tree_per_class else ""
        return f"tree-{self.round}{of_class}"

    @property
    def title(self) -> str:
        return capital(self.name)

    @property
    def short_title(self) -> str:
        return (
            self.title
            if not self.run_info.has_tree_per_class
            else f"{self.round}: {self.run_info.labels[self.output]}"
        )

    @property
    def name(self) -> str:
        return f"tree {self.round}{self.run_info.for_class(self.output)}"

    @cached_property
    def before(self) -> Estimate:
        return self.run.after(self.round - 1)

    @cached_property
    def after(self) -> Estimate:
        return self.run.after(self.round)

    @property
    def residuals(self) -> Floats:
        return self.before.residuals[:, self.output]

    @property
    def hessians(self) -> Floats:
        return self.before.hessians[:, self.output]

    @property
    def old_scores(self) -> Floats:
        return self.run.rounds[self.round - 1].scores[:, self.output]

    @property
    def new_scores(self) -> Floats:
        return self.run.rounds[self.round].scores[:, self.output]

    @cached_property
    def row_outputs(self) -> Floats:
        return self.tree.outputs[self.tree.leaf_of_row]

    @property
    def leaves(self) -> Sequence[str]:
        return self.tree.shape.leaves

    @cached_property
    def splits(self) -> Sequence[str]:
        return list(self.tree.shape.splits)

    @cached_property
    def drawn(self) -> Mask:
        drawn = self.run.rounds[self.round].drawn
        return np.ones(self.run.data.n_rows, bool) if drawn is None else drawn

    @cached_property
    def tallies(self) -> Ints:
        """How many of the rows drawn each leaf holds, as (leaves, classes)."""
        width = max(2, len(self.run_info.labels))
        cells = self.tree.leaf_of_row.astype(int) * width + self.run_info.classes
        return np.bincount(cells[self.drawn], minlength=len(self.leaves) * width).reshape(-1, width)

    def node(self, path: str = "") -> Node:
        return Node(self.round, self.output, path)

    def why(self, label: str, place: str, path: str = "") -> Button:
        """A link to the explanation of this tree, on the Why page."""
        return Button(label, "why", f"{place} {self.node(path)}", page="why")

    def rows_in(self, path: str) -> Mask:
        return self.run.fitted_rows(self.round, self.output, path)

    def rows(self, mask: Mask) -> str:
        """Like `RunInfo.rows`, for rows that this tree learned from."""
        return self.run_info.rows(mask) + ("" if self.drawn.all() else " of those drawn")

    def asks(self, path: str) -> str:
        """A node's question, counting in the blanks if they answer yes."""
        question = self.tree.shape.splits[path].question
        takes_blanks = question.blank_is_yes and self.sees_blanks(path)
        return self.run_info.asks(question) + (", or blank" if takes_blanks else "")

    def stop_at(self, path: str) -> Stop:
        """Why a leaf was not split."""
        grower = self.run.grower(self.before, self.output)
        return why_a_leaf(self.tree, path, self.rows_in(path), grower)

    def is_flat(self, leaf: int) -> bool:
        """Whether the leaf has no curvature to divide by."""
        return self.tree.hessian_sums.item(leaf) + self.run.method.leaves.penalty <= FLAT

    def leaf_of(self, index: int) -> str:
        return leaf_name(self.tree.leaf_of_row.item(index))

    def sees_blanks(self, path: str) -> bool:
        """Whether a split has a side for blanks that is worth pointing out."""
        question = self.tree.shape.splits[path].question
        if np.isnan(question.value) or not self._columns_with_blanks[question.column]:
            return False
        return bool(np.isnan(self.run.data.x[question.column][self.tree.rows_under(path)]).any())

    @cached_property
    def _columns_with_blanks(self) -> dict[int, bool]:
        columns = {split.question.column for split in self.tree.shape.splits.values()}
        return {column: bool(np.isnan(self.run.data.x[column]).any()) for column in columns}


def feature_name(data: Dataset, index: int, longest: int | None = None) -> str:
    return shown(data.features[index].name, longest, (each.name for each in data.features))


def value_name(feature: Feature, value: float, longest: int | None = None) -> str:
    """A category, or a number in a few digits."""
    if np.isnan(value):
        return "blank"
    if feature.categories is None:
        return roughly(value)
    return shown(feature.categories[int(value)], longest, feature.categories)


def class_name(label: str) -> str:
    """ "class 1" for the label 1, which in a sentence would be taken for a quantity."""
    return f"class {label}" if numerals.plain(label) else label
