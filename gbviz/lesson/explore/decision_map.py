"""A run seen over two of its columns, with the others held at a typical value."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from gbviz.data.encode import cell_text
from gbviz.data.sampling import rows_to_draw
from gbviz.engine.arrays import Floats, Ints
from gbviz.engine.measures.quality import importances
from gbviz.engine.run import Run
from gbviz.formatting import count, listing
from gbviz.lesson.explore.evaluation import Evaluation
from gbviz.lesson.shared.run_info import value_name
from gbviz.lesson.shared.targets import Target
from gbviz.names import shown
from gbviz.render.figure import Figure, Key
from gbviz.render.map_charts import (
    Dots,
    Side,
    Tile,
    contribution,
    decision_map,
    picture,
    squared_up,
    tree_strip,
    with_ring,
)
from gbviz.render.markup import Html
from gbviz.render.palette import colour_named
from gbviz.render.sketches import Sketch, drawn

MOST_DOTS = 400
_THUMBNAILS = 9
_DOTS_IN_MINIATURE = 60
_MOST_GRIDS = 200  # of scores kept
_GRID_BYTES, _THUMBNAIL_BYTES = 33_000, 1000


def grid_bytes(run: Run) -> int:
    """An upper bound on what a decision map holds, once every tree has been looked at."""
    trees = len(run.rounds) * len(run.start)
    grids = min(trees, _MOST_GRIDS + len(run.start)) + len(run.data.features)
    return grids * _GRID_BYTES + trees * _THUMBNAIL_BYTES


class DecisionMap:
    def __init__(
        self, evaluation: Evaluation, names: Sequence[str], colours: Target | None = None
    ) -> None:
        """Where `names` does not give two columns, the most important ones are taken."""
        self.evaluation, self.run, data = evaluation, evaluation.run, evaluation.data
        self.colours = colours or evaluation.narration.target
        known = [feature.name for feature in data.features]
        asked = [known.index(name) for name in names if name in known]
        ranked = sorted(np.argsort(-importances(self.run)[-1], kind="stable")[:2].tolist())
        self.columns: list[int] = list(dict.fromkeys([*asked, *ranked]))[:2]
        sides = [Side.of(data.features[c], data.x[c]) for c in self.columns]
        self.sides = squared_up(*sides, *[Side.of(None, data.x[0])] * (2 - len(sides)))
        self.held = np.array([data.typical(column) for column in range(len(known))])
        self._thumbnails: dict[tuple[int, int], str] = {}

    @property
    def names(self) -> list[str]:
        return [self.evaluation.data.features[column].name for column in self.columns]

    def remark(self) -> str:
        """What the map does not show."""
        data = self.evaluation.data
        others = [
            f"{shown(feature.name)} at {value_name(feature, self.held[index])}"
            for index, feature in enumerate(data.features)
            if index not in self.columns
        ]
        remarks = []
        if others:
            remarks.append(f"The colours hold {listing(others, 5)}; each point has its own values.")
        if len(self._dotted) < data.n_rows:
            remarks.append(f"{len(self._dotted):,} of {data.n_rows:,} rows are drawn.")
        return " ".join(remarks)

    def figure(self, title: str, number: int, action: str = "") -> Figure:
        evaluation, rows = self.evaluation, self._dotted
        number = min(number, self.run.n_rounds)
        if evaluation.staircase:  # one numeric column needs no map
            figure = evaluation.staircase.fit_chart(number)
            return replace(figure, title=title)
        on_the_grid = self.run.predictions(self._scores(number))
        shades = self.colours.shades(on_the_grid.reshape(*self._shape, -1))
        predictions = self.run.predictions(evaluation.scores(number)[rows])
        errors = (
            np.abs(evaluation.data.y[rows] - predictions).max(axis=1)
            / self.colours.plotted(0).residual_limit
        )
        x, y = (place[rows] for place in self._places)
        looks, keys = self.colours.dots(
            evaluation.data.y[rows], evaluation.data.observed_classes[rows]
        )
        dots = Dots(
            x,
            y,
            evaluation.data.row_numbers[rows],
            looks,
            errors.clip(max=1),
            evaluation.is_held_out[rows],
            self.colours.dot_names(),
            predictions[np.arange(len(rows)), evaluation.data.y[rows].argmax(axis=1)],
        )
        legend = [
            *keys,
            Key("○", "held out")
            if evaluation.has_test
            else Key("", f"size: {evaluation.narration.run_info.error}"),
        ]
        alt = (
            f"{count(len(rows), 'row')}, by {listing([*map(shown, self.names)], 2)}. "
            + evaluation.narration.target.on_the_map(on_the_grid)
        )
        figure = decision_map(title, alt, self.sides, shades, dots, legend)
        return replace(figure, action=action, takes_points=bool(action))

    def miniature(self) -> Html:
        """The finished model, with no axes."""
        last, data = self.run.n_rounds, self.evaluation.data
        if staircase := self.evaluation.staircase:
            rows = rows_to_draw(data, ~np.isnan(data.x[0]), _DOTS_IN_MINIATURE)
            return drawn(
                Sketch("", (data.x[0, rows], data.y[rows, 0]), staircase.after(last).corners)
            )
        scores = self.run.scores_of(self._grid)
        return picture(self.colours.shades(self.run.predictions(scores).reshape(*self._shape, -1)))

    def ringed(self, figure: Figure, index: int) -> Figure:
        x, y = (float(place[index]) for place in self._places)
        return with_ring(figure, x, y, int(self.evaluation.data.row_numbers[index]))

    def strip(self, now: int) -> Html:
        """The trees around this one, each by itself."""
        trees = self.evaluation.narration.run_info.trees()
        here = (
            next((i for i, tree_info in enumerate(trees) if tree_info.round == now), 0)
            + len(self.run.start) // 2
        )
        first = max(0, min(here - _THUMBNAILS // 2, len(trees) - _THUMBNAILS))
        return tree_strip(
            [
                Tile(
                    f"trees/after/{m.round}",
                    m.short_title,
                    self._thumbnail(m.round, m.output),
                    m.round - now,
                )
                for m in trees[first : first + _THUMBNAILS]
            ],
            self.colours.push_legend(),
        )

    def cells_at(self, x: float, y: float) -> dict[str, str]:
        """A new row at a place on the map, as text by column."""
        row = self.held.copy()
        for column, side, place in zip(self.columns, self.sides, (x, y), strict=False):
            digits = 2 - int(np.floor(np.log10(side.high - side.low)))
            is_category = self.evaluation.data.features[column].is_category
            row[column] = (
                np.clip(round(place), 0, len(side.centres) - 1)
                if is_category
                else round(place, digits)
            )
        features = self.evaluation.data.features
        return {f.name: cell_text(f, v) for f, v in zip(features, row, strict=True)}

    @property
    def _shape(self) -> tuple[int, int]:
        return len(self.sides[1].centres), len(self.sides[0].centres)

    @cached_property
    def _grid(self) -> Floats:
        grid: Floats = np.repeat(self.held[:, None], np.prod(self._shape), axis=1)
        mesh = np.meshgrid(*(side.centres for side in self.sides))
        for column, places in zip(self.columns, mesh, strict=False):
            grid[column] = places.ravel()
        return grid

    def _scores(self, number: int) -> Floats:
        """The grid's scores, from the nearest round before that is kept."""
        kept, remainder = divmod(number, self._stride)
        scores = self._kept_scores[kept]
        for later in range(number - remainder + 1, number + 1):
            outputs = self.run.outputs(later, self._grid)
            scores = self.run.add(scores, outputs)
        return scores

    @property
    def _stride(self) -> int:
        return 1 + self.run.n_rounds * len(self.run.start) // _MOST_GRIDS

    @cached_property
    def _kept_scores(self) -> list[Floats]:
        return list(islice(self.run.staged_scores(self._grid), 0, None, self._stride))

    @cached_property
    def _places(self) -> list[Floats]:
        data = self.evaluation.data
        columns = [data.x[column] for column in self.columns] + [np.zeros(data.n_rows)]
        return [side.place(columns[i], seed=i) for i, side in enumerate(self.sides)]

    @cached_property
    def _dotted(self) -> Ints:
        return rows_to_draw(self.evaluation.data, ~np.isnan(sum(self._places)), MOST_DOTS)

    def _thumbnail(self, number: int, output: int) -> str:
        if (number, output) not in self._thumbnails:
            outputs = self.run.outputs(number, self._grid)[:, output].reshape(self._shape)
            scale = float(np.abs(self.run.rounds[1].trees[output].outputs).max()) or 1.0
            lowers, raises = (colour_named(key.css) for key in self.colours.pushes(output))
            self._thumbnails[number, output] = contribution(outputs, 1.5 * scale, lowers, raises)
        return self._thumbnails[number, output]
