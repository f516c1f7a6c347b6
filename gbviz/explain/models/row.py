"""The row to explain, both as a library's `predict` takes it and as its trees read it."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gbviz.data.values import label_text
from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Feature
from gbviz.errors import InputError
from gbviz.explain.models.ensemble import Cells
from gbviz.formatting import count, listing, quoted

Categories = Mapping[int, Sequence[Any]]  # by column, in the order of their codes


class Row(NamedTuple):
    table: Any  # a DataFrame, 2-D array or sparse matrix of one line
    names: Sequence[str]
    offset: Floats | None = None  # what training added to its score, by output
    native: Any = None  # the same line as a DMatrix or Pool, if it came in one
    peers: Any = None  # all of X, if it is a frame

    @classmethod
    def of(cls, table: Any, names: Sequence[Any] = ()) -> "Row":
        if isinstance(table, pd.DataFrame):
            # XGBoost writes a MultiIndex's names so.
            names = [" ".join(map(str, n)) if isinstance(n, tuple) else n for n in table.columns]
        return cls(table, list(map(str, names)) or [f"x{i}" for i in range(table.shape[1])])

    @property
    def is_frame(self) -> bool:
        return isinstance(self.table, pd.DataFrame)

    @property
    def is_sparse(self) -> bool:
        return hasattr(self.table, "toarray")

    @property
    def values(self) -> list[Any]:
        if self.is_frame:
            return [column.iloc[0] for _, column in self.table.items()]
        return list((self.table.toarray() if self.is_sparse else self.table)[0])

    def fitted_to(
        self, names: Sequence[str] | None, width: int, spelled: Callable[[str], str] = str
    ) -> "Row":
        """The row in the model's columns, matched by name if both have names, or else by position."""
        if names is None or not self.is_frame:
            if len(self.names) != width:
                raise InputError(
                    f"The model was fitted to {count(width, 'column')}, and X has {len(self.names)}."
                )
            return self if names is None else self._replace(names=list(names))
        given = list(map(spelled, self.names))
        if absent := [quoted(name) for name in names if name not in given]:
            raise InputError(f"X has no column {listing(absent)}, which the model was fitted to.")
        if len(set(given)) < len(given) and (twice := [n for n in names if given.count(n) > 1]):
            raise InputError(f"Two columns are called {quoted(twice[0])}. Rename one.")
        if given == list(names):
            return self
        order = list(map(given.index, names))
        return self._replace(table=self.table.iloc[:, order], names=[self.names[i] for i in order])

    def as_frame(self) -> "Row":
        lines = self.table.toarray() if self.is_sparse else self.table
        return self._replace(
            table=pd.DataFrame(np.asarray(lines).tolist(), columns=list(self.names))
        )

    def offset_for(self, outputs: int) -> Floats | None:
        if self.offset is not None and len(self.offset) != outputs:
            raise InputError(
                f"offset needs {count(outputs, 'number')} for this row, or that for each row of X, "
                f"and it has {len(self.offset):,}."
            )
        return self.offset

    def own_categories(self) -> Categories:
        """The labels in each of a frame's category or text columns."""
        return {
            index: list(column.astype("category").cat.categories)
            for index, (_, column) in enumerate(self.table.items() if self.is_frame else [])
            if isinstance(column.dtype, pd.CategoricalDtype) or isinstance(column.iloc[0], str)
        }

    def typed(self, categories: Categories) -> "Row":
        """A frame with these categories, and numbers elsewhere, even if it came from a dict."""
        if not self.is_frame:
            return self
        table, x = self.table.copy(), self.cells(categories).x
        for index, dtype in enumerate(table.dtypes):
            if index in categories:
                code = -1 if math.isnan(x[index]) else int(x[index])
                kind = pd.CategoricalDtype(list(categories[index]))
                table.isetitem(index, pd.Categorical.from_codes([code], dtype=kind))
            elif dtype.kind not in "biuf":
                table.isetitem(index, [x[index]])
        return self._replace(table=table)

    def features(self, categories: Categories) -> list[Feature]:
        return [
            Feature(
                name, tuple(map(label_text, categories[index])) if index in categories else None
            )
            for index, name in enumerate(self.names)
        ]

    def cells(self, categories: Categories) -> Cells:
        """An unseen category is read as blank."""
        x, written = [math.nan] * len(self.names), {}
        for index, value in enumerate(values := self.values):
            if pd.isna(value) is True:
                continue
            if index in categories and value in categories[index]:
                x[index] = categories[index].index(value)
            elif index not in categories:
                x[index] = self._number(index, value)
            else:
                written[index] = label_text(value)
        own = [
            float(str(np.float32(v))) if type(c) is np.float32 else v
            for v, c in zip(x, values, strict=True)
        ]
        return Cells(x, written, own)

    def put_to(self, method: Callable[..., Any], **options: Any) -> Any:
        return put_to(self.table, method, **options)

    def predicted_by(self, model: Any, outputs: int, **options: Any) -> Floats:
        """With two classes, only the second one's probability is kept."""
        return np.ravel(own_predictions(self.table, model, **options))[-outputs:]

    def _number(self, index: int, value: Any) -> float:
        try:
            return float(value)
        except (TypeError, ValueError):
            name = quoted(self.names[index])
            raise InputError(f"{name} holds numbers, and {quoted(value)} is not one.") from None


def put_to(table: Any, method: Callable[..., Any], **options: Any) -> Any:
    """The result of one of the model's own methods."""
    try:
        with warnings.catch_warnings():  # the columns have been matched already
            warnings.filterwarnings("ignore", "X (has|does not have valid) feature names")
            return method(table, **options)
    except Exception as error:  # each library raises its own kind
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"The model itself cannot predict this row: {reason}") from error


def own_predictions(table: Any, model: Any, **options: Any) -> Any:
    """A classifier's probabilities, or a regressor's values."""
    return put_to(table, getattr(model, "predict_proba", model.predict), **options)
