"""Rows against one numeric column, where a sum of trees is a staircase."""

from typing import NamedTuple

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.render.figure import Json, Key, line, opacities, points, values
from gbviz.render.palette import INK, LINE, LIT_EDGE, look

MODEL = Key("━", "predicted", "ink")
BEFORE = Key("┅", "before")
CORRECTION = Key("━", "each leaf's mean", "lit-edge")


class Stairs(NamedTuple):
    edges: Floats  # from the left of the first step to the right of the last
    heights: Floats

    @property
    def corners(self) -> tuple[Floats, Floats]:
        return self.edges.repeat(2)[1:-1], self.heights.repeat(2)


def stairs(
    steps: Stairs, colour: str = INK, width: float = 3, name: str = "Predicted", **more: object
) -> Json:
    x, y = steps.corners
    return line(values(x), values(y), colour, width, name=name, meta={"isStairs": True}, **more)


def earlier_stairs(steps: Stairs, is_shown: bool) -> Json:
    return stairs(steps, LINE, 2, "Before", dash="dot", opacity=int(is_shown))


def correction(steps: Stairs, is_shown: bool) -> Json:
    return stairs(steps, LIT_EDGE, 3.5, "The tree", opacity=int(is_shown))


def stems(x: Floats, starts: Floats, ends: Floats, colour: str = LINE, width: float = 1.5) -> Json:
    """An upright line at each x."""
    across = [at for each in values(x) for at in (each, each, None)]
    up = [at for pair in zip(values(starts), values(ends), strict=True) for at in (*pair, None)]
    return line(across, up, colour, width)


def dots(
    x: Floats,
    y: Floats,
    rows: Ints,
    looks: Ints,
    focus: Mask | None = None,
) -> Json:
    """Each in its class's shape and colour."""
    styles = [look(index) for index in looks.tolist()]
    marker = {
        "symbol": [style.symbol for style in styles],
        "color": [style.colour for style in styles],
        "size": 13 if len(x) <= 24 else 9 if len(x) <= 100 else 6,
        "opacity": opacities(len(x), focus),
        "line": {"width": 0},
    }
    hover = [f"Row {row}" for row in rows.tolist()]
    return points(
        values(x), values(y), marker, customdata=rows.tolist(), hovertext=hover, name="Observed"
    )


def hollow(drawn: Json) -> Json:
    marker = drawn["marker"]
    symbols = [f"{symbol}-open" for symbol in marker["symbol"]]
    return drawn | {
        "name": "Held out",
        "marker": marker | {"symbol": symbols, "line": {"width": 2}},
    }
