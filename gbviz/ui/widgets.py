"""Streamlit widgets that show a value held elsewhere, and users' text shown as text."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Keywords that make a widget display `value` and report what the user picks."""
    state = st.session_state
    key = f"{state['page']}.{key}"

    def report() -> None:
        state[f"{key}.reported"] = True
        on_change(state[key])

    # Told on every run: a browser that missed the one telling would report the widget's default
    # as the user's choice. Not told what it has just reported, as the user may have moved on.
    if not state.pop(f"{key}.reported", False) or state.get(key) != value:
        state[key] = value
    return {"key": key, "on_change": report}


def message(*lines: str, is_problem: bool = False) -> None:
    """Streamlit's own boxes read Markdown, which would make a picture of a column name."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    kind = 'class="gb message problem" role="alert"' if is_problem else 'class="gb message"'
    st.html(f"<div {kind}>{paragraphs}</div>")


def file_stem(title: str) -> str:
    """A name for a download that every system accepts."""
    return re.sub(r"\W+", "-", re.sub(r"\.[a-z]{3,5}$", "", title)).strip("-").lower() or "gbviz"
