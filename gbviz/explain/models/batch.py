"""The row among whichever others a pipeline's steps may look at, in the form that the user gave."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gbviz.engine.arrays import Floats
from gbviz.explain.models.row import Row, own_predictions, put_to

_WORK_ROW_BY_ROW = "sklearn.", "imblearn."


class Batch(NamedTuple):
    table: Any  # of any number of lines
    position: int

    @classmethod
    def for_steps(cls, steps: Sequence[Any], table: Any, position: int) -> "Batch":
        """The row alone, unless the user's own code takes part: that may count or average rows."""
        if any(map(_has_own_code, steps)):
            return cls(table, position)
        return cls(_line_of(table, position), 0)

    @property
    def row(self) -> Row:
        line = _line_of(self.table, self.position)
        return Row.of(line.to_pandas() if hasattr(line, "to_pandas") else line)

    def transformed_by(self, step: Any) -> "Batch":
        return self._replace(table=put_to(self.table, step.transform))

    def predicted_by(self, model: Any) -> Floats:
        return np.ravel(own_predictions(self.table, model)[self.position])


def _line_of(table: Any, position: int) -> Any:
    if isinstance(table, pd.DataFrame | pd.Series):
        return table.iloc[[position]]
    return (table.tocsr() if hasattr(table, "tocsr") else table)[[position]]


def _has_own_code(step: Any) -> bool:
    parts = [step, *(step.get_params().values() if hasattr(step, "get_params") else ())]
    return any(
        getattr(part, "func", None) or not type(part).__module__.startswith(_WORK_ROW_BY_ROW)
        for part in parts
        if hasattr(part, "transform")
    )
