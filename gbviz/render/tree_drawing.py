"""A tree as SVG: top down while it is small, and as an indented outline once it is not."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from gbviz.engine.tree import NO, ROOT, YES
from gbviz.render.markup import Html
from gbviz.render.palette import look

MOST_CHIPS = 14  # with more rows than this, a leaf gives counts and not the rows themselves

_CHIP, _CHIPS_A_LINE = 24, 7
_LEVEL, _BOX, _GAP = 64, 32, 12
_LINE, _INDENT = 25, 18


class Chip(NamedTuple):
    """One row, sitting in a node."""

    row: int
    look: int
    faded: bool = False


@dataclass
class Box:
    """One node. It is a question if its children are in the picture, and a leaf otherwise."""

    label: str
    rows: Sequence[int] = ()  # those of the table's rows on screen that pass through
    tally: Sequence[tuple[int, str]] = ()  # counts, each with the look of its class
    chips: Sequence[Chip] = ()
    edge: str = ""  # the answer that leads here
    classes: set[str] = field(default_factory=set)
    action: tuple[str, str] | None = None  # a name and value, sent to the page on a click


Picture = Mapping[str, Box]  # by path


def is_large(leaves: Sequence[str]) -> bool:
    return len(leaves) > 4


def draw_tree(
    picture: Picture, leaves: Sequence[str], title: str, is_compact: bool = False
) -> Html:
    """`leaves` are the finished tree's, so that nodes keep their places while it grows."""
    large = is_large(leaves)
    width, height, body = (
        _outline(picture)
        if large
        else _top_down(picture, leaves, 0 if is_compact else 124 if len(leaves) < 4 else 104)
    )
    spoken = "; ".join(f"{picture[p].edge} {picture[p].label}".strip() for p in sorted(picture))
    size = f"width:{width / 16:.1f}em" if large else f"max-width:{width / 13:.1f}em"
    return Html(
        f'<div class="plate"><h3>{escape(title)}</h3><button class="save" '
        'aria-label="Save the tree as a picture">PNG</button><div class="scroll" tabindex="0">'
        f'<svg class="drawing {"outline" if large else "top-down"}" role="group" '
        f'aria-label="{escape(f"{title}: {spoken}")}" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'style="{size}">{body}</svg></div></div>'
    )


def _top_down(picture: Picture, leaves: Sequence[str], room: float) -> tuple[float, float, str]:
    centre = _centres(picture, leaves, room)
    edges, nodes, chips = [], [], dict[int, str]()
    left, right, bottom = 0.0, centre["width"], 0.0
    for path, box in sorted(picture.items()):
        x, y = centre[path], 3 + len(path) * _LEVEL
        is_leaf = path + YES not in picture
        width, height = _size(box) if is_leaf else (_text_width(box.label) + 22, _BOX)
        left, right = min(left, x - width / 2 - 3), max(right, x + width / 2 + 3)
        bottom = max(bottom, y + height + 3)
        if path != ROOT:
            edges.append(_edge(box, centre[path[:-1]], y - _LEVEL + _BOX, x, y))
        inside = _label(box, x, y + 21, "middle") if box.label else ""
        top = y + (27 if box.label else 5)
        if is_leaf and not box.chips:
            inside += _tally(box, x, top + 16, "middle")
        if is_leaf:
            chips |= _chips(box.chips, x, top)
        nodes.append(_node(box, is_leaf, (x - width / 2, y, width, height), inside))
    bottom = max(bottom, max(map(len, leaves)) * _LEVEL + 62)
    # Chips keep one order, so that each is the same element from step to step and can glide.
    layers = ["".join(edges), "".join(nodes), "".join(chips[row] for row in sorted(chips))]
    body = "".join(f'<g transform="translate({-left:.0f})">{layer}</g>' for layer in layers)
    return right - left, bottom, body


def _centres(picture: Picture, leaves: Sequence[str], room: float) -> dict[str, float]:
    """Each leaf gets at least `room`, for the label that it will have."""
    questions = [_text_width(box.label) for path, box in picture.items() if path + YES in picture]
    is_forked = any(YES + YES in p for p in leaves) and any(NO + YES in p for p in leaves)
    slot = max([room, *(_size(picture[p])[0] for p in leaves if p in picture)]) + (
        _GAP if room else _GAP / 2
    )
    if is_forked:  # two questions side by side, each over at least two leaves
        slot = max([slot, *((width + 34) / 2 for width in questions)])
    centre = {path: (index + 0.5) * slot for index, path in enumerate(leaves)}
    inner = {path[:depth] for path in leaves for depth in range(len(path))}
    for path in sorted(inner, key=len, reverse=True):
        centre[path] = (centre[path + YES] + centre[path + NO]) / 2
    return centre | {"width": slot * len(leaves)}


