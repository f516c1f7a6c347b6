"""Keeping a visitor's work in their own browser, and opening links and lesson files."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

import orjson
import streamlit as st

from gbviz.data import lesson_files
from gbviz.data.examples import EXAMPLES, example
from gbviz.data.lesson_files import Lesson
from gbviz.data.shapes import Recipe
from gbviz.data.workspace import Workspace
from gbviz.errors import InputError
from gbviz.ui.components import mount
from gbviz.ui.drafts import MOST_DRAFTS
from gbviz.ui.history import State
from gbviz.ui.session import Session

_MOST_TABLES = 2 + len(EXAMPLES) + MOST_DRAFTS
_UNSAVED = (
    "This browser would not store your latest changes, so a reload would lose them. "
    "Share saves them as a file."
)


def keeper(session: Session, page: str) -> None:
    """Nothing is saved until something is changed, so a reload of the first view stays quick."""
    data: dict[str, Any] = {
        "page": page,
        "progress": _json(session.progress) if session.progress else None,
    }
    if not session.is_untouched:
        data |= {"work": _packed_work(session), **_table_news(session)}
    handlers = {
        "restore": lambda saved: _restore(session, saved),
        "open": lambda code: _open_link(session, code),
        "resend": lambda _: st.session_state.pop("kept_columns", None),
        "unsaved": lambda _: setattr(session, "notice", _UNSAVED),
        "share": lambda where: st.session_state.update(sharing=where | {"page": page}),
    }
    mount("keeper", data, handlers)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _workspaces(session: Session) -> list[Workspace]:
    """The one in use, then the pinned one or itself again, then the drafts."""
    pinned = session.viewpoint.pinned or session.workspace
    return [session.workspace, pinned, *(draft for draft, _ in session.drafts.values())]


def _packed_work(session: Session) -> str:
    """All but the tables' cells: small, and sent on every run."""
    viewpoint, workspaces = replace(session.viewpoint, pinned=None), _workspaces(session)
    more = {
        "is_pinned": bool(session.viewpoint.pinned),
        "recipe": [*session.recipe],
        "counted": session.counted,
    }

    def packed() -> str:
        lessons = [
            lesson_files.document(Lesson(each, viewpoint), with_table=False) for each in workspaces
        ]
        return lesson_files.pack({"lessons": lessons, **more})

    return session.cache.keep("work", (*workspaces, viewpoint, repr(more)), packed)


def _table_news(session: Session) -> dict[str, object]:
    """Each table as the numbers of its columns, and the columns that the tab does not hold yet."""
    state, sheets = st.session_state, [workspace.sheet for workspace in _workspaces(session)]
    held, counter = state.get("kept_columns", {}), state.setdefault("column_count", count(1))
    columns = dict.fromkeys(column for sheet in sheets for column in sheet.columns)
    numbers = state["kept_columns"] = {c: held.get(c) or next(counter) for c in columns}
    return {
        "tables": [[numbers[column] for column in sheet.columns] for sheet in sheets],
        "columns": {
            numbers[column]: lesson_files.pack(lesson_files.column_json(column))
            for column in columns
            if column not in held
        },
    }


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
    codes = tables.split(" ")
    current, pinned, *drafts = (
        lesson_files.from_document(
            document | {"columns": lesson_files.unpack_all((code or codes[0]).split("."))}
        )
        for document, code in zip(work["lessons"][:_MOST_TABLES], codes, strict=True)
    )

    def with_original(workspace: Workspace) -> State:
        return State(
            workspace, example(workspace.title) if workspace.title in EXAMPLES else workspace
        )

    session.workspace, session.original = with_original(current.workspace)
    session.drafts.clear()
    session.drafts.update({each.workspace.title: with_original(each.workspace) for each in drafts})
    session.viewpoint = replace(
        current.viewpoint, pinned=pinned.workspace if work["is_pinned"] else None
    )
    session.counted = str(work["counted"])
    session.recipe = Recipe(*work["recipe"])
    session.jumps.clear()


def _open_link(session: Session, code: str) -> None:
    session.is_restored = True
    try:
        session.open(lesson_files.from_link(code))
    except InputError as error:
        session.notice = f"{error} Your own work is unchanged."
