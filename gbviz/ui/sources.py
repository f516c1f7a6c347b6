"""Bringing a table in: an upload, pasted cells or a blank one, and how it was read."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from gbviz.data import editing, lesson_files
from gbviz.data.examples import VIDEO
from gbviz.data.reading import Reading, ReadOptions, read
from gbviz.data.text_files import SEPARATORS
from gbviz.data.workbooks import is_workbook
from gbviz.data.workspace import Workspace
from gbviz.errors import InputError, TooLargeError
from gbviz.limits import MAX_BYTES, MAX_COLUMNS, MAX_LESSON_BYTES, MAX_ROWS, SAMPLE_ROWS
from gbviz.ui.session import Session
from gbviz.ui.widgets import bound_choice, message

# By default the web server spools an upload of over 1 MB to disk. Zero keeps it in memory.
MultiPartParser.spool_max_size = 0

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "big5": "Chinese (traditional)",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class Source:
    """A file, kept so that it can be read again in another way."""

    name: str
    content: bytes
    options: ReadOptions
    outcome: Reading | InputError


def uploader(session: Session) -> None:
    # A new key empties the uploader, so the same file can be dropped again.
    key = f"upload-{st.session_state.get('uploads', 0)}"
    st.file_uploader(
        f"Drop a CSV, Excel or lesson file, up to {MAX_BYTES // 2**20} MB",
        help=f"At most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. The server holds it in memory "
        "only, and for you alone.",
        key=key,
        on_change=lambda: _on_upload(session, key),
    )


def other_sources(session: Session) -> None:
    with st.popover("Paste cells"), st.form("paste", border=False, clear_on_submit=True):
        st.text_area("Cells copied from a spreadsheet, with their header", key="pasted")
        st.form_submit_button("Use these cells", on_click=lambda: _on_paste(session))
    st.button("Blank table", on_click=lambda: _start_blank(session))


def reading_preview(session: Session) -> None:
    source: Source | None = st.session_state.get("source")
    if source is None:
        return
    if isinstance(source.outcome, InputError):
        message(f"{source.name}: {source.outcome}", "Your table is unchanged.", is_problem=True)
        if isinstance(source.outcome, TooLargeError):
            label = f"Use a sample of {SAMPLE_ROWS:,} rows"
            st.button(
                label, type="primary", on_click=lambda: _reread(session, "sample", SAMPLE_ROWS)
            )
        elif not is_workbook(source.content) and not lesson_files.is_lesson(source.content):
            _option_pickers(session, source.options, [])
    elif source.name == session.workspace.title:
        reading = source.outcome
        _option_pickers(session, reading.used, reading.sheet_names)
        if reading.doubts or reading.notes:
            message(*reading.doubts[:5], *reading.notes[:5], is_problem=bool(reading.doubts))


def _option_pickers(session: Session, used: ReadOptions, sheet_names: list[str]) -> None:
    def picker(label: str, option: str, names: dict[Any, str]) -> None:
        value = getattr(used, option)
        names = names if value in names or value is None else {value: str(value), **names}
        st.selectbox(
            label,
            format_func=names.__getitem__,
            placeholder="Guess",
            width=190,
            **bound_choice(
                f"read.{option}", names, value, lambda new: _reread(session, option, new)
            ),
        )

    with st.container(horizontal=True):
        if sheet_names:
            picker("Sheet", "sheet", {name: name for name in sheet_names})
        else:
            picker("Encoding", "encoding", _ENCODINGS)
            picker("Separator", "separator", SEPARATORS)
        picker("Decimal mark", "decimal", {".": "point (1.5)", ",": "comma (1,5)"})
        picker("First line", "header", {True: "column names", False: "data"})


def _on_upload(session: Session, key: str) -> None:
    if file := st.session_state.get(key):
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        _open(session, file.name, file.read(MAX_LESSON_BYTES + 1), ReadOptions())


def _on_paste(session: Session) -> None:
    content = st.session_state["pasted"].encode("utf-8", "replace")
    _open(session, "Pasted cells", content, ReadOptions(encoding="utf-8"))


def _start_blank(session: Session) -> None:
    sheet = editing.blank_sheet()
    settings = replace(VIDEO, task="binary", features=tuple(sheet.names[:-1]))
    st.session_state.pop("source", None)
    session.load(Workspace("My table", sheet, sheet.names[-1], settings), is_generated=True)


def _reread(session: Session, option: str, value: Any) -> None:
    source: Source = st.session_state["source"]
    was_edited = session.workspace.sheet is not session.original.sheet
    is_replaced = not was_edited and session.workspace.title == source.name
    _open(
        session,
        source.name,
        source.content,
        replace(source.options, **{option: value}),
        is_replaced,
    )
    if was_edited and session.workspace is session.original:
        session.problem = (
            "The file was read afresh. The table with your edits is in the list of examples."
        )


def _open(
    session: Session, name: str, content: bytes, options: ReadOptions, is_replaced: bool = False
) -> None:
    """`is_replaced`: the table in use is this very file, so no draft of it is wanted."""
    outcome: Reading | InputError
    try:
        if lesson_files.is_lesson(content):
            session.open(lesson_files.from_file(content))
            st.session_state.pop("source", None)
            return
        outcome = read(content, options)
        workspace = Workspace.guess(name, outcome.sheet)
        if is_replaced:
            session.drafts.disposable.add(session.workspace.sheet)
        session.load(workspace)
    except InputError as error:
        outcome = type(error)(str(error))  # without its traceback, which holds the parsed file
    st.session_state["source"] = Source(name, content, options, outcome)
