"""The table on the stage: the user's columns, then this step's working."""

import math
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats, Ints, Mask
from gbviz.engine.dataset import Dataset
from gbviz.formatting import number
from gbviz.lesson.scene import Html

MOST_ROWS = 24
_MOST_FEATURES = 6
_LETTERS = 72  # across the table, on a projector


class Working(NamedTuple):
    """A computed column. `cell` gives the HTML for a row's index."""

    title: str
    cell: Callable[[int], str]
    is_new: bool = False  # it is what this step finds


def numbers(title: str, values: Floats, digits: int | None, is_new: bool = False) -> Working:
    return Working(title, lambda i: number(values.item(i), digits), is_new)


def short_number(value: float) -> str:
    """As typed, unless it has more decimals than a column has room for."""
    text = number(value, None)
    return f"{text[:9]}…" if len(text) > 10 and 0 < text.find(".") < 8 and "×" not in text else text


def rows_to_show(data: Dataset, focus: Mask | None, wanted: Sequence[int]) -> Ints:
    """All of a small table. Of a large one, the wanted rows and the first that are in focus."""
    if data.n_rows <= MOST_ROWS:
        return np.arange(data.n_rows)
    first = np.arange(MOST_ROWS) if focus is None else np.flatnonzero(focus)[:MOST_ROWS]
    return np.union1d(first, np.array(wanted, int))


def feature_columns(
    data: Dataset, shown: Ints, asked_about: Sequence[int], others: Sequence[Working]
) -> list[Working]:
    """As many as fit beside the `others`, starting with those that the tree asks about."""
    room = _LETTERS - sum(_letters(column, shown[:1]) for column in others)
    chosen: dict[int, Working] = {}
    for index in list(dict.fromkeys([*asked_about, *range(len(data.features))]))[:_MOST_FEATURES]:
        column = feature_column(data, index)
        room -= _letters(column, shown[:6])
        if chosen and room < 0:
            break
        chosen[index] = column
    return [chosen[index] for index in sorted(chosen)]


def feature_column(data: Dataset, index: int) -> Working:
    feature, values = data.features[index], data.x[index]

    def cell(row: int) -> str:
        value = values.item(row)
        if math.isnan(value):
            return '<i class="muted">blank</i>'
        return escape(feature.categories[int(value)]) if feature.categories else short_number(value)

    return Working(feature.name, cell)


def _letters(column: Working, rows: Ints) -> float:
    """Roughly how wide a column is. Its title may take two lines, in smaller type."""
    cells = [len(re.sub(r"<[^>]*>", "", column.cell(row))) for row in rows.tolist()]
    title = max(len(column.title) / 2, *map(len, column.title.split() or [""]))
    return min(20, max(0.85 * title, *cells)) + 2


def draw_table(
    data: Dataset,
    shown: Ints,
    columns: Sequence[Working],
    focus: Mask | None = None,
    example: int | None = None,
) -> Html:
    """The rows in `focus` are lit, and the `example` is scrolled into view."""
    new = [' class="new"' if column.is_new else "" for column in columns]
    head = "".join(
        f'<th scope="col"{css}><span title="{escape(column.title)}">{escape(column.title)}</span></th>'
        for column, css in zip(columns, new, strict=True)
    )
    lines = []
    for index in shown.tolist():
        row = data.row_numbers.item(index)
        cells = "".join(
            f"<td{css}>{c.cell(index)}</td>" for c, css in zip(columns, new, strict=True)
        )
        lit = (
            ' class="lit"'
            if focus is not None and focus[index]
            else (' class="example"' if index == example else "")
        )
        lines.append(
            f'<tr data-rows="{row}" data-follow="{row}"{lit}><th scope="row">'
            f'<button aria-label="Follow row {row}">{row}</button></th>{cells}</tr>'
        )
    caption = ""
    if len(shown) < data.n_rows:
        caption = (
            f'<p class="caption">{len(shown)} of {data.n_rows:,} rows. {follow_field(data)}</p>'
        )
    return Html(
        f'<div class="scroll"><table class="{"dense" if len(shown) > 7 else ""}">'
        f'<thead><tr><th scope="col">Row</th>{head}</tr></thead>'
        f"<tbody>{''.join(lines)}</tbody></table></div>{caption}"
    )


def follow_field(data: Dataset) -> Html:
    return Html(
        '<label class="live">Follow row <input type="number" name="follow" min="1" '
        f'max="{data.row_numbers[-1]}"></label>'
    )


def draw_grid(
    titles: Sequence[str],
    lines: Sequence[Sequence[str]],
    lit: int | None = None,
    is_new: bool = False,
) -> Html:
    """A table of plain text that is not about the user's rows.

    With `is_new`, the lit line is what this step finds.
    """
    lit_row = '<tr class="lit new">' if is_new else '<tr class="lit">'
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in titles)
    body = "".join(
        (lit_row if index == lit else "<tr>")
        + "".join(f"<td>{escape(cell)}</td>" for cell in line)
        + "</tr>"
        for index, line in enumerate(lines)
    )
    return Html(
        f'<div class="scroll" tabindex="0"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )
