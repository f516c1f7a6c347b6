"""Everything a user can choose about a fit."""

from collections.abc import Iterable
from dataclasses import dataclass

from gbviz.engine.losses import LOSSES, USUAL_LOSS, Loss
from gbviz.engine.methods import METHODS, Method
from gbviz.engine.task import Label, Task
from gbviz.ranges import RANGES, check_choice, checked


@dataclass(frozen=True)
class Settings:
    """docs/reference.md explains each."""

    features: tuple[str, ...] | None = None
    positive: Label | None = None
    n_trees: int = 10
    learning_rate: float = 0.1
    max_leaves: int = 3
    max_depth: int | None = None
    min_leaf_rows: int = 1
    subsample: float = 1.0
    seed: int = 0
    stop_below: float = 0.0
    decimals: int | None = None
    threshold: float = 0.5
    task: str | None = None
    method: str = "classic"
    loss: str | None = None
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_cover: float = 0.0
    base_score: float | None = None

    def __post_init__(self) -> None:
        for name, allowed in RANGES.items():
            object.__setattr__(self, name, checked(name, getattr(self, name), allowed))
        check_choice("task", self.task or Task.BINARY, Task)
        check_choice("method", self.method, METHODS)
        if self.loss is not None:
            check_choice(
                f"With {self.method}, loss", self.loss, METHODS[self.method].losses or LOSSES
            )
        if self.features is not None:
            is_one = isinstance(self.features, str) or not isinstance(self.features, Iterable)
            names = [self.features] if is_one else self.features
            object.__setattr__(self, "features", tuple(dict.fromkeys(map(str, names))))


def loss_for(settings: Settings, task: Task) -> Loss:
    return LOSSES[settings.loss] if settings.loss else USUAL_LOSS[task]


def method_for(settings: Settings, n_outputs: int = 1, unit: float = 1.0) -> Method:
    return METHODS[settings.method](settings, n_outputs, unit)
