"""A table as the records that a browser keeps.

Each column is a part of its own, so an edit sends the browser only the columns that it changed.
A workspace is saved as a lesson document, and so opens in later releases as a lesson file does.
"""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from gbviz.data.sheet import Column, Sheet, id_runs, new_row_ids
from gbviz.errors import InputError
from gbviz.limits import MAX_TABLES_BYTES
from gbviz.session.open_table import OpenTable, Source
from gbviz.workspace import documents
from gbviz.workspace.documents import DAMAGED, Lesson, SavedColumn
from gbviz.workspace.lesson_files import pack, unpack
from gbviz.workspace.shapes import Recipe
from gbviz.workspace.workspace import Workspace

Part = Column | Source

_MOST_SOURCE_BYTES = 5 * 2**20  # a larger file is saved only as its table
_MOST_UNPACKED_BYTES = 2 * MAX_TABLES_BYTES


class _SavedSheet(msgspec.Struct, frozen=True):
    columns: tuple[tuple[str, str], ...]  # each one's id, and the key of its part
    rows: tuple[tuple[int, int], ...]  # as `id_runs` gives them


class _SavedWorkspace(msgspec.Struct, frozen=True):
    document: str
    sheet: _SavedSheet


class _SavedTable(msgspec.Struct):
    id: str
    workspace: _SavedWorkspace
    original: _SavedWorkspace
    pinned: _SavedWorkspace | None
    source: str | None
    recipe: Recipe | None
    is_disposable: bool
    guesses_task: bool


class Keys:
    """Tables and their parts never change, so each keeps one key for as long as it lives."""

    def __init__(self) -> None:
        self.known: WeakKeyDictionary[OpenTable | Part, str] = WeakKeyDictionary()

    def of(self, item: OpenTable | Part) -> str:
        return self.known.get(item) or self.known.setdefault(item, secrets.token_urlsafe(9))


def parts_of(table: OpenTable) -> list[Part]:
    workspaces = filter(None, [table.workspace, table.original, table.pinned])
    columns = dict.fromkeys(column for each in workspaces for column in each.sheet.columns)
    return [*columns, *filter(None, [_source_to_save(table)])]


def record_of(item: OpenTable | Part, keys: Keys) -> str:
    if isinstance(item, OpenTable):
        return msgspec.json.encode(_saved_table(item, keys)).decode()
    return pack(msgspec.json.encode(SavedColumn.of(item) if isinstance(item, Column) else item))


def _source_to_save(table: OpenTable) -> Source | None:
    return (
        table.source if table.source and len(table.source.content) <= _MOST_SOURCE_BYTES else None
    )


def _saved_table(table: OpenTable, keys: Keys) -> _SavedTable:
    def saved(workspace: Workspace) -> _SavedWorkspace:
        columns = tuple((column.id, keys.of(column)) for column in workspace.sheet.columns)
        sheet = _SavedSheet(columns, tuple(id_runs(workspace.sheet.row_ids)))
        return _SavedWorkspace(
            documents.encode(Lesson(workspace), with_table=False).decode(), sheet
        )

    source = _source_to_save(table)
    return _SavedTable(
        table.id,
        saved(table.workspace),
        saved(table.original),
        saved(table.pinned) if table.pinned else None,
        keys.of(source) if source else None,
        table.recipe,
        table.is_disposable,
        table.guesses_task,
    )


class Opener:
    """Turns records back into tables, which share whatever they shared when they were saved."""

    def __init__(self, records: Mapping[str, str], keys: Keys) -> None:
        self._records, self._keys, self._room = records, keys, _MOST_UNPACKED_BYTES
        self._columns: dict[str, Column] = {}
        self._sources: dict[str, Source] = {}
        self._sheets: dict[_SavedSheet, Sheet] = {}
        self._workspaces: dict[_SavedWorkspace, Workspace] = {}

    def table(self, key: str, table_id: str | None = None) -> OpenTable | None:
        """None if it is missing or damaged. `table_id` overrules the one that it was saved with."""
        try:
            saved = msgspec.json.decode(self._records[key], type=_SavedTable)
            table = OpenTable(
                table_id or saved.id,
                self._workspace(saved.workspace),
                self._workspace(saved.original),
                self._workspace(saved.pinned) if saved.pinned else None,
                self._source(saved.source) if saved.source else None,
                saved.recipe,
                saved.is_disposable,
                saved.guesses_task,
            )
        except (KeyError, ValueError, OverflowError):
            return None
        self._keys.known[table] = key
        return table

    def with_id(self, table: OpenTable, table_id: str) -> OpenTable:
        """It is still the same record."""
        renamed = replace(table, id=table_id)
        self._keys.known[renamed] = self._keys.of(table)
        return renamed

    def _workspace(self, saved: _SavedWorkspace) -> Workspace:
        if saved not in self._workspaces:
            lesson = documents.decode(saved.document.encode(), self._sheet(saved.sheet))
            self._workspaces[saved] = lesson.workspace
        return self._workspaces[saved]

    def _sheet(self, saved: _SavedSheet) -> Sheet:
        if saved not in self._sheets:
            sheet = documents.checked_sheet([self._column(*each) for each in saved.columns])
            if sum(abs(count) for _, count in saved.rows) != sheet.n_rows:
                raise InputError(DAMAGED)
            runs = [new_row_ids(abs(count), first) for first, count in saved.rows]
            self._sheets[saved] = replace(sheet, row_ids=np.concatenate([np.arange(0), *runs]))
        return self._sheets[saved]

    def _column(self, column_id: str, key: str) -> Column:
        if key not in self._columns:
            saved = msgspec.json.decode(self._unpacked(key), type=SavedColumn)
            column = self._columns[key] = saved.opened(column_id)
            self._keys.known[column] = key
        return self._columns[key]

    def _source(self, key: str) -> Source:
        if key not in self._sources:
            source = self._sources[key] = msgspec.json.decode(self._unpacked(key), type=Source)
            self._keys.known[source] = key
        return self._sources[key]

    def _unpacked(self, key: str) -> bytes:
        if self._room < 0:
            raise InputError(DAMAGED)
        content = unpack(self._records[key])
        self._room -= len(content)
        return content
