"""Beside the stage: the example, its table, and the settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from gbviz.data.examples import EXAMPLES
from gbviz.engine.settings import CHOICES, LABELS, RANGES, UNUSED_BY
from gbviz.formatting import count, number
from gbviz.limits import MAX_LEAVES, MAX_TREES
from gbviz.ui.editor import editor
from gbviz.ui.session import Session
from gbviz.ui.widgets import bound, bound_choice

# Slider stops: close together where learners work, and reaching the limits.
_STOPS: dict[str, list[float]] = {
    "learning_rate": [0.01, 0.02, 0.05, *(tenths / 10 for tenths in range(1, 11))],
    "max_leaves": [*range(2, 9), 10, 12, 16, 24, 32, 48, MAX_LEAVES],
    "n_trees": [*range(1, 7), 8, 10, 15, 20, 30, 50, 100, 200, 300, MAX_TREES],
    "max_depth": [*range(1, 7)],
    "reg_lambda": [0, 0.1, 0.5, 1, 2, 3, 5, 10, 50],
    "gamma": [0, 0.1, 0.5, 1, 2, 3, 5, 10, 50, 200],
}
_ON_SLIDERS = {
    "classic": ["learning_rate", "max_leaves", "n_trees"],
    "xgboost": ["learning_rate", "max_depth", "reg_lambda", "gamma", "n_trees"],
}


def sidebar(session: Session) -> None:
    with st.sidebar:
        example_picker(session)
        editor(session)
        settings_panel(session)


def settings_panel(session: Session) -> None:
    settings = session.workspace.settings
    for name in _ON_SLIDERS[settings.method]:
        _slider(session, name, _STOPS[name])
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
    titles = [*EXAMPLES, *sorted({title, *session.drafts} - EXAMPLES.keys())]
    st.selectbox(
        "Example",
        label_visibility="collapsed",
        filter_mode=None,
        **bound_choice("example", titles, title, session.reopen),
    )


def task_pickers(session: Session) -> None:
    settings = session.workspace.settings
    _picker("task", settings.task, lambda task: session.change(lambda old: old.with_task(task)))
    if settings.task == "binary":
        _positive_picker(session)
    if settings.task == "regression" and settings.method == "classic":
        _picker(
            "loss",
            settings.loss or "squared_error",
            lambda loss: set_setting(session, "loss", loss),
        )


def _picker(name: str, value: str | None, on_change: Callable[[str], object]) -> None:
    options = CHOICES[name]
    st.selectbox(
        LABELS[name],
        format_func=options.__getitem__,
        **bound_choice(name, options, value, on_change),
    )


def _positive_picker(session: Session) -> None:
    workspace = session.workspace
    labels, positive = workspace.labels[:200], workspace.settings.positive
    options = dict.fromkeys(labels if positive is None else [*labels, positive])
    st.selectbox(
        "Positive class",
        help="The class whose probability is predicted. Any others count as one.",
        **bound_choice("positive", options, positive, partial(set_setting, session, "positive")),
    )


def set_setting(session: Session, name: str, value: object) -> None:
    session.change(lambda workspace: workspace.with_settings(**{name: value}))


def _slider(session: Session, name: str, stops: list[Any]) -> None:
    settings = session.workspace.settings
    value = settings.depth_limit if name == "max_depth" else getattr(settings, name)
    st.select_slider(
        LABELS[name],
        sorted({*map(RANGES[name].kind, stops), value}),
        format_func=lambda stop: number(stop, None),
        help=RANGES[name].meaning + ".",
        **bound(name, value, partial(set_setting, session, name)),
    )


def _more_settings(session: Session) -> None:
    settings = session.workspace.settings
    on_sliders = _ON_SLIDERS[settings.method]
    unused = UNUSED_BY[settings.method] | ({"threshold"} if settings.task != "binary" else set())
    _picker(
        "method",
        settings.method,
        lambda method: session.change(lambda old: old.with_method(method)),
    )
    task_pickers(session)
    for name in sorted(
        (name for name in RANGES if name not in unused), key=on_sliders.__contains__
    ):
        allowed = RANGES[name]
        numbers: dict[str, Any] = {
            "min_value": allowed.kind(allowed.low),
            "max_value": allowed.kind(allowed.high),
            "step": 1 if allowed.kind is int else 0.05,
        }
        typed = bound(f"{name}.typed", getattr(settings, name), partial(set_setting, session, name))
        st.number_input(
            LABELS[name] + (", typed" if name in on_sliders else ""),
            **numbers,
            format="%g" if allowed.kind is float else "%d",
            placeholder="Off",
            help=allowed.meaning + ".",
            **typed | {"value": None} if allowed.optional else typed,  # only then can it be cleared
        )
