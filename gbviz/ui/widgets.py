"""Streamlit widgets that show a value held elsewhere, and users' text shown as text."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st


def bound(key: str, value: object, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Keywords that make a widget display `value` and report what the user picks."""
    # On another page the same key is a new widget, which has not been told the value.
    key = f"{st.session_state['page']}.{key}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def message(*lines: str, is_problem: bool = False) -> None:
    """Streamlit's own boxes read Markdown, which would make a picture of a column name."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    kind = 'class="gb message problem" role="alert"' if is_problem else 'class="gb message"'
    st.html(f"<div {kind}>{paragraphs}</div>")


def file_stem(title: str) -> str:
    """A name for a download that every system accepts."""
    return re.sub(r"\W+", "-", re.sub(r"\.[a-z]{3,5}$", "", title)).strip("-").lower() or "gbviz"
