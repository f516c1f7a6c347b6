"""The table editor.

It is not `st.data_editor`: that one draws on a canvas, waits before it reports an edit, and
cannot rename or retype a column.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from gbviz.data import editing
from gbviz.data.sheet import Kind, Sheet
from gbviz.lesson.table import MOST_CHOICES
from gbviz.ui.components import Handlers, mount
from gbviz.ui.grid import button, grid_html, page_size, pager_html, remarks_html
from gbviz.ui.session import Session

Edit = dict[str, Any]  # row, column and text, as far as they apply


def editor(session: Session, is_full: bool = False) -> None:
    workspace, sheet = session.workspace, session.workspace.sheet
    size = page_size(sheet)
    first = max(0, min(st.session_state.get("first_row", 0), sheet.n_rows - 1)) // size * size
    tools = (
        button("undo", "Undo", bool(session.history.past))
        + button("redo", "Redo", bool(session.history.future))
        + button("reset", "Reset", workspace is not session.original)
        + (button("add_column", "Add column") if is_full else "")
        + pager_html(sheet, first)
    )
    html = (
        f'<div class="{"full" if is_full else ""}">{grid_html(workspace, first, is_full)}'
        f'<div class="tools">{tools}</div>{remarks_html(workspace, session.problem)}</div>'
    )
    choices = [
        sorted(c.levels[1]) if _has_choices(c.kind, c.levels[1]) else [] for c in sheet.columns
    ]
    mount("editor", {"html": html, "choices": choices}, _handlers(session))


def _has_choices(kind: Kind, values: list[str]) -> bool:
    return kind is Kind.CATEGORY and len(values) <= MOST_CHOICES


def _handlers(session: Session) -> Handlers:
    def on_sheet(apply: Callable[[Sheet, Edit], Sheet]) -> Callable[[Edit], None]:
        return lambda edit: session.change(lambda old: old.with_sheet(apply(old.sheet, edit)))

    def set_cell(sheet: Sheet, edit: Edit) -> Sheet:
        if edit["row"] >= sheet.n_rows:  # keep the new row in view
            st.session_state["first_row"] = sheet.n_rows
        return editing.set_cell(sheet, **edit)

    return {
        "cell": on_sheet(set_cell),
        "paste": on_sheet(lambda sheet, edit: editing.paste(sheet, **edit)),
        "delete_row": on_sheet(lambda sheet, edit: editing.delete_row(sheet, edit["row"])),
        "add_column": on_sheet(lambda sheet, _: editing.add_column(sheet)),
        "delete_column": on_sheet(lambda sheet, edit: editing.delete_column(sheet, edit["column"])),
        "kind": on_sheet(lambda sheet, e: editing.set_kind(sheet, e["column"], Kind(e["text"]))),
        "rename": lambda e: session.change(lambda w: w.with_column_renamed(e["column"], e["text"])),
        "undo": lambda _: session.undo(),
        "redo": lambda _: session.redo(),
        "reset": lambda _: session.reset(),
        "page": lambda edit: st.session_state.update(first_row=int(edit["text"])),
    }
