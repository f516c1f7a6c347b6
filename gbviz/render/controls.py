"""Fields and buttons on the stage. The player sends their `name` and value to the session."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from gbviz.formatting import number
from gbviz.render.grid import MOST_CHOICES
from gbviz.render.markup import Html

_JUMP = "go"


class StageButton(NamedTuple):
    label: str
    name: str
    value: str = ""


class Marked(NamedTuple):
    chosen: int
    is_right: bool
    reply: str


def jump(label: str, place: str) -> StageButton:
    """To another step of the same deck, which needs no session."""
    return StageButton(label, _JUMP, place)


def button(
    pressed: StageButton, css: str = "link", is_current: bool = False, repeats: bool = False
) -> Html:
    """With `repeats`, a double click counts twice."""
    more = (' aria-current="true"' if is_current else "") + (" data-repeats" if repeats else "")
    return Html(f'<button class="{css}" {sends(pressed)}{more}>{escape(pressed.label)}</button>')


def default_button(pressed: StageButton) -> Html:
    """Enter in an unchanged field presses it."""
    return Html(
        f'<button class="big primary" {sends(pressed)} data-default>{escape(pressed.label)}</button>'
    )


def tabs(name: str, labels: dict[str, str], current: str) -> Html:
    buttons = (
        button(StageButton(text, name, key), "", key == current) for key, text in labels.items()
    )
    return Html("".join(buttons))


def cards(buttons: Iterable[tuple[StageButton, str]]) -> Html:
    """Each with a line about it."""
    inner = "".join(
        f"<button {sends(pressed)}><b>{escape(pressed.label)}</b>{escape(about)}</button>"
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


def options(buttons: Sequence[StageButton], marked: Marked | None) -> Html:
    """The reply stands under the option chosen."""
    items = []
    for index, pressed in enumerate(buttons):
        reply = ""
        if marked and index == marked.chosen:
            css, verdict = ("class-2", "✓ Right") if marked.is_right else ("class-0", "✗ Not quite")
            reply = f'<b class="{css}">{verdict}.</b> {escape(marked.reply)}'
        items.append(
            f'<div><button {sends(pressed)} aria-pressed="{str(bool(reply)).lower()}">'
            f'{escape(pressed.label)}</button><p aria-live="polite">{reply}</p></div>'
        )
    return Html(f'<div class="options">{"".join(items)}</div>')


def slider(
    label: str,
    action: str,
    value: float,
    name: str = "",
    span: tuple[float, float, float] = (0, 1, 0.01),
) -> Html:
    """`span` is its ends and its step. With a `name`, it sends that too, and shows its value."""
    low, high, step = span
    shown = f'<b aria-hidden="true">{number(value, None)}</b>' if name else ""
    return Html(
        f'<label class="slider"><span>{escape(label)}</span> <input type="range" name="{name}" '
        f'data-action="{action}" min="{low}" max="{high}" step="{step}" value="{value}">{shown}</label>'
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


def sends(pressed: StageButton) -> str:
    if pressed.name == _JUMP:
        return f'data-go="{escape(pressed.value)}"'
    return f'data-action="{pressed.name}" data-value="{escape(pressed.value)}"'
