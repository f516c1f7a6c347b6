"""A lesson as a link or a file: the table, the settings, and where its author was.

The format is public and versioned; docs/formats.md describes it. Whatever is read is checked,
as a link can be cut short or come from anyone.
"""

import base64
import zlib
from dataclasses import asdict, replace
from typing import Any, NamedTuple, TypeVar

import orjson

from gbviz.data.sheet import Column, Kind, Sheet, as_cells
from gbviz.data.viewpoint import HOLD_OUTS, Exercise, Viewpoint
from gbviz.data.workspace import Node, OwnSplit, Workspace
from gbviz.engine.settings import Settings
from gbviz.errors import InputError
from gbviz.limits import MAX_LESSON_BYTES, MAX_LINK_LENGTH, check_table

T = TypeVar("T")
Json = dict[str, Any]

FORMAT, VERSION = "gbviz-lesson", 2
SUFFIX = ".gbviz"

_DAMAGED = "This lesson is damaged or cut short, and cannot be opened. Ask for a fresh copy."


class Lesson(NamedTuple):
    workspace: Workspace
    viewpoint: Viewpoint = Viewpoint()
    page: str = "walkthrough"
    place: str = ""


def is_lesson(content: bytes) -> bool:
    return FORMAT.encode() in content[:100] and content.lstrip(b"\xef\xbb\xbf \r\n")[:1] == b"{"


def to_file(lesson: Lesson) -> bytes:
    return orjson.dumps(document(lesson))


def from_file(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"The lesson is over {MAX_LESSON_BYTES // 2**20} MB, which is the limit.")
    return from_document(_parsed(content))


def to_link(lesson: Lesson) -> str | None:
    """What follows `#lesson=`, or None if the table is too large for a link."""
    sheet = lesson.workspace.sheet
    if sheet.n_rows * len(sheet.columns) > 20 * MAX_LINK_LENGTH:
        return None
    code = pack(document(lesson), level=9)
    return code if len(code) <= MAX_LINK_LENGTH else None


def from_link(code: str) -> Lesson:
    if len(code) > MAX_LINK_LENGTH:
        raise InputError(
            f"This link is longer than {MAX_LINK_LENGTH:,} characters, which is the limit. "
            "Ask for the lesson as a file."
        )
    return from_document(unpack(code))


def pack(value: object, level: int = 1) -> str:
    return base64.urlsafe_b64encode(zlib.compress(orjson.dumps(value), level)).decode().rstrip("=")


def unpack(code: str) -> Any:
    return unpack_all([code])[0]


def unpack_all(codes: list[str]) -> list[Any]:
    """Between them, they may unpack to no more than the largest lesson."""
    values, room = [], MAX_LESSON_BYTES
    for code in codes:
        try:
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), max(1, room))
        except (ValueError, zlib.error):
            raise InputError(_DAMAGED) from None
        if not unpacker.eof:
            raise InputError(_DAMAGED)
        room -= len(content)
        values.append(_parsed(content))
    return values


def document(lesson: Lesson, with_table: bool = True) -> Json:
    workspace, viewpoint = lesson.workspace, lesson.viewpoint
    pinned = viewpoint.pinned
    return {
        "format": FORMAT,
        "version": VERSION,
        **_workspace_json(workspace, with_table),
        "page": lesson.page,
        "place": lesson.place,
        "viewpoint": {
            **vars(viewpoint),
            "node": str(viewpoint.node),
            "exercise": viewpoint.exercise._asdict(),
            "pinned": pinned and _workspace_json(pinned, pinned.sheet is not workspace.sheet),
        },
    }


def column_json(column: Column) -> Json:
    return {"name": column.name, "kind": column.kind.value, "cells": column.cells.tolist()}


def from_document(saved: Any) -> Lesson:
    try:
        if saved["format"] != FORMAT or _as(int, saved["version"]) < 1:
            raise InputError(_DAMAGED)
        if saved["version"] > VERSION:
            raise InputError("This lesson was saved by a newer gbviz. Upgrade to open it.")
        if saved["version"] == 1:
            _from_version_1(saved)
        workspace = _workspace(saved, None)
        viewpoint = _viewpoint(saved["viewpoint"], workspace.sheet)
        return Lesson(workspace, viewpoint, _as(str, saved["page"]), _as(str, saved["place"]))
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise InputError(_DAMAGED) from None


def _from_version_1(saved: Json) -> None:
    """Every lesson was about two classes."""
    for workspace in filter(None, [saved, saved["viewpoint"]["pinned"]]):
        workspace["settings"]["task"] = "binary"


def _parsed(content: bytes) -> Any:
    try:
        return orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
    except ValueError:
        raise InputError(_DAMAGED) from None


def _as(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _workspace_json(workspace: Workspace, with_table: bool) -> Json:
    return {
        "title": workspace.title,
        "target": workspace.target,
        "settings": asdict(workspace.settings),
        "newcomer": dict(workspace.newcomer),
        "own_splits": {
            str(node): own and own._asdict() for node, own in workspace.own_splits.items()
        },
        "row_noun": workspace.row_noun,
        "columns": [column_json(column) for column in workspace.sheet.columns]
        if with_table
        else None,
    }


def _workspace(saved: Json, same_sheet: Sheet | None) -> Workspace:
    sheet = same_sheet if same_sheet and saved["columns"] is None else _sheet(saved["columns"])
    settings, target = Settings(**saved["settings"]), _as(str, saved["target"])
    if not settings.task or not {target, *(settings.features or ())} <= set(sheet.names):
        raise InputError(_DAMAGED)
    positive = settings.positive
    return Workspace(
        _as(str, saved["title"])[:200],
        sheet,
        target,
        replace(settings, positive=None if positive is None else _as(str, positive)),
        {name: _as(str, text) for name, text in saved["newcomer"].items()},
        {Node.parse(node): _own_split(own) for node, own in saved["own_splits"].items()},
        _as(str, saved["row_noun"])[:30],
    )


def _sheet(saved: list[Json]) -> Sheet:
    check_table(len(saved[0]["cells"]), len(saved))
    columns = []
    for column in saved:
        cells = _as(list, column["cells"])
        if len(cells) != len(saved[0]["cells"]) or not set(map(type, cells)) <= {str}:
            raise InputError(_DAMAGED)
        columns.append(Column(_as(str, column["name"]), Kind(column["kind"]), as_cells(cells)))
    if len({column.name for column in columns} - {""}) != len(columns):
        raise InputError(_DAMAGED)
    return Sheet(tuple(columns))


def _own_split(saved: Json | None) -> OwnSplit | None:
    if saved is None:
        return None
    value = saved["value"]
    value = value if value is None or isinstance(value, str) else float(value)
    return OwnSplit(_as(str, saved["column"]), value, _as(bool, saved["blank_is_yes"]))


def _viewpoint(saved: Json, sheet: Sheet) -> Viewpoint:
    exercise = saved["exercise"]
    return Viewpoint(
        view=_as(str, saved["view"]),
        axes=tuple(_as(str, name) for name in saved["axes"]),
        pen=_as(int, saved["pen"]),
        holdout=HOLD_OUTS[HOLD_OUTS.index(saved["holdout"])],
        pinned=None if saved["pinned"] is None else _workspace(saved["pinned"], sheet),
        node=Node.parse(saved["node"]),
        leaf=None if saved["leaf"] is None else _as(str, saved["leaf"]),
        exercise=Exercise(
            _as(str, exercise["skill"]),
            abs(_as(int, exercise["number"])),
            _as(bool, exercise["is_own_table"]),
        ),
    )
