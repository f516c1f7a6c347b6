"""The made-up tables of part 2."""

from functools import cache

import numpy as np

from gbviz.engine.dataset import Dataset, Feature
from gbviz.engine.relatives import MeanTree, Planter
from gbviz.engine.rules import GrowthRule
from gbviz.engine.task import Task
from gbviz.workspace.shapes import Recipe

_CLUES = "Area", "Rooms", "Garden", "Age", "Floors", "Garage"


@cache
def shape(name: str, size: int, noise: float, seed: int = 0) -> Dataset:
    return Recipe(name, size, noise, seed).workspace().dataset()


@cache
def houses(size: int) -> Dataset:
    """Every feature tells something of a house's worth, and its area tells most."""
    random = np.random.default_rng(size)
    worth = random.normal(size=size)
    blur = np.array([0.45, 0.8, 0.8, 0.9, 0.9, 1])[:, None]
    x = worth + blur * random.normal(size=(len(_CLUES), size))
    price = 300 + 60 * worth + 25 * random.normal(size=size)
    features, rows = tuple(map(Feature, _CLUES)), np.arange(1, size + 1)
    return Dataset(features, x, "Price", Task.REGRESSION, (), price[:, None], rows)


@cache
def coin_flips(size: int) -> Dataset:
    """The features tell nothing."""
    random = np.random.default_rng(size)
    features, rows = (Feature("a"), Feature("b")), np.arange(1, size + 1)
    x, heads = random.random((2, size)), (np.arange(size) % 2 * 1.0)[:, None]
    return Dataset(features, x, "Coin", Task.BINARY, ("tails", "heads"), heads, rows)


def tree_of(data: Dataset, leaves: int, is_best_first: bool = True) -> MeanTree:
    """One tree, fitted to every row's target."""
    size = GrowthRule(leaves, leaves, is_best_first)
    return Planter(data).tree(np.arange(data.n_rows), data.y[:, 0], size)
