"""gbviz from Python: read a table, fit it, look at the trace."""

import os
import warnings
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import IO, TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gbviz.data.encode import encode, encode_rows, guess_roles
from gbviz.data.reading import ReadOptions, load, read
from gbviz.data.sheet import Table
from gbviz.engine.arrays import Ints
from gbviz.engine.dataset import Task
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.engine.tree import leaf_name
from gbviz.errors import InputError, InputWarning
from gbviz.formatting import count, listing, quoted
from gbviz.limits import MAX_LESSON_BYTES, check_table
from gbviz.workspace import lesson_files

if TYPE_CHECKING:
    import plotly.graph_objects as go

Rows = pd.DataFrame | Mapping[str, Any] | Sequence[Mapping[str, Any]]


def read_table(source: str | os.PathLike[str] | IO[bytes], **options: Any) -> pd.DataFrame:
    """Read a CSV, text or Excel file as a typed DataFrame.

    The options `encoding`, `separator`, `decimal`, `header` and `sheet` overrule the reader's
    guesses, and `sample` keeps that many rows. A cell that cannot be read is missing, and an
    `InputWarning` names it. A file that cannot be read raises `InputError`.
    """
    content = (
        load(source) if isinstance(source, str | os.PathLike) else source.read(MAX_LESSON_BYTES + 1)
    )
    if lesson_files.is_lesson(content):
        frame = lesson_files.from_file(content).workspace.sheet.frame
    else:
        reading = read(content, ReadOptions(**options))
        for message in reading.warnings:
            warnings.warn(message, InputWarning, stacklevel=2)
        frame = reading.sheet.frame
    return frame.astype(dict.fromkeys(frame.select_dtypes("category"), "str")).copy()


def fit(table: Rows, target: str | None = None, **settings: Any) -> "Trace":
    """Boost trees on `table` to predict its column `target`, keeping every step.

    The keywords are the fields of `Settings`. Without `features`, every other column is used
    but for row numbers, IDs, names and dates, which an `InputWarning` lists.
    """
    unknown = settings.keys() - {field.name for field in fields(Settings)}
    if unknown:
        known = ", ".join(field.name for field in fields(Settings))
        raise InputError(f"There is no setting {quoted(min(unknown))}. The settings are: {known}.")
    chosen, frame = Settings(**settings), _as_frame(table)
    check_table(*frame.shape)
    if frame.empty:
        raise InputError("The table has no rows. Add at least two that differ in the target.")
    columns = _columns(frame)
    target, chosen, skipped = guess_roles(columns, None if target is None else str(target), chosen)
    data = encode(columns, target, chosen)
    for message in omissions(skipped, len(frame) - data.n_rows, target):
        warnings.warn(message, InputWarning, stacklevel=2)
    return Trace.fit(data, chosen)


def omissions(columns: Mapping[str, str], rows: int, target: str) -> list[str]:
    reasons = [f"{quoted(name)} ({reason})" for name, reason in columns.items()]
    messages = []
    if reasons:
        messages.append(f"Left out {listing(reasons, 12)}. List the features to overrule this.")
    if rows:
        messages.append(f"Left out {count(rows, 'row')} with no {quoted(target)}.")
    return messages


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Run):
    """A fitted model with all its working: `rounds[m]` holds tree m and the scores after it."""

    @classmethod
    def of(cls, run: Run) -> "Trace":
        return cls(run.data, run.settings, run.loss, run.method, run.rounds)

    def to_frame(self) -> pd.DataFrame:
        """A line for each tree and row, and for each class if there are many. Tree 0 is the start."""
        scores = np.stack([finished.scores for finished in self.rounds])
        residuals, outputs = np.full(scores.shape, np.nan), scores.copy()
        leaves = np.full(scores.shape, -1)
        for number, finished in enumerate(self.rounds[1:], 1):
            residuals[number] = self.after(number - 1).residuals
            for output, tree in enumerate(finished.trees):
                leaves[number, :, output] = tree.leaf_of_row
                outputs[number, :, output] = tree.outputs[tree.leaf_of_row]
        numbers, rows, classes = np.indices(scores.shape).reshape(3, -1)
        observed = self.data.y[rows, classes]
        names = pd.array([*map(leaf_name, range(leaves.max() + 1)), "start"], dtype="str")
        frame = pd.DataFrame(
            {
                "tree": numbers,
                "row": self.data.row_numbers[rows],
                "observed": observed.astype(int) if self.data.task.has_classes else observed,
                "residual": residuals.ravel(),
                "leaf": names.take(leaves.ravel()),
                "leaf_output": outputs.ravel(),
                "score": scores.ravel(),
                "prediction": self.predictions(scores).ravel(),
            }
        )
        if self.data.task is Task.MULTICLASS:
            frame["class"] = self._labels(classes)
        return frame

    def predict(self, new_rows: Rows) -> pd.DataFrame:
        """The score, prediction and label of each new row.

        With many classes, the first two are the predicted class's, and a column such as
        `p(Adelie)` follows for each class. In regression, all three are the predicted value.
        """
        frame = _as_frame(new_rows)
        scores = deque(
            self.staged_scores(encode_rows(_columns(frame), self.data.features)), maxlen=1
        ).pop()
        predictions = self.predictions(scores)
        best = np.arange(len(frame)), predictions.argmax(axis=1)
        labels = (
            self._labels(self.verdicts(predictions))
            if self.data.task.has_classes
            else predictions[best]
        )
        columns = {"score": scores[best], "prediction": predictions[best], "label": labels}
        if self.data.task is Task.MULTICLASS:
            columns |= {f"p({c})": p for c, p in zip(self.data.classes, predictions.T, strict=True)}
        return pd.DataFrame(columns, index=frame.index)

    def _labels(self, indexes: Ints) -> Any:
        return pd.Series(self.data.classes).take(indexes).array

    def figures(self, tree: int | None = None) -> dict[str, "go.Figure"]:
        """Plotly figures of the model after `tree` trees, or after all of them."""
        from gbviz.lesson.gallery import gallery

        number = self.n_rounds if tree is None else tree
        if number not in range(len(self.rounds)):
            raise InputError(
                f"tree must be a whole number from 0 to {self.n_rounds}, not {tree!r}."
            )
        return {name: figure.to_plotly() for name, figure in gallery(self, number).items()}

    def _repr_html_(self) -> str:
        """In a notebook, a trace shows itself as the Walkthrough."""
        from gbviz.player.export import notebook_view

        return notebook_view(self)

    def __repr__(self) -> str:
        rows, trees = count(self.data.n_rows, "row"), count(self.n_rounds, "tree")
        return f"<gbviz.Trace: {self.data.target!r}, {rows}, {trees}>"


def _as_frame(rows: Rows) -> pd.DataFrame:
    if isinstance(rows, pd.Series) or (
        isinstance(rows, Mapping) and all(map(pd.api.types.is_scalar, rows.values()))
    ):
        rows = [dict(rows)]
    try:
        return rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows)
    except (ValueError, TypeError):
        raise InputError("Give a DataFrame, a dict of columns or a list of dicts.") from None


def _columns(frame: pd.DataFrame) -> Table:
    columns: dict[str, pd.Series] = {}
    for name, column in frame.items():
        if columns.setdefault(str(name), column) is not column:
            raise InputError(f"Two columns are called {quoted(str(name))}. Rename one.")
    return columns
