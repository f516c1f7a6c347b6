"""Presenting, and things to hand out."""

from functools import cache

import streamlit as st

from gbviz.api import Trace
from gbviz.data.writing import frame_csv
from gbviz.errors import InputError
from gbviz.lesson.script import DATA_FILE, library_script
from gbviz.lesson.walkthrough import Walkthrough
from gbviz.limits import MAX_EXPORT_STEPS, MAX_VARIANTS
from gbviz.player.export import offline_lesson, step_count
from gbviz.player.worksheets import Worksheets, worksheets
from gbviz.ui.launch import classroom_url
from gbviz.ui.session import current
from gbviz.ui.sharing import qr_code
from gbviz.ui.sidebar import sidebar
from gbviz.ui.stage import progress_bar
from gbviz.ui.widgets import file_stem, message

session = current()
workspace, stem = session.workspace, file_stem(session.workspace.title)
sidebar(session)


def present() -> None:
    session.present(asks_first=st.session_state["asks_first"])


def present_card() -> None:
    st.subheader("Present", anchor=False)
    st.write(
        "The stage alone, full screen, from the step you were on. A clicker works; Esc ends it."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Present", type="primary", on_click=present)
        st.toggle(
            "Ask first", key="asks_first", help="Each step waits as a question for one more press."
        )
    st.caption("For slides, point at any chart or tree and press PNG.")


def offline_card(deck: Walkthrough) -> None:
    st.subheader("Hand it out", anchor=False)
    steps = step_count(deck)
    st.write(
        f"The offline lesson is one HTML file of 5 MB or more that needs no server or network. "
        f"It holds up to {MAX_EXPORT_STEPS:,} steps, and this lesson has {steps:,}."
    )
    with st.container(horizontal=True):
        st.download_button(
            "Offline lesson",
            lambda: offline_lesson(deck, workspace.title),
            f"{stem}.html",
            disabled=steps > MAX_EXPORT_STEPS,
        )
        st.download_button(
            "Every number, as CSV",
            lambda: frame_csv(Trace.of(deck.story.run).to_frame()).encode("utf-8-sig"),
            f"{stem}-trace.csv",
        )


def worksheet_card() -> None:
    st.subheader("Worksheets", anchor=False)
    st.write(
        "One round by hand on each page. Open the file and print it; the same seed gives the same set."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variants = st.number_input("Variants", 1, MAX_VARIANTS, 4, width=130)
        seed = st.number_input("Set", 0, 9999, width=130, help="The seed.")
        decimals = st.number_input("Round to decimals", 1, 4, 2, width=130)
        is_own = st.toggle("On this table", help="Off, each variant has a fresh table.")

        @cache
        def made() -> Worksheets:
            return worksheets(workspace, is_own, variants, seed, decimals)

        if is_own:
            worksheets(workspace, is_own, 1, seed, decimals)  # raises here if the table will not do
        st.download_button("Worksheets", lambda: made().sheets, f"worksheets-{seed}.html")
        st.download_button("Key", lambda: made().key, f"worksheets-{seed}-key.html")


def script_card(deck: Walkthrough) -> None:
    script = session.cache.keep(
        "script",
        workspace.fit_key,
        lambda: library_script(deck.story.run),
        lambda made: len(made.data or ""),
    )
    st.subheader(f"Do it in {script.library}", anchor=False)
    if script.caveats:
        message("Its numbers will not all match this lesson's.", *script.caveats, is_problem=True)
    else:
        st.write(
            "This script prints the same numbers as the end of the Walkthrough, to five digits or more."
        )
    if script.data:
        st.download_button(f"The data it reads: {DATA_FILE}", script.data, DATA_FILE)
    st.code(script.code)


if address := classroom_url():
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        qr_code(address, 220)
        st.header(f"Join at `{address}`", anchor=False)

try:
    with progress_bar(session) as progress:
        lesson = Walkthrough(session.run(progress), workspace.newcomer, workspace.row_noun)
    left, right = st.columns(2, border=True)
    with left:
        present_card()
    with right:
        offline_card(lesson)
    with st.container(border=True):
        worksheet_card()
    with st.container(border=True):
        script_card(lesson)
except InputError as error:
    message(str(error), is_problem=True)
