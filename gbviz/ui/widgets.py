"""Streamlit widgets that show a value held elsewhere, and users' text shown as text."""

import re
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import streamlit as st


def bound(
    key: str, value: object, on_change: Callable[[Any], object], **default: object
) -> dict[str, Any]:
    """Keywords that make a widget display `value` and report what the user picks.

    `default` names the widget's own keyword for its first value, if that is not `value`. It must
    be the present value: a browser that misses an update reports the default as the user's choice.
    """
    state, page = st.session_state, st.session_state["page"]
    key = f"{page}.{key}"  # on another page it is another widget

    def report() -> None:
        # To Streamlit, a late message from a page already left has changed every widget on it.
        if state["page"] == page or state.get(key, value) != value:
            on_change(state[key])

    if key not in state or state[key] != value:
        state[key] = value
    return {"key": key, "on_change": report, **(default or {"value": value})}


def bound_choice(
    key: str, options: Iterable[object], value: object, on_change: Callable[[Any], object]
) -> dict[str, Any]:
    """The same for a select box or radio buttons."""
    listed = list(options)
    index = listed.index(value) if value in listed else None
    return {"options": listed, **bound(key, value, on_change, index=index)}


def message(*lines: str, is_problem: bool = False) -> None:
    """Streamlit's own boxes read Markdown, which would make a picture of a column name."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    kind = 'class="gb message problem" role="alert"' if is_problem else 'class="gb message"'
    st.html(f"<div {kind}>{paragraphs}</div>")


def file_stem(title: str) -> str:
    """A name for a download that every system accepts."""
    return re.sub(r"\W+", "-", re.sub(r"\.[a-z]{3,5}$", "", title)).strip("-").lower() or "gbviz"
