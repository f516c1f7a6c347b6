"""Curves with labelled points on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints
from gbviz.render.figure import Json, line, padded, points, safe, values
from gbviz.render.palette import INK, PAPER, colour_named, look

SMOOTH = 81  # points on a curve


class CurveMark(NamedTuple):
    label: str
    x: float
    symbol: str
    glyph: str
    css: str


def span(*places: float, least: float = 1.0, share: float = 0.3) -> Floats:
    """Evenly spaced values that take in all the places, with room around them."""
    low, high = min(places), max(places)
    spare = max(0.0, least - (high - low)) / 2
    return np.linspace(*padded(low - spare, high + spare, share), SMOOTH)


def curve(
    x: Floats, y: Floats, colour: str = INK, dash: str = "solid", name: str = "Curve"
) -> Json:
    return line(values(x), values(y), colour, 2.5, dash=dash, name=name)


def row_points(x: Floats, y: Floats, rows: Ints, looks: Ints) -> Json:
    """Rows as their class's shape. Those that coincide share one label."""
    sharing: dict[tuple[float, float], list[int]] = {}
    for place, row in zip(zip(values(x), values(y), strict=True), rows.tolist(), strict=True):
        sharing.setdefault(place, []).append(row)
    names = {
        group[0]: ", ".join(map(str, group)) if len(group) < 4 else f"{len(group)} rows"
        for group in sharing.values()
    }
    marker = {
        "symbol": [look(index).symbol for index in looks],
        "color": [look(index).colour for index in looks],
        "size": _nested_sizes(x, y, looks),
        "line": {"color": PAPER, "width": 1},
    }
    trace = points(values(x), values(y), marker, customdata=rows.tolist(), name="Point")
    trace |= {"hovertext": [f"Row {row}" for row in rows], "hoverinfo": "text"}
    if len(rows) <= 12:
        text = [safe(names.get(row, "")) for row in rows.tolist()]
        trace |= {"mode": "markers+text", "text": text, "textposition": "top center"}
    return trace


def _nested_sizes(x: Floats, y: Floats, looks: Ints) -> list[int]:
    """A later point of another class is drawn smaller, so that both show."""
    first: dict[tuple[float, float], int] = {}
    places = zip(values(x), values(y), looks.tolist(), strict=True)
    return [18 if first.setdefault((a, b), kind) == kind else 10 for a, b, kind in places]


def marks_on(marks: Sequence[CurveMark], heights: Sequence[float]) -> Json:
    marker = {
        "symbol": [mark.symbol for mark in marks],
        "color": [colour_named(mark.css) for mark in marks],
        "size": [
            30 - 5 * index for index in range(len(marks))
        ],  # so that all show where they coincide
        "line": {"color": PAPER, "width": 1},
    }
    hover = [safe(mark.label) for mark in marks]
    return points([float(mark.x) for mark in marks], list(heights), marker, hovertext=hover)
