"""Beside the stage: the example, its table, and the settings."""

from dataclasses import replace
from typing import Any

import streamlit as st

from gbviz.data.examples import EXAMPLES
from gbviz.engine.settings import LABELS, RANGES
from gbviz.formatting import count
from gbviz.limits import MAX_LEAVES, MAX_TREES
from gbviz.ui.editor import editor
from gbviz.ui.session import Session
from gbviz.ui.widgets import bound

# Slider stops: close together where learners work, and reaching the limits.
_ON_SLIDERS: dict[str, list[float]] = {
    "learning_rate": [0.01, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11))],
    "max_leaves": [*range(2, 9), 10, 12, 16, 24, 32, 48, MAX_LEAVES],
    "n_trees": [*range(1, 7), 8, 10, 15, 20, 30, 50, 100, 200, 300, MAX_TREES],
}


def sidebar(session: Session) -> None:
    with st.sidebar:
        example_picker(session)
        editor(session)
        settings_panel(session)


def settings_panel(session: Session) -> None:
    for name, stops in _ON_SLIDERS.items():
        _slider(session, name, stops)
    st.toggle(
        "Round like the video",
        help="Round every number to one decimal and carry it forward, as one would by hand.",
        **bound(
            "is_rounded",
            session.workspace.settings.decimals == 1,
            lambda is_on: set_setting(session, "decimals", 1 if is_on else None),
        ),
    )
    if own := len(session.workspace.own_splits):
        st.button(
            f"✎ Undo {count(own, 'split')} that you chose",
            on_click=lambda: session.change(lambda old: replace(old, own_splits={})),
        )
    more = st.expander("More settings", key="more_settings", on_change="rerun")
    if more.open:
        with more:
            _more_settings(session)
    if about := EXAMPLES.get(session.workspace.title):
        st.caption(about.about)


def example_picker(session: Session) -> None:
    title = session.workspace.title
    st.selectbox(
        "Example",
        [*EXAMPLES, *sorted({title, *session.drafts} - EXAMPLES.keys())],
        label_visibility="collapsed",
        filter_mode=None,
        **bound("example", title, session.reopen),
    )


def positive_picker(session: Session) -> None:
    workspace = session.workspace
    labels, positive = workspace.labels[:200], workspace.settings.positive
    st.selectbox(
        "Positive class",
        list(dict.fromkeys(labels if positive is None else [*labels, positive])),
        help="The class whose probability is predicted. Any others count as one.",
        **_setting(session, "positive"),
    )


def set_setting(session: Session, name: str, value: object) -> None:
    session.change(lambda workspace: workspace.with_settings(**{name: value}))


def _setting(session: Session, name: str, key: str = "") -> dict[str, Any]:
    value = getattr(session.workspace.settings, name)
    return bound(key or name, value, lambda new: set_setting(session, name, new))


def _slider(session: Session, name: str, stops: list[Any]) -> None:
    options = sorted({*stops, getattr(session.workspace.settings, name)})
    st.select_slider(
        LABELS[name], options, help=RANGES[name].meaning + ".", **_setting(session, name)
    )


def _more_settings(session: Session) -> None:
    positive_picker(session)
    for name in sorted(RANGES, key=lambda name: name in _ON_SLIDERS):
        allowed = RANGES[name]
        numbers: dict[str, Any] = {
            "min_value": allowed.kind(allowed.low),
            "max_value": allowed.kind(allowed.high),
            "value": None if allowed.optional else "min",
            "step": 1 if allowed.kind is int else 0.05,
        }
        st.number_input(
            LABELS[name] + ", typed" * (name in _ON_SLIDERS),
            **numbers,
            format="%g" if allowed.kind is float else "%d",
            placeholder="Off",
            help=allowed.meaning + ".",
            **_setting(session, name, f"{name}.typed"),
        )
