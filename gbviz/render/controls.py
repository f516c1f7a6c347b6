"""Fields and buttons on the stage. The player sends their `name` and value to the session."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from gbviz.render.grid import MOST_CHOICES
from gbviz.render.markup import Html


class StageButton(NamedTuple):
    label: str
    name: str
    value: str = ""


def button(pressed: StageButton, css: str = "link live", is_current: bool = False) -> Html:
    more = ' aria-current="true"' if is_current else ""
    return Html(f'<button class="{css}" {_sends(pressed)}{more}>{escape(pressed.label)}</button>')


def default_button(pressed: StageButton) -> Html:
    """Enter in an unchanged field presses it."""
    return Html(
        f'<button class="big primary" {_sends(pressed)} data-default>{escape(pressed.label)}</button>'
    )


def tabs(name: str, labels: dict[str, str], current: str) -> Html:
    buttons = (
        button(StageButton(text, name, key), "", key == current) for key, text in labels.items()
    )
    return Html("".join(buttons))


def cards(buttons: Iterable[tuple[StageButton, str]]) -> Html:
    """Each with a line about it."""
    inner = "".join(
        f"<button {_sends(pressed)}><b>{escape(pressed.label)}</b>{escape(about)}</button>"
        for pressed, about in buttons
    )
    return Html(f'<div class="cards">{inner}</div>')


def select(label: str, name: str, options: Sequence[str], chosen: int) -> Html:
    """Its value is the chosen option's index."""
    items = "".join(
        f'<option value="{index}"{" selected" if index == chosen else ""}>{escape(text)}</option>'
        for index, text in enumerate(options)
    )
    return Html(f'<label>{escape(label)} <select data-action="{name}">{items}</select></label>')


def slider(label: str, name: str, value: float) -> Html:
    """From 0 to 1."""
    return Html(
        f'<label class="slider"><span>{escape(label)}</span> <input type="range" '
        f'data-action="{name}" min="0" max="1" step="0.01" value="{value}"></label>'
    )


def follow_field(last_row: int) -> Html:
    return Html(
        '<label class="live">Follow row <input type="number" name="follow" min="1" '
        f'max="{last_row}"></label>'
    )


def row_form(name: str, fields: Iterable[tuple[str, str, Sequence[str]]]) -> Html:
    """Each field is a column's name, its text, and the labels to offer."""
    inner = "".join(
        f'<label><span>{escape(column)}</span><input name="{escape(column)}" value="{escape(text)}" '
        f'data-action="{name}" data-choices="{escape(json.dumps(labels[:MOST_CHOICES]))}" '
        'placeholder="blank" autocomplete="off"></label>'
        for column, text, labels in fields
    )
    return Html(f'<div class="form scroll">{inner}</div>')


def answer_form(typed: str, problem: int) -> Html:
    """`problem` makes each one's field differ, so that the player empties it."""
    return Html(
        '<form data-submit="answer"><label>Your answer <input name="answer" autocomplete="off" '
        'placeholder="A number, or working" title="Such as 0.67, ln(2/3) or 0.69 + 0.8 × −0.77" '
        f'value="{escape(typed)}" data-problem="{problem}"></label> '
        '<button class="big">Check</button></form>'
    )


def _sends(pressed: StageButton) -> str:
    return f'data-action="{pressed.name}" data-value="{escape(pressed.value)}"'
