"""Bring a table, edit it, and choose what to predict."""

import streamlit as st

from gbviz.data.summary import describe_roles, describe_table
from gbviz.data.writing import sheet_csv, sheet_xlsx
from gbviz.ui.editor import editor
from gbviz.ui.session import current
from gbviz.ui.shell import page_file
from gbviz.ui.sidebar import example_picker, set_setting, task_pickers
from gbviz.ui.sources import other_sources, reading_preview, uploader
from gbviz.ui.widgets import bound, bound_choice, file_stem, message

HAND_SIZE = 12  # rows that can be followed with a calculator

session = current()
workspace, sheet = session.workspace, session.workspace.sheet
others = [name for name in sheet.names if name != workspace.target]


def choose_features(names: list[str]) -> None:
    set_setting(session, "features", tuple(name for name in others if name in names))


def take_sample() -> None:
    size, seed = st.session_state["sample_size"], st.session_state["sample_seed"]
    session.change(lambda old: old.sampled(size, seed))


with st.sidebar:
    example_picker(session)
    st.selectbox(
        "Target: the column to predict",
        **bound_choice(
            "target",
            sheet.names,
            workspace.target,
            lambda n: session.change(lambda w: w.with_target(n)),
        ),
    )
    task_pickers(session)
    st.multiselect(
        "Features: the columns to learn from",
        others,
        **bound("features", list(workspace.features), choose_features, default=workspace.features),
    )
    if lines := describe_roles(workspace):
        message(*lines)
    if sheet.n_rows > HAND_SIZE:
        with st.container(horizontal=True):
            st.number_input("Sample size", 2, value=HAND_SIZE, key="sample_size")
            st.number_input("Seed", 0, key="sample_seed")
        st.button(
            "Keep only a sample",
            help="Few enough rows to follow by hand, with the classes in proportion. Undo brings "
            "the rest back.",
            on_click=take_sample,
        )

upload, actions = st.columns([2, 3], vertical_alignment="bottom")
with upload:
    uploader(session)
with actions.container(horizontal=True):
    other_sources(session)
    with st.popover("Download"):
        stem = file_stem(workspace.title)
        st.download_button("As CSV", lambda: sheet_csv(sheet), f"{stem}.csv")
        st.download_button("As Excel", lambda: sheet_xlsx(sheet), f"{stem}.xlsx")
    if st.button("Step through it →", type="primary"):
        st.switch_page(page_file("walkthrough"))

with st.container():
    reading_preview(session)
    message(describe_table(sheet))
editor(session, is_full=True)
