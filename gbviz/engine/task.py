"""The kinds of thing that a model can predict."""

from enum import StrEnum

Label = str | int | float | bool  # of a class


class Task(StrEnum):
    BINARY, MULTICLASS, REGRESSION = "binary", "multiclass", "regression"

    @property
    def has_classes(self) -> bool:
        return self is not Task.REGRESSION
