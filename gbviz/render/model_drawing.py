"""A whole model as the sum that it is: first leaf + rate × tree + …, all at one scale."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gbviz.render.markup import Html, element
from gbviz.render.tree_drawing import (
    MOST_TOP_DOWN,
    Drawing,
    Picture,
    centres,
    plate,
    spoken,
    top_down,
)

_ROOM = 1320  # any wider, and the whole would have to shrink too far to read
_LETTER, _EM = 9.5, 16


class Addend(NamedTuple):
    title: str
    picture: Picture
    leaves: Sequence[str]


def draw_model(start: Addend, times: str, n_trees: int, tree: Callable[[int], Addend]) -> Html:
    """The first and last tree, and as many others as fit.

    `times` stands before each tree, and `tree` is given a number from 1.
    """
    after_a_gap = f"+ … {times}" if times else "…"
    terms = [_Term.of("", start), *([_Term.of(times, tree(1))] if n_trees else [])]
    last = [_Term.of(after_a_gap, tree(n_trees))] if n_trees > 1 else []
    for number in range(2, n_trees):
        term = _Term.of(times, tree(number))
        if sum(each.width for each in [*terms, term, *last]) > _ROOM:
            break
        terms.append(term)
    terms += [term._replace(sign=times) for term in last] if len(terms) == n_trees else last
    sizes = {
        "width": sum(term.width for term in terms),
        "widest": max(term.width for term in terms),
        "height": max(term.drawing.height for term in terms) + 26,
    }
    style = ";".join(f"--{name}:{size / _EM:.1f}" for name, size in sizes.items())
    return element("div", (term.html for term in terms), class_="model", style=style)


class _Term(NamedTuple):
    sign: str
    addend: Addend
    drawing: Drawing

    @classmethod
    def of(cls, sign: str, addend: Addend) -> "_Term":
        _, picture, leaves = addend
        is_large = len(leaves) > MOST_TOP_DOWN
        return cls(sign, addend, _silhouette(leaves) if is_large else top_down(picture, leaves))

    @property
    def width(self) -> float:
        return self.drawing.width + _LETTER * len(self.sign) + _EM

    @property
    def html(self) -> Html:
        size = f"width:{self.drawing.width / _EM:.1f}em"
        drawn = plate(self.drawing, self.addend.title, spoken(self.addend.picture), "", size)
        return element("div", element("span", self.sign), drawn, class_="term")


def _silhouette(leaves: Sequence[str]) -> Drawing:
    """The shape of a tree that is too large to label."""
    width, height, depth = 260, 170, max(map(len, leaves))
    place = {
        path: f"{x * width / len(leaves):.0f} {4 + len(path) * (height - 8) / depth:.0f}"
        for path, x in centres(leaves).items()
    }
    branches = "".join(f"M{place[path[:-1]]}L{place[path]}" for path in place if path)
    return Drawing(width, height, element("g", element("path", d=branches), class_="edge"))
