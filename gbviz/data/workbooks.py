"""Excel and OpenDocument workbooks, as lines of cells."""

import datetime
import io
import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import python_calamine as calamine

from gbviz.data.layout import HEAD, Line
from gbviz.data.workbook_limits import BROKEN, check_archive
from gbviz.errors import InputError
from gbviz.formatting import listing, quoted
from gbviz.limits import MAX_BYTES, check_table

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def open_book(content: bytes, sampling: bool) -> calamine.CalamineWorkbook:
    if content.startswith(_ZIP):
        check_archive(content, sampling)
    try:
        return calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    except calamine.PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except calamine.CalamineError:
        raise InputError(BROKEN) from None


def sheet_names_of(content: bytes) -> tuple[str, ...]:
    """There are none in a file that does not open as a workbook."""
    try:
        is_readable = is_workbook(content) and len(content) <= MAX_BYTES
        return tuple(open_book(content, sampling=False).sheet_names) if is_readable else ()
    except InputError:
        return ()


def choose_sheet(book: calamine.CalamineWorkbook, name: str | None) -> calamine.CalamineSheet:
    """The named one; else the first with a table, unless a later one has twice the values."""
    if name is not None:
        if name not in book.sheet_names:
            known = listing([quoted(known) for known in book.sheet_names])
            raise InputError(f"The workbook has no sheet {quoted(name)}. It has {known}.")
        return _sheet(book, name)
    best, most, shown = None, 0, calamine.SheetVisibleEnum.Visible
    for about in sorted(book.sheets_metadata, key=lambda each: each.visible != shown):
        if best is None or about.visible == shown:
            sheet = _sheet(book, about.name)
            head = sheet.to_python(nrows=HEAD) if min(sheet.height, sheet.width) > 1 else []
            values = sum(0 < len(str(cell).split()) < 4 for cell in itertools.chain(*head))
            best, most = (sheet, values) if values > 2 * most else (best, most)
    if best is None:
        raise InputError("No sheet of the workbook holds a table: each is empty, or has one line.")
    return best


def _sheet(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    try:
        with suppress(calamine.MergedCellsNotSupported):  # as in .ods
            return book.get_sheet_by_name(name, load_merged_cells=True)
        return book.get_sheet_by_name(name, load_merged_cells=False)
    except calamine.CalamineError:
        raise InputError(BROKEN) from None


def lines(sheet: calamine.CalamineSheet) -> Iterator[Line]:
    check_table(0, sheet.width)
    # A cell merged down a column stands for each of its rows. Rows and columns count from 0.
    left = (sheet.start or (0, 0))[1]
    merged_down_to = {}
    with suppress(calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        ranges = sheet.merged_cell_ranges
        merged_down_to = {top: end for top, (end, right) in ranges if right == top[1]}
    tops = {row for row, _ in merged_down_to}
    carried: dict[int, tuple[int, Any]] = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        for column, (end, value) in carried.items():
            if number - 1 <= end:
                row[column] = value
        for column in range(len(row)) if number - 1 in tops else ():
            if end := merged_down_to.get((number - 1, left + column), 0):
                carried[column] = end, row[column]
        cells = [value if type(value) is str else _text(value) for value in row]
        if "".join(cells).strip():
            yield Line(number, tuple(cells))


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A spreadsheet shows 15 digits, and what its arithmetic leaves beyond them is noise.
        return text if len(text) <= 16 or value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)
