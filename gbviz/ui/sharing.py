"""The Share dialog, and the address that a class joins."""

import re
from dataclasses import replace

import segno
import streamlit as st

from gbviz.data import lesson_files
from gbviz.data.lesson_files import Lesson
from gbviz.ui import launch
from gbviz.ui.session import Session
from gbviz.ui.widgets import file_stem

_MOST_IN_A_CODE = 2900  # characters


def end_sharing() -> None:
    """Until then every rerun draws the dialog, as one that did not would close it."""
    st.session_state.pop("sharing", None)


@st.dialog("Share this lesson", width="medium", on_dismiss=end_sharing)
def share_dialog(session: Session, page: str, place: str, address: str) -> None:
    # A pinned run may hold rows since deleted, so it goes along only while it is on screen.
    is_comparing = (page, session.viewpoint.view) == ("explore", "compare")
    viewpoint = session.viewpoint if is_comparing else replace(session.viewpoint, pinned=None)
    lesson = Lesson(session.workspace, viewpoint, page, place)
    if code := lesson_files.to_link(lesson):
        link = f"{launch.classroom_url() or address}#lesson={code}"
        st.write("The link holds the table, the settings and this very step. No server keeps them.")
        st.code(link, language=None)
        if re.match(r"https?://(localhost|127\.)", link):
            st.caption(
                "This address works on this machine only. To let others in, start `gbviz --classroom`."
            )
        if len(link) <= _MOST_IN_A_CODE:
            qr_code(link, 340)
        else:
            st.caption("This link is too long for a QR code.")
    else:
        st.write(
            "This table is too large for a link. Send it as a file, which the Data page opens."
        )
    name = file_stem(session.workspace.title) + lesson_files.SUFFIX
    st.download_button(
        "Save as a lesson file", lambda: lesson_files.to_file(lesson), name, on_click="ignore"
    )


def qr_code(link: str, width: int) -> None:
    code = segno.make(link, error="l", micro=False)
    st.image(code.png_data_uri(scale=8, border=3), width=width, alt="QR code of the link")
