"""The model over two columns: a decision map, and each tree's own part in it."""

import base64
import struct
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.dataset import Feature
from gbviz.names import all_shown, shown
from gbviz.render import words
from gbviz.render.figure import (
    EVERY_LABEL,
    Figure,
    Json,
    Key,
    axis,
    frame,
    in_proportion,
    padded,
    points,
    ring,
    safe,
    values,
)
from gbviz.render.markup import Html, element
from gbviz.render.palette import PAPER, look

CELLS = 64  # along a numeric side of the map
_ALIKE = 0.5  # of two ranges together, the share that both cover


class Side(NamedTuple):
    """One axis of the map."""

    feature: Feature | None  # None when the table has only one
    centres: Floats
    low: float
    high: float

    @classmethod
    def of(cls, feature: Feature | None, column: Floats) -> "Side":
        if feature is None or feature.categories is not None:
            n = max(1, min(CELLS, len(feature.categories or ()) if feature else 1))
            return cls(feature, np.arange(float(n)), -0.5, n - 0.5)
        known = column[~np.isnan(column)]
        low, high = padded(known.min(), known.max()) if len(known) else (0.0, 1.0)
        return cls.between(feature, low, high)

    @classmethod
    def between(cls, feature: Feature | None, low: float, high: float) -> "Side":
        return cls(feature, low + (np.arange(CELLS) + 0.5) * (high - low) / CELLS, low, high)

    def share(self, value: float) -> float:
        """How far along it a value lies."""
        return (value - self.low) / (self.high - self.low)

    def place(self, column: Floats, seed: int) -> Floats:
        """Where many rows share a value they are scattered a little, so as not to hide each other."""
        gap = 1.0
        if self.feature and not self.feature.is_category:
            levels = np.unique(column[~np.isnan(column)])
            if not 1 < len(levels) <= min(12, len(column) / 5):
                return column
            gap = min(np.diff(levels).min(), (self.high - self.low) / 6)
        return column + gap * np.random.default_rng([seed, CELLS]).uniform(-0.3, 0.3, len(column))

    def axis(self) -> Json:
        if self.feature is None:
            return axis("", self.low, self.high, showticklabels=False)
        plain = axis(shown(self.feature.name), self.low, self.high)
        if self.feature.categories is None:
            return plain
        names = list(map(safe, all_shown(self.feature.categories[: len(self.centres)], 14)))
        return plain | {"tickvals": values(self.centres), "ticktext": names} | EVERY_LABEL


def are_alike(one: Side, other: Side) -> bool:
    """Whether both are numbers over much the same range, as two measures in one unit are."""
    if any(side.feature is None or side.feature.is_category for side in (one, other)):
        return False
    shared = min(one.high, other.high) - max(one.low, other.low)
    return shared > _ALIKE * (max(one.high, other.high) - min(one.low, other.low))


def squared_up(one: Side, other: Side) -> list[Side]:
    """Sides that are alike get one range, so that a circle is drawn round."""
    if not are_alike(one, other):
        return [one, other]
    low, high = min(one.low, other.low), max(one.high, other.high)
    return [Side.between(side.feature, low, high) for side in (one, other)]


class Dots(NamedTuple):
    x: Floats
    y: Floats
    rows: Ints
    looks: Ints
    sizes: Floats  # 0 is the usual least, and 1 is large
    is_held_out: Mask
    names: Sequence[str]  # of each look
    predicted: Floats  # with many classes, the probability of the row's own


def decision_map(
    title: str, alt: str, sides: Sequence[Side], shades: str, dots: Dots, legend: Sequence[Key]
) -> Figure:
    """`shades` is a picture from `wash`."""
    across, up = sides
    y = up.axis() | (in_proportion() if are_alike(across, up) else {})
    layout = frame(across.axis(), y, hoverdistance=9, images=[_backdrop(shades, sides)])
    data = []
    for kind in np.unique(dots.looks):
        for is_held_out in np.unique(dots.is_held_out):
            some, style = (dots.looks == kind) & (dots.is_held_out == is_held_out), look(kind)
            marker = {
                "symbol": style.symbol + ("-open" if is_held_out else ""),
                "color": style.colour,
                "opacity": 0.85,
                "size": (7 + 5 * (len(dots.rows) < 50) + 12 * dots.sizes[some]).round().tolist(),
                "line": {"color": PAPER, "width": 1.5 if is_held_out else 0.7},
            }
            rows = dots.rows[some].tolist()
            trace = points(values(dots.x[some]), values(dots.y[some]), marker, customdata=rows)
            trace["name"] = safe(f"{'Held out' if is_held_out else 'Observed'}: {dots.names[kind]}")
            trace["meta"] = {"predicted": values(dots.predicted[some])}
            data.append(
                trace | {"hovertemplate": "Row %{customdata}<extra></extra>", "hoverinfo": "all"}
            )
    return Figure(title, alt, data, layout, legend)


def with_ring(figure: Figure, x: float, y: float, row: int) -> Figure:
    data = [*figure.data, ring() | {"x": [x], "y": [y]}]
    return replace(figure, data=data, legend=[*figure.legend, Key("◯", f"row {row}", "follow")])


def wash(colours: Sequence[str], which: Ints, strength: Floats) -> str:
    """A picture in which each cell has one of `colours`, from clear (0) to strong (1).

    Being see-through, it suits a light page and a dark one.
    """
    rgb = np.array([[*bytes.fromhex(colour[1:])] for colour in colours], np.uint8)[which]
    pixels = np.dstack([rgb, (strength.clip(0, 1) * 255).astype(np.uint8)])[::-1]
    return "data:image/png;base64," + base64.b64encode(png(pixels)).decode()


def two_class_wash(p: Floats, threshold: float) -> str:
    """Deeper where the probability is further from the threshold."""
    room = np.where(p >= threshold, 1 - threshold, threshold).astype(float).clip(0.01)
    sureness = np.abs(p - threshold) / room
    return wash([look(0).colour, look(1).colour], (p >= threshold) * 1, 0.05 + 0.27 * sureness)


def contribution(outputs: Floats, scale: float, lowers: str, raises: str) -> str:
    return wash([lowers, raises], (outputs > 0).astype(int), np.sqrt(np.abs(outputs) / scale))


def _backdrop(source: str, sides: Sequence[Side]) -> Json:
    across, up = sides
    place = {
        "x": across.low,
        "y": up.high,
        "sizex": across.high - across.low,
        "sizey": up.high - up.low,
    }
    return {
        "source": source,
        "xref": "x",
        "yref": "y",
        "sizing": "stretch",
        "layer": "below",
        **place,
    }


def picture(source: str) -> Html:
    return element("img", alt="", src=source)


class Tile(NamedTuple):
    """One tree's own part of a map."""

    place: str
    label: str
    picture: str
    offset: int  # in rounds, from the one on show


def tree_strip(tiles: Sequence[Tile], keys: Sequence[Key]) -> Html:
    buttons = (
        element(
            "button",
            picture(tile.picture),
            element("span", tile.label),
            data_go=tile.place,
            class_="later" if tile.offset > 0 else None,
            aria_current="true" if tile.offset == 0 else None,
        )
        for tile in tiles
    )
    key = element("p", element("b", "What each tree adds"), words.legend(keys))
    return element("div", key, buttons, class_="strip")


def png(pixels: NDArray[np.uint8]) -> bytes:
    """`pixels` is (height, width, RGBA)."""
    height, width, _ = pixels.shape
    lines = b"".join(b"\0" + line.tobytes() for line in pixels)  # each with no filter
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits a channel, RGBA
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(lines, 3), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
