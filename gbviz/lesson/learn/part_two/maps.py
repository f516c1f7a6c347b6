"""Maps of any model of two classes over two features."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.measures.quality import errors_of
from gbviz.formatting import percent
from gbviz.render.figure import Figure, Key
from gbviz.render.map_charts import Dots, Side, decision_map, squared_up, two_class_wash

Predictor = Callable[[Floats], Floats]  # from (features, rows) to each row's probability


def share_right(data: Dataset, predict: Predictor) -> float:
    is_right = errors_of(data, predict(data.x)[:, None]) == 0
    return float(is_right.mean())


def class_map(title: str, data: Dataset, predict: Predictor, sizes: Floats | None = None) -> Figure:
    """With `sizes`, 0 is a small point and 1 is a large one."""
    sides, grid = _grid_over(data)
    p = predict(grid.reshape(2, -1)).reshape(grid.shape[1:])
    names = list(map(str, data.classes))
    sizes = np.full(data.n_rows, 0.25) if sizes is None else sizes
    none_held_out = np.zeros(data.n_rows, bool)
    x, y = data.x
    dots = Dots(
        x, y, data.row_numbers, data.observed_classes, sizes, none_held_out, names, predict(data.x)
    )
    legend = [Key.of_class(i, names[i]) for i in (1, 0)]
    alt = f"The model answers {names[1]} on {percent(float((p >= 0.5).mean()))} of the map."
    figure = decision_map(title, alt, sides, two_class_wash(p, 0.5), dots, legend)
    return replace(figure, layout=figure.layout | {"hovermode": False})


@lru_cache(maxsize=8)
def _grid_over(data: Dataset) -> tuple[list[Side], Floats]:
    sides = squared_up(*map(Side.of, data.features, data.x))
    return sides, np.array(np.meshgrid(*(side.centres for side in sides)))
