"""How what is predicted is shown: in a table's column, in the charts and on a map."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gbviz.data.encode import label_text
from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.task import Task
from gbviz.formatting import listing, percent
from gbviz.lesson.shared.run_info import RunInfo
from gbviz.lesson.shared.table import MOST_ROWS, short_number
from gbviz.names import shown
from gbviz.render.figure import Key, padded
from gbviz.render.fit_charts import Plotted
from gbviz.render.map_charts import two_class_wash, wash
from gbviz.render.palette import CLASS_COLOURS, look
from gbviz.render.tables import Badge, Working

_CLEAR_LEAD = 0.1  # of the rows


@dataclass(frozen=True, eq=False)
class Target(ABC):
    run_info: RunInfo

    @abstractmethod
    def column(self) -> Working: ...

    @abstractmethod
    def census(self, most: int = 4) -> str:
        """Which values the rows have, in a few words."""

    def unseen_counts(self) -> str:
        """For a table with too many rows on it to count."""
        return self.all_counts() if self.run_info.run.data.n_rows > MOST_ROWS else ""

    def all_counts(self) -> str:
        census = self.census(most=len(self.run_info.labels))
        return f"There are {self.run_info.run.data.n_rows:,} rows: {census}."

    @abstractmethod
    def plotted(self, output: int) -> Plotted: ...

    @abstractmethod
    def shades(self, predictions: Floats) -> str:
        """A picture of a grid of predictions, which is (up, across, outputs)."""

    @abstractmethod
    def dots(self, y: Floats, classes: Ints) -> tuple[Ints, list[Key]]:
        """How to draw rows on a map, and the legend for that."""

    @abstractmethod
    def dot_names(self) -> list[str]:
        """For each look that `dots` gives."""

    @abstractmethod
    def on_the_map(self, predictions: Floats) -> str:
        """What `shades` shows, in a sentence."""

    def pushes(self, output: int) -> tuple[Key, Key]:
        """For a tree that lowers a score, and one that raises it: in the map's own colours."""
        return Key("■", "lower", look(0).css), Key("■", "higher", look(1).css)

    def push_legend(self) -> list[Key]:
        return list(reversed(self.pushes(0)))

    @abstractmethod
    def pens(self) -> list[str]:
        """The values that a click on a map can give a row."""

    @abstractmethod
    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        """How good some predictions are, in a few words."""

    def against_no_model(self, classes: Ints, predictions: Floats) -> str:
        """A sentence, if `standing` would flatter predictions that add little."""
        return ""


class _Classes(Target, ABC):
    def column(self) -> Working:
        return Working(
            self.run_info.target, lambda i: badge(self.run_info, self.run_info.classes[i])
        )

    def census(self, most: int = 4) -> str:
        counts = zip(
            self.run_info.class_names, np.bincount(self.run_info.classes).tolist(), strict=True
        )
        commonest = sorted(counts, key=lambda each: -each[1])
        return listing([f"{name} in {amount:,}" for name, amount in commonest], most)

    def dots(self, y: Floats, classes: Ints) -> tuple[Ints, list[Key]]:
        return classes, list(self.plotted(0).legend)

    def dot_names(self) -> list[str]:
        return list(self.run_info.class_names)

    def on_the_map(self, predictions: Floats) -> str:
        names = self.run_info.class_names
        cells = np.bincount(self.run_info.run.verdicts(predictions))
        shares = [f"{names[i]} on {percent(n / cells.sum())}" for i, n in enumerate(cells) if n]
        return f"The model answers {listing(shares, 6)} of the map."

    def pens(self) -> list[str]:
        return [label_text(label) for label in self.run_info.run.data.classes]

    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        right = self.run_info.run.verdicts(predictions) == classes
        return f"{percent(float(right.mean()))} of the rows are right"

    def against_no_model(self, classes: Ints, predictions: Floats) -> str:
        counts = np.bincount(classes)
        right = (self.run_info.run.verdicts(predictions) == classes).sum()
        if right - counts.max() >= _CLEAR_LEAD * len(classes):
            return ""
        name, share = self.run_info.class_names[counts.argmax()], counts.max() / len(classes)
        return f"Always answering {name} would get {percent(float(share))} right."

    def _plotted(
        self, output: int, in_legend: Iterable[int], quantity: str, threshold: float | None
    ) -> Plotted:
        data, names = self.run_info.run.data, self.run_info.class_names
        return Plotted(
            rows=data.row_numbers,
            observed=data.y[:, output],
            looks=self.run_info.classes,
            legend=[Key.of_class(i, names[i]) for i in in_legend],
            quantity=quantity,
            limits=(-0.1, 1.1),
            residual_limit=1.05,
            threshold=threshold,
        )


