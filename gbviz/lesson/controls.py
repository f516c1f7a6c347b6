"""Fields and buttons on the stage. The player sends their `name` and value to the page."""

from collections.abc import Sequence
from html import escape

from gbviz.lesson.scene import Action, Html


def button(action: Action, css: str = "link live", is_current: bool = False) -> Html:
    current = ' aria-current="true"' if is_current else ""
    current += " data-default" if "primary" in css else ""
    return Html(
        f'<button class="{css}" data-action="{action.name}" data-value="{escape(action.value)}"'
        f"{current}>{escape(action.label)}</button>"
    )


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
