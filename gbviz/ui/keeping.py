"""Keeping a visitor's work in their own browser, and opening links and lesson files."""

from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import orjson
import streamlit as st

from gbviz.data import lesson_files
from gbviz.data.examples import EXAMPLES, example
from gbviz.data.lesson_files import Lesson
from gbviz.data.sheet import Column, Sheet
from gbviz.errors import InputError
from gbviz.ui.components import mount
from gbviz.ui.session import Session

# An edit makes one new column, so only that one is packed again.
_packed: WeakKeyDictionary[Column, str] = WeakKeyDictionary()


def keeper(session: Session, page: str) -> None:
    """Nothing is saved until something is changed, so a reload of the first view stays quick."""
    workspace = session.workspace
    data: dict[str, Any] = {
        "page": page,
        "progress": session.progress and orjson.dumps(session.progress).decode(),
    }
    if not session.is_untouched:
        lesson = Lesson(workspace, session.viewpoint)
        key = workspace, session.viewpoint
        data["work"] = session.keep(
            "work", key, lambda: lesson_files.pack(lesson_files.document(lesson, False))
        )
        if st.session_state.get("kept_sheet") is not workspace.sheet:
            st.session_state["kept_sheet"] = workspace.sheet
            st.session_state["table_id"] = st.session_state.get("table_id", 0) + 1
            data["table"] = _packed_table(workspace.sheet)
        data["tableId"] = st.session_state["table_id"]
    handlers = {
        "restore": lambda saved: _restore(session, saved),
        "open": lambda code: _open_link(session, code),
        "resend": lambda _: st.session_state.pop("kept_sheet", None),
        "share": lambda where: st.session_state.update(sharing=where),
    }
    mount("keeper", data, handlers)


def _packed_table(sheet: Sheet) -> str:
    for column in sheet.columns:
        if column not in _packed:
            _packed[column] = lesson_files.pack(lesson_files.column_json(column))
    return ".".join(_packed[column] for column in sheet.columns)


def _restore(session: Session, saved: dict[str, Any]) -> None:
    session.is_restored = True
    with suppress(ValueError, TypeError, AttributeError):
        record = orjson.loads(saved["progress"])
        session.progress = {
            str(skill): (int(right), int(tries)) for skill, (right, tries) in record.items()
        }
    if saved["work"]:
        try:
            document = lesson_files.unpack(saved["work"])
            document["columns"] = lesson_files.unpack_all((saved["table"] or "").split("."))
            lesson = lesson_files.from_document(document)
        except InputError as error:
            session.notice = f"The work saved in this tab could not be restored. {error}"
        else:
            title = lesson.workspace.title
            session.workspace, session.viewpoint = lesson.workspace, lesson.viewpoint
            session.original = example(title) if title in EXAMPLES else lesson.workspace
            session.jumps.clear()
    if saved["link"] is not None:
        _open_link(session, saved["link"])


def _open_link(session: Session, code: str) -> None:
    session.is_restored = True
    try:
        session.open(lesson_files.from_link(code))
    except InputError as error:
        session.notice = f"{error} Your own work is unchanged."
