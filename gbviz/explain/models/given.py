"""The row to explain, taken out of whatever the user holds it in."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gbviz.engine.arrays import Floats
from gbviz.errors import InputError
from gbviz.explain.models.row import Row
from gbviz.formatting import count


class Given(NamedTuple):
    row: Row
    position: int
    n_rows: int
    label: object  # in X's index; None for a row that has none

    @classmethod
    def of(cls, rows: Any, row: Any) -> "Given":
        """`rows` is a frame, an array, a sparse matrix, a DMatrix or a Pool."""
        if hasattr(rows, "num_row"):
            position = _position(row, rows.num_row())
            read = _from_pool if hasattr(rows, "get_baseline") else _from_dmatrix
            return cls(read(rows, position), position, rows.num_row(), position)
        position = _position(row, rows.shape[0])
        if isinstance(rows, pd.DataFrame):
            line = Row.of(rows.iloc[[position]])._replace(peers=rows)
            return cls(line, position, len(rows), rows.index[position])
        return cls(Row.of(rows[[position]]), position, rows.shape[0], position)

    def with_offset(self, offset: Any) -> "Given":
        """One for each row of X, or this row's own."""
        if self.row.offset is not None:
            raise InputError("X has an offset of its own already, so leave out offset.")
        try:
            amounts = np.asarray(offset, float)
        except (TypeError, ValueError):
            raise InputError("offset must be a number, or one for each row of X.") from None
        own = amounts[self.position] if amounts.shape[:1] == (self.n_rows,) else amounts
        if not np.isfinite(own).all():
            raise InputError("offset is blank or infinite for this row.")
        return self._replace(row=self.row._replace(offset=own.ravel()))


def as_texts(rows: Any) -> pd.DataFrame:
    """For a model that begins with a text vectorizer: one column, with a text in each row."""
    is_one_row = isinstance(rows, Mapping)
    table = pd.DataFrame([rows] if isinstance(rows, str) or is_one_row else rows)
    if table.shape[1] != 1:
        columns = count(table.shape[1], "column")
        raise InputError(f"This model reads one text for each row, and X has {columns}.")
    return table if isinstance(table.columns[0], str) else table.set_axis(["text"], axis=1)


def _position(row: Any, n_rows: int) -> int:
    if not n_rows:
        raise InputError("X has no rows.")
    if isinstance(row, bool) or not isinstance(row, Integral) or not -n_rows <= int(row) < n_rows:
        raise InputError(f"row must be a position in X, from 0 to {n_rows - 1}, not {row!r}.")
    return int(row) % n_rows


def _from_dmatrix(matrix: Any, position: int) -> Row:
    """It has left out whatever it was told is missing."""
    if type(matrix).__name__ != "DMatrix":
        raise InputError(f"A {type(matrix).__name__} has not kept its values. Give a DMatrix.")
    line = matrix.slice([position])
    cells, values = line.get_data(), np.full((1, matrix.num_col()), np.nan)
    values[0, cells.indices] = _as_typed(cells.data)
    names = matrix.feature_names or ()
    row = Row.of(values, names)
    if labels := _categories_of(matrix):
        frame = pd.DataFrame(values, columns=list(row.names))
        for column, known in labels.items():
            code = np.nan_to_num(values[:, column], nan=-1).astype(int)
            frame.isetitem(column, pd.Categorical.from_codes(code, known))
        row = Row.of(frame)
    return row._replace(offset=_offset_in(line.get_base_margin()), native=line)


def _categories_of(matrix: Any) -> dict[int, Any]:
    """XGBoost keeps them from version 3.1, and only for a matrix that was made from a frame."""
    if not hasattr(matrix, "get_categories") or matrix.get_categories().empty():
        return {}
    columns = matrix.get_categories(export_to_arrow=True).to_arrow()
    return {i: labels.to_pylist() for i, (_, labels) in enumerate(columns) if labels is not None}


def _from_pool(pool: Any, position: int) -> Row:
    if pool.get_cat_feature_indices() or pool.get_text_feature_indices():
        raise InputError(
            "A Pool does not give back its categories. Give the frame that it was made from, and "
            "any baseline as offset."
        )
    line, names = pool.slice([position]), pool.get_feature_names()
    values = _as_typed(line.get_features())
    table = pd.DataFrame(values, columns=names) if all(names) else values
    return Row.of(table)._replace(offset=_offset_in(line.get_baseline()), native=line)


def _as_typed(float32s: Any) -> Floats:
    """0.1, and not the 0.10000000149 that 32 bits hold."""
    return np.asarray(float32s, np.float32).astype(str).astype(float)


def _offset_in(stored: Any) -> Floats | None:
    return np.ravel(stored).astype(float) if np.size(stored) else None