class TwoClasses(_Classes):
    def plotted(self, output: int) -> Plotted:
        return self._plotted(output, (1, 0), "Probability", self.run_info.run.settings.threshold)

    def shades(self, predictions: Floats) -> str:
        return two_class_wash(predictions[..., 0], self.run_info.run.settings.threshold)

    def pushes(self, output: int) -> tuple[Key, Key]:
        no, yes = (Key("■", f"towards {self.run_info.class_names[i]}", look(i).css) for i in (0, 1))
        return no, yes


class ManyClasses(_Classes):
    def pushes(self, output: int) -> tuple[Key, Key]:
        return Key("■", "away from its class"), Key("■", "towards it", look(output).css)

    def push_legend(self) -> list[Key]:
        return [Key("", "in its class's colour: towards it"), Key("■", "away from it")]

    def plotted(self, output: int) -> Plotted:
        labels = self.run_info.labels
        return self._plotted(
            output, range(min(len(labels), CLASS_COLOURS)), f"P({labels[output]})", None
        )

    def shades(self, predictions: Floats) -> str:
        k = len(self.run_info.labels)
        sureness = (predictions.max(axis=-1) - 1 / k) / (1 - 1 / k)
        colours = [look(i).colour for i in range(k)]
        return wash(colours, predictions.argmax(axis=-1), 0.05 + 0.27 * sureness)


class Amount(Target):
    def column(self) -> Working:
        data = self.run_info.run.data
        return Working(self.run_info.target, lambda i: short_number(data.y.item(i)))

    def census(self, most: int = 4) -> str:
        y = self.run_info.run.data.y
        return f"values from {short_number(float(y.min()))} to {short_number(float(y.max()))}"

    def plotted(self, output: int) -> Plotted:
        return self._plotted

    def shades(self, predictions: Floats) -> str:
        above = (predictions[..., 0] - self._first_guess) / self._reach
        strength = 0.35 * np.abs(above).clip(max=1.3)
        return wash([look(0).colour, look(1).colour], (above > 0) * 1, strength)

    def dots(self, y: Floats, classes: Ints) -> tuple[Ints, list[Key]]:
        keys = [Key.of_class(i, self.dot_names()[i]) for i in (1, 0)]
        keys.append(Key("▒", "deeper: predicted further from it"))
        return (y[:, 0] > self._first_guess) * 1, keys

    def dot_names(self) -> list[str]:
        middle = self.run_info.show(self._first_guess)
        return [f"below {middle}", f"above {middle}"]

    def on_the_map(self, predictions: Floats) -> str:
        low, high = map(self.run_info.show, (predictions.min(), predictions.max()))
        return f"Across the map, the prediction runs from {low} to {high}."

    def pens(self) -> list[str]:
        values = np.quantile(self.run_info.run.data.y, [0, 0.5, 1], method="nearest")
        return [label_text(float(value)) for value in values]

    def standing(self, y: Floats, classes: Ints, predictions: Floats) -> str:
        return f"a prediction is off by {self.run_info.show(np.abs(y - predictions).mean())} on average"

    @cached_property
    def _plotted(self) -> Plotted:
        run, y = self.run_info.run, self.run_info.run.data.y[:, 0]
        low, high, worst = y.min(), y.max(), 0.0
        for finished in run.rounds:
            predictions = run.predictions(finished.scores)[:, 0]
            low, high = min(low, predictions.min()), max(high, predictions.max())
            worst = max(worst, float(np.abs(y - predictions).max()))
        return Plotted(
            rows=run.data.row_numbers,
            observed=y,
            looks=self.run_info.classes,
            legend=[Key.of_class(1, "observed")],
            quantity=shown(run.data.target, 20),
            limits=padded(low, high, 0.1),
            residual_limit=1.08 * worst or 1.0,
            threshold=None,
        )

    @property
    def _first_guess(self) -> float:
        return self.run_info.run.predictions(self.run_info.run.start).item()

    @cached_property
    def _reach(self) -> float:
        """The distance from the first guess within which most of the final predictions lie."""
        last = self.run_info.run.predictions(self.run_info.run.rounds[-1].scores)
        return float(np.quantile(np.abs(last - self._first_guess), 0.9)) or 1.0


TARGETS: dict[Task, type[Target]] = {
    Task.BINARY: TwoClasses,
    Task.MULTICLASS: ManyClasses,
    Task.REGRESSION: Amount,
}


def badge(run_info: RunInfo, index: int) -> Badge:
    return Badge(run_info.labels[index], int(index))