def _size(leaf: Box) -> tuple[float, float]:
    lines = max(1, -(-len(leaf.chips) // _CHIPS_A_LINE))
    below = min(len(leaf.chips), _CHIPS_A_LINE) * _CHIP or _text_width(_tally_text(leaf))
    return max(_text_width(leaf.label), below, 40) + 16, (31 if leaf.label else 10) + lines * _CHIP


def _edge(box: Box, x0: float, y0: float, x1: float, y1: float) -> str:
    side, middle = (-1 if x1 < x0 else 1), (y0 + y1) / 2
    return (
        f'<g class="{" ".join(["edge", *sorted(box.classes)])}"{_rows(box)}>'
        f'<path d="M{x0:.0f} {y0:.0f}L{x1:.0f} {y1:.0f}"/>'
        f'<text x="{(x0 + x1) / 2 + side * 14:.0f}" y="{middle:.0f}" '
        f'text-anchor="{"end" if side < 0 else "start"}">{escape(box.edge)}</text></g>'
    )


def _chips(chips: Sequence[Chip], centre: float, top: float) -> dict[int, str]:
    drawn = {}
    for index, chip in enumerate(chips):
        line, place = divmod(index, _CHIPS_A_LINE)
        in_line = min(len(chips) - line * _CHIPS_A_LINE, _CHIPS_A_LINE)
        x, y = centre + (place - (in_line - 1) / 2) * _CHIP, top + (line + 0.5) * _CHIP
        style = look(chip.look)
        shape = _CHIP_SHAPES.get(style.symbol, _CHIP_SHAPES["other"])
        drawn[chip.row] = (
            f'<g class="chip {style.css}{" faded" if chip.faded else ""}" data-rows="{chip.row}" '
            f'data-follow="{chip.row}" style="transform:translate({x:.0f}px,{y:.0f}px)">'
            f'{shape}<text y="4.5">{chip.row}</text></g>'
        )
    return drawn


_CHIP_SHAPES = {
    "circle": '<circle r="10.5"/>',
    "square": '<rect x="-9.5" y="-9.5" width="19" height="19" rx="1"/>',
    "triangle-up": '<path d="M0-13L12 9H-12Z"/>',
    "other": '<path d="M0-12L11-6V6L0 12L-11 6V-6Z"/>',
}


def _outline(picture: Picture) -> tuple[float, float, str]:
    paths = sorted(picture)
    top = {path: 2 + index * _LINE for index, path in enumerate(paths)}
    parts, right = [], 0.0
    for path in paths:
        box, y, is_leaf = picture[path], top[path], path + YES not in picture
        x = 2.0 + len(path) * _INDENT
        if path != ROOT:
            parts.append(
                f'<g class="{" ".join(["edge", *sorted(box.classes)])}"{_rows(box)}>'
                f'<path d="M{x - 11:.0f} {top[path[:-1]] + _LINE - 4}V{y + 11}h9"/>'
                f'<text x="{x:.0f}" y="{y + 15}">{escape(box.edge)}</text></g>'
            )
            x += max(_text_width(box.edge) * 0.88, 24) + 4
        label_width = _text_width(box.label) + 8 if box.label else 0
        width = label_width + 10 + (_text_width(_tally_text(box)) if is_leaf else 0)
        inside = _label(box, x + 8, y + 16, "start")
        if is_leaf:
            inside += _tally(box, x + 8 + label_width, y + 16, "start")
        parts.append(_node(box, is_leaf, (x, y, width, _LINE - 3), inside))
        right = max(right, x + width + 3)
    return right, len(paths) * _LINE + 3, "".join(parts)


def _node(box: Box, is_leaf: bool, area: tuple[float, float, float, float], inside: str) -> str:
    classes = " ".join(["node", "leaf" if is_leaf else "question", *sorted(box.classes)])
    click = ""
    if box.action:
        name, value = box.action
        click = f' data-action="{name}" data-value="{value}" role="button" tabindex="0"'
    rect = '<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="7"/>'.format(*area)
    return f'<g class="{classes}"{_rows(box)}{click}>{rect}{inside}</g>'


def _rows(box: Box) -> str:
    return f' data-rows="{" ".join(map(str, box.rows))}"'


def _label(box: Box, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(box.label)}</text>'


def _tally_text(box: Box) -> str:
    return "  ".join(f"{look(index).glyph}{amount}" for index, amount in box.tally)


def _tally(box: Box, x: float, y: float, anchor: str) -> str:
    spans = " ".join(
        f'<tspan class="{look(index).css}">{look(index).glyph}{amount}</tspan>'
        for index, amount in box.tally
    )
    return f'<text class="tally" x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{spans}</text>'


def _text_width(text: str) -> float:
    """A generous estimate, since the server cannot measure the browser's font."""
    if text.isascii():
        return 7.6 * len(text) + 2.6 * sum(map(str.isupper, text))
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return 7.8 * len(text) + 2.6 * sum(map(str.isupper, text)) + 8 * wide
