"""The Explore page's controls, and what they change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from gbviz.data.shapes import SHAPE_SETTINGS, SHAPES, Recipe
from gbviz.data.viewpoint import HOLD_OUTS
from gbviz.data.workspace import Workspace
from gbviz.lesson.explore.clicking import after_click
from gbviz.lesson.explore.deck import LAST, Explore, percent_held_out
from gbviz.lesson.explore.study import Study
from gbviz.ui.actions import common_actions
from gbviz.ui.components import Handlers
from gbviz.ui.session import Session
from gbviz.ui.sidebar import example_picker, settings_panel
from gbviz.ui.stage import show_deck
from gbviz.ui.weights import study_bytes
from gbviz.ui.widgets import bound

_SIZES = [30, 50, 80, 100, 200, 300, 500, 1000, 2000, 5000]


def explore_sidebar(session: Session) -> None:
    recipe = session.recipe
    shape = session.workspace.title if session.workspace.title in SHAPES else None

    def remake(name: str) -> Callable[[Any], None]:
        changed = recipe._replace(shape=shape or recipe.shape)
        return lambda value: _make(session, changed._replace(**{name: value}))

    with st.sidebar:
        example_picker(session)
        st.pills(
            "Or make a table",
            list(SHAPES),
            required=True,
            **bound("shape", shape, remake("shape"), default=shape),
        )
        if shape:
            size, noise = st.columns(2, gap="medium")
            size.select_slider("Rows", _SIZES, **bound("size", recipe.size, remake("size")))
            noise.slider(
                "Noise", 0.0, 1.0, step=0.05, **bound("noise", recipe.noise, remake("noise"))
            )
        with st.container(horizontal=True):
            st.button("Undo", disabled=not session.history.past, on_click=session.undo)
            if shape:
                st.button("Draw again", on_click=remake("seed"), args=(recipe.seed + 1,))
        settings_panel(session)


def explore(session: Session) -> None:
    key = ("explore", session.workspace, session.viewpoint)
    show_deck(
        session,
        key,
        lambda progress: _deck(session, progress),
        _handlers(session),
        pace=250,
        start=LAST,
    )


def _deck(session: Session, progress: Callable[[int], None] | None = None) -> Explore:
    viewpoint = session.viewpoint

    def study(slot: str, workspace: Workspace) -> Study:
        percent, seed = percent_held_out(viewpoint), session.workspace.settings.seed
        key = workspace.fit_key, percent, seed
        kept = session.cache.keep(
            slot, key, lambda: Study.of(workspace, percent, progress, seed), study_bytes
        )
        return kept.with_settings(workspace.settings)

    pinned = (
        study("pinned", viewpoint.pinned)
        if viewpoint.pinned and viewpoint.view == "compare"
        else None
    )
    return Explore(session.workspace, viewpoint, study("study", session.workspace), pinned)


def _make(session: Session, recipe: Recipe) -> None:
    """From one made table to the next, the settings stay."""
    old, session.recipe = session.workspace, recipe
    kept = replace(old.settings, features=None, positive=None, task=None, loss=None)
    session.load(
        recipe.workspace(kept if old.title in SHAPES else SHAPE_SETTINGS), is_generated=True
    )


def _handlers(session: Session) -> Handlers:
    def set_axis(side: int, field: list[str]) -> None:
        names, chosen = (
            _deck(session).views.terrain.names,
            session.workspace.features[int(field[1])],
        )
        if chosen in names and names.index(chosen) != side:
            names.reverse()
        names[side] = chosen
        session.look(axes=tuple(names))

    def click_map(point: dict[str, Any]) -> None:
        views = _deck(session).views
        session.look(axes=tuple(views.terrain.names))  # the edit must not swap the map's columns
        session.change(lambda old: old.with_sheet(after_click(old, views, point)))

    def compare_methods(_: object) -> None:
        session.look(pinned=session.workspace.with_method("classic"))
        session.change(lambda old: old.with_method("xgboost"))

    def set_threshold(field: list[str]) -> None:
        session.change(lambda old: old.with_settings(threshold=float(field[1])), "threshold")

    return {
        **common_actions(session),
        "view": lambda view: session.look(view=view),
        "across": lambda field: set_axis(0, field),
        "up": lambda field: set_axis(1, field),
        "pen": lambda field: session.look(pen=int(field[1])),
        "holdout": lambda field: session.look(holdout=HOLD_OUTS[int(field[1])]),
        "pin": lambda _: session.look(pinned=session.workspace),
        "methods": compare_methods,
        "answer": lambda _: session.jump("explore", LAST),
        "moons": lambda _: _make(session, Recipe()),
        "map": click_map,
        "threshold": set_threshold,
    }
