"""A fit, as Python's users see it."""

import os
import warnings
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gbviz.api.frames import Rows, as_frame, table_of
from gbviz.data.encode import encode_rows, unseen_labels
from gbviz.data.trace_table import leaf_names, round_columns
from gbviz.engine.arrays import Ints
from gbviz.engine.run import Run
from gbviz.engine.task import Task
from gbviz.errors import InputError, InputWarning
from gbviz.formatting import count

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Run):
    """A fitted model with all its working: `rounds[m]` holds tree m and the scores after it."""

    @classmethod
    def of(cls, run: Run) -> "Trace":
        return cls(**{field.name: getattr(run, field.name) for field in fields(run)})

    def to_frame(self) -> pd.DataFrame:
        """A line for each tree and row, and for each class if there are many. Tree 0 is the start."""
        rounds = [round_columns(self, number) for number in range(len(self.rounds))]
        columns: dict[str, Any] = {
            name: np.concatenate([each.pop(name) for each in rounds]) for name in list(rounds[0])
        }
        leaves = columns["leaf"]
        columns["leaf"] = pd.array(leaf_names(leaves), dtype="str").take(leaves)
        if "class" in columns:
            columns["class"] = self._labels(columns["class"])
        return pd.DataFrame(columns, copy=False)

    def predict(self, new_rows: Rows) -> pd.DataFrame:
        """The score, prediction and label of each new row.

        With many classes, the first two are the predicted class's, and a column such as
        `p(Adelie)` follows for each class. In regression, all three are the predicted value.
        """
        features = self.data.features
        frame = as_frame(new_rows, [feature.name for feature in features])
        table = table_of(frame)
        x = encode_rows(table, features)
        for message in unseen_labels(table, features, x):
            warnings.warn(message, InputWarning, stacklevel=2)
        scores = self.scores_of(x)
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
        from gbviz.api.gallery import gallery

        number = self.n_rounds if tree is None else tree
        if number not in range(len(self.rounds)):
            raise InputError(
                f"tree must be a whole number from 0 to {self.n_rounds}, not {tree!r}."
            )
        return {name: figure.to_plotly() for name, figure in gallery(self, number).items()}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the Walkthrough as one HTML file that needs no server or network."""
        from gbviz.handouts.export import offline_lesson
        from gbviz.handouts.saving import save_pages
        from gbviz.lesson.walkthrough.deck import Walkthrough

        save_pages({Path(path).expanduser(): offline_lesson(Walkthrough(self), self.data.target)})

    def _repr_html_(self) -> str:
        """In a notebook, a trace shows itself as the Walkthrough."""
        from gbviz.handouts.notebook import notebook_view

        return notebook_view(self)

    def __repr__(self) -> str:
        rows, trees = count(self.data.n_rows, "row"), count(self.n_rounds, "tree")
        return f"<gbviz.Trace: {self.data.target!r}, {rows}, {trees}>"
