"""What all figures share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from markupsafe import escape

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.render.markup import Content, element, joined
from gbviz.render.palette import FAINT, FOLLOW, INK, LINE, MUTED, PAPER, colour_named, look

if TYPE_CHECKING:
    import plotly.graph_objects as go

Json = dict[str, Any]

# For an axis of names. By default, Plotly leaves out one that reaches past the chart's edge.
EVERY_LABEL: Json = {"automargin": True, "ticklabeloverflow": "allow"}


class Key(NamedTuple):
    """One entry of a legend, which the player draws beside the title."""

    glyph: str
    label: str
    css: str = "muted"

    @classmethod
    def of_class(cls, index: int, label: str) -> "Key":
        return cls(look(index).glyph, label, look(index).css)


@dataclass(frozen=True)
class Figure:
    title: str
    alt: str  # what it shows, for those who cannot see it
    data: list[Json]
    layout: Json
    legend: Sequence[Key] = ()
    spots: Mapping[int, tuple[float, float]] = field(default_factory=dict)  # by row, for its ring
    action: str = ""  # sent to the page when the plot is clicked
    takes_points: bool = False  # whether any place on it can be clicked, and not only its marks
    dragged: str = ""  # the name of what a drag across the plot moves
    slot: str = ""  # figures that share one are drawn in the same plot; by default, its place

    def to_plotly(self) -> "go.Figure":
        """With the title and legend that the player would draw beside it."""
        import plotly.graph_objects as go

        heading: list[Content] = [element("b", self.title)]
        for key in self.legend:
            glyph = element("span", key.glyph, style=f"color:{colour_named(key.css)}")
            heading += ["   ", glyph, " ", key.label]
        title = {"text": safe(joined(heading)), "font": {"size": 15}}
        margin = self.layout["margin"] | {"t": self.layout["margin"]["t"] + 50}
        style = {"title": title, "margin": margin, "paper_bgcolor": PAPER, "template": "none"}
        return go.Figure(self.data, self.layout | style)


def safe(text: object) -> str:
    """A label for Plotly, which reads tags, %{…} as a template and $…$ as maths.

    Text is escaped, and `Html` keeps its tags.
    """
    return str(escape(text)).replace("%", "&#37;").replace("$", "&#36;")


def values(array: Floats) -> list[float]:
    """Enough digits for a screen, and fewer bytes to send."""
    is_ordinary = array.size > 0 and 0.01 < (np.ptp(array) or abs(array).max()) < 1e9
    result: list[float] = (array.round(6) if is_ordinary else array).tolist()
    return result


def axis(title: str, low: float, high: float, **more: Any) -> Json:
    """A fixed axis, so that change from step to step is change in the data."""
    return {
        "title": {"text": safe(title), "standoff": 4},
        "range": [low, high],
        "type": "linear",
        "fixedrange": True,
        "constrain": "domain",  # to stay in proportion, the plot shrinks and the range stays
        "exponentformat": "power",  # and not 500µ or 1.8B
        "minexponent": 4,
        "automargin": not 0.01 <= max(abs(low), abs(high)) < 1e4,  # slow, so only for long labels
        "showgrid": False,
        "zeroline": False,
        "showline": True,
        "linecolor": LINE,
        "gridcolor": FAINT,
        "zerolinecolor": LINE,
        **more,
    }


def in_proportion(ratio: float = 1) -> Json:
    """For the y axis: one unit of it is drawn `ratio` times as long as one of x."""
    return {"scaleanchor": "x", "scaleratio": ratio}


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    margin = (high - low) * share or abs(high) * share or 1.0
    return float(low - margin), float(high + margin)


def frame(x: Json, y: Json, **more: Any) -> Json:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 58, "r": 10, "t": 6, "b": 42},
        "font": {"size": 14, "color": MUTED},
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": LINE, "font": {"size": 14, "color": INK}},
        "dragmode": False,
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        **more,
    }


def line(x: Sequence[Any], y: Sequence[Any], colour: str, width: float = 2, **more: Any) -> Json:
    style = {"color": colour, "width": width, "dash": more.pop("dash", "solid"), "simplify": False}
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style}
    return {**trace, "hoverinfo": "skip", **more}


def points(x: Sequence[Any], y: Sequence[Any], marker: Json, **more: Any) -> Json:
    hover = "text" if "hovertext" in more else "skip"
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": {"opacity": 1, **marker},
    }
    return {**trace, "hoverinfo": hover, "cliponaxis": False, **more}


def bars(x: Sequence[Any], y: Sequence[Any], marker: Json, **more: Any) -> Json:
    hover = "text" if "hovertext" in more else "skip"
    return {"type": "bar", "x": x, "y": y, "marker": marker, "hoverinfo": hover, **more}


def spots_of(rows: Ints, x: Floats | Ints, y: Floats) -> dict[int, tuple[float, float]]:
    return {int(row): (float(a), float(b)) for row, a, b in zip(rows, x, y, strict=True)}


def opacities(n_marks: int, focus: Mask | None) -> list[float]:
    """Marks that are out of focus are faint."""
    return [1.0] * n_marks if focus is None else np.where(focus, 1.0, 0.3).tolist()


def ring() -> Json:
    """A figure's last trace, if it has `spots`. The player moves it to the followed row."""
    marker = {"symbol": "circle-open", "size": 26, "color": FOLLOW, "line": {"width": 3}}
    return points([], [], marker)


def on_the_same_axes(one: Figure, other: Figure) -> tuple[Figure, Figure]:
    """Each axis that has the same title in both covers what either shows."""
    for side in "xaxis", "yaxis":
        own, others = one.layout[side], other.layout[side]
        if own["title"] == others["title"] and own.get("ticktext") == others.get("ticktext"):
            ends = [*own["range"], *others["range"]]
            one, other = (
                replace(
                    each,
                    layout=each.layout
                    | {side: each.layout[side] | {"range": [min(ends), max(ends)]}},
                )
                for each in (one, other)
            )
    return one, other
