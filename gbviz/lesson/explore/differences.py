"""How one run is unlike another, in words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gbviz.data.encode import label_text
from gbviz.engine.arrays import Mask
from gbviz.engine.dataset import Dataset
from gbviz.engine.run import Run
from gbviz.formatting import count, listing, number
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.names import shown
from gbviz.workspace.setting_names import NAMES, numbers_in_use
from gbviz.workspace.shapes import Recipe


class Compared(NamedTuple):
    evaluation: Evaluation
    recipe: Recipe | None  # that made its table


def differences(this: Compared, that: Compared) -> str:
    evaluation, other = this.evaluation, that.evaluation
    own, others = _in_words(evaluation), _in_words(other)
    changes = [text for name, text in own.items() if others.get(name) != text]
    names, other_names = (_columns(each.data).keys() for each in (evaluation, other))
    if missing := [shown(name) for name in other_names if name not in names]:
        changes.append(f"no {listing(missing, 3)}")
    if added := [shown(name) for name in names if name not in other_names]:
        changes.append(f"{listing(added, 3)} too")
    if (chosen := _choices(evaluation.run)) and chosen != _choices(other.run):
        changes.append(f"{count(len(chosen), 'split')} that you chose")
    changes += _other_recipe(this.recipe, that.recipe) or _other_cells(evaluation.data, other.data)
    return listing(changes)


def _columns(data: Dataset) -> dict[str, int]:
    return {feature.name: index for index, feature in enumerate(data.features)}


def _other_recipe(recipe: Recipe | None, other: Recipe | None) -> list[str]:
    if recipe is None or other is None:
        return []
    words = (
        recipe.shape,
        count(recipe.size, "row"),
        f"noise {number(recipe.noise, 2)}",
        f"draw {recipe.seed + 1}",
    )
    return [text for text, own, others in zip(words, recipe, other, strict=True) if own != others]


def _other_cells(data: Dataset, other: Dataset) -> list[str]:
    """The first cell that differs, in the columns that both tables have."""
    if data.n_rows != other.n_rows:
        return [count(data.n_rows, "row")]
    here, there = _cells(data), _cells(other)
    unlike = {name: _unlike(cells, there[name]) for name, cells in here.items() if name in there}
    total = sum(int(rows.sum()) for rows in unlike.values())
    if not total:
        return []
    name = next(name for name, rows in unlike.items() if rows.any())
    index = unlike[name].argmax()
    value = here[name].item(index)
    text = shown(value) if isinstance(value, str) else number(value, None).replace("nan", "")
    rest = f" (one of {total:,} cells that differ)" if total > 1 else ""
    return [f"{shown(name)} {text or 'blank'} in row {data.row_numbers[index]}{rest}"]


def _cells(data: Dataset) -> dict[str, NDArray[Any]]:
    """Categories by their names, as two tables may number them differently."""
    cells = data.named_cells(blank="")
    classes = np.array([label_text(label) for label in data.classes], object)
    cells[data.target] = classes[data.observed_classes] if data.classes else data.y[:, 0]
    return cells


def _unlike(cells: NDArray[Any], others: NDArray[Any]) -> Mask:
    if cells.dtype == others.dtype == float:
        return np.asarray(~np.isclose(cells, others, 0, 0, equal_nan=True))
    return np.asarray(cells != others)


def _choices(run: Run) -> list[object]:
    """The learner's own decisions that the trees follow."""
    choices: list[object] = []
    for place, shape in enumerate(tree.shape for each in run.rounds for tree in each.trees):
        choices += [(place, p, repr(s.question)) for p, s in shape.splits.items() if s.chosen]
        choices += [(place, path) for path in sorted(shape.chosen_leaves)]
    return choices


def _in_words(evaluation: Evaluation) -> dict[str, str]:
    """Each setting that has an effect, by its name."""
    settings, narration = evaluation.run.settings, evaluation.narration
    values = {name: getattr(settings, name) for name in numbers_in_use(settings)}
    numbers = {
        name: f"{NAMES[name].in_a_sentence} {number(value, None)}"
        for name, value in values.items()
        if value is not None
    }
    return {"method": narration.method.its_trees, "loss": narration.loss, **numbers}
