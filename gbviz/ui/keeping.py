"""Keeping a visitor's work in their own browser, and opening links and lesson files."""

from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

import orjson
import streamlit as st

from gbviz.data import lesson_files
from gbviz.data.examples import EXAMPLES, example
from gbviz.data.lesson_files import Lesson
from gbviz.data.shapes import Recipe
from gbviz.data.sheet import Column
from gbviz.data.workspace import Workspace
from gbviz.errors import InputError
from gbviz.ui.components import mount
from gbviz.ui.session import Session

_MOST_TABLES = len(EXAMPLES) + 3

# An edit makes one new column, so only that one is packed again.
_packed: WeakKeyDictionary[Column, str] = WeakKeyDictionary()


def keeper(session: Session, page: str) -> None:
    """Nothing is saved until something is changed, so a reload of the first view stays quick."""
    data: dict[str, Any] = {"page": page, "progress": session.progress and _json(session.progress)}
    if not session.is_untouched:
        state, tables = st.session_state, (session.workspace.sheet, *session.drafts.values())
        if state.get("kept_tables") != tables:
            state["kept_tables"], state["table_id"] = tables, state.get("table_id", 0) + 1
            data["table"] = _packed_tables(session)
        data |= {"work": _packed_work(session), "tableId": state["table_id"]}
    handlers = {
        "restore": lambda saved: _restore(session, saved),
        "open": lambda code: _open_link(session, code),
        "resend": lambda _: st.session_state.pop("kept_tables", None),
        "share": lambda where: st.session_state.update(sharing=where),
    }
    mount("keeper", data, handlers)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _packed_work(session: Session) -> str:
    """All but the tables' cells: small, and sent on every run."""
    lessons = [
        Lesson(session.workspace, session.viewpoint),
        *(Lesson(w) for w, _ in session.drafts.values()),
    ]

    def packed() -> str:
        documents = [lesson_files.document(lesson, with_table=False) for lesson in lessons]
        return lesson_files.pack(
            {"lessons": documents, "recipe": [*session.recipe], "counted": session.counted}
        )

    return session.keep("work", (*lessons, session.recipe, session.counted), packed)


def _packed_tables(session: Session) -> str:
    sheets = [session.workspace.sheet, *(draft.sheet for draft, _ in session.drafts.values())]
    for column in (column for sheet in sheets for column in sheet.columns if column not in _packed):
        _packed[column] = lesson_files.pack(lesson_files.column_json(column))
    return " ".join(".".join(_packed[column] for column in sheet.columns) for sheet in sheets)


def _restore(session: Session, saved: dict[str, Any]) -> None:
    session.is_restored = True
    with suppress(ValueError, TypeError, AttributeError):
        record = orjson.loads(saved["progress"])
        session.progress = {
            str(skill): (int(right), int(tries)) for skill, (right, tries) in record.items()
        }
    if saved["work"]:
        try:
            _restore_work(session, lesson_files.unpack(saved["work"]), saved["table"] or "")
        except (ValueError, LookupError, TypeError):
            session.notice = "The work saved in this tab is damaged, and could not be restored."
    if saved["link"] is not None:
        _open_link(session, saved["link"])


def _restore_work(session: Session, work: dict[str, Any], tables: str) -> None:
    current, *drafts = (
        lesson_files.from_document(
            document | {"columns": lesson_files.unpack_all(table.split("."))}
        )
        for document, table in zip(work["lessons"][:_MOST_TABLES], tables.split(" "), strict=True)
    )

    def with_original(workspace: Workspace) -> tuple[Workspace, Workspace]:
        return workspace, example(workspace.title) if workspace.title in EXAMPLES else workspace

    session.workspace, session.original = with_original(current.workspace)
    session.drafts = {draft.workspace.title: with_original(draft.workspace) for draft in drafts}
    session.viewpoint, session.counted = current.viewpoint, str(work["counted"])
    session.recipe = Recipe(*work["recipe"])
    session.jumps.clear()


def _open_link(session: Session, code: str) -> None:
    session.is_restored = True
    try:
        session.open(lesson_files.from_link(code))
    except InputError as error:
        session.notice = f"{error} Your own work is unchanged."
