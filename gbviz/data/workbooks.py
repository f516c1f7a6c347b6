"""Excel workbooks, as lines of cells."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import python_calamine as calamine

from gbviz.data.layout import HEAD, Line
from gbviz.errors import InputError
from gbviz.formatting import listing, quoted
from gbviz.limits import MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES, check_table

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})["'][^>]*(?<!/)>""")
_BEYOND_Z499999 = re.compile(rb"""r(?<=\sr)\s*=\s*["'](?![A-Za-z]?[0-4]?\d{1,5}["'])""")
_BROKEN = "The workbook is damaged and cannot be opened. Save it again from your spreadsheet."


class Worksheet(NamedTuple):
    name: str
    others: list[str]  # every sheet that could be chosen, this one too
    lines: Iterator[Line]


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def open_sheet(content: bytes, name: str | None, sampling: bool) -> Worksheet:
    """The named sheet, or the first with a table on it."""
    if content.startswith(_ZIP):
        _check_unpacked_size(content, sampling)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        hidden = [
            s.name for s in book.sheets_metadata if s.visible != calamine.SheetVisibleEnum.Visible
        ]
        names = sorted(book.sheet_names, key=hidden.__contains__)
        if name is not None and name not in names:
            known = listing([quoted(known) for known in names])
            raise InputError(f"The workbook has no sheet {quoted(name)}. It has {known}.")
        for each in names if name is None else [name]:
            sheet = book.get_sheet_by_name(each, load_merged_cells=True)
            if name is not None or (sheet.height > 1 and sheet.width > 1):
                return Worksheet(sheet.name, names, _lines(sheet))
    except calamine.PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except calamine.CalamineError:
        raise InputError(_BROKEN) from None
    raise InputError("No sheet of the workbook holds a table: each is empty, or has one line.")


def _check_unpacked_size(content: bytes, sampling: bool) -> None:
    """The reader lays out a sheet's whole rectangle in memory, so measure it first."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("This is not an Excel workbook. Save the table as .xlsx or CSV.")
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB, which is "
                    "the limit. Save a sample of its rows, or save it as CSV and sample it here."
                )
            for part in archive.infolist():
                _check_rectangle(archive.read(part), sampling)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise InputError(_BROKEN) from None


def _check_rectangle(xml: bytes, sampling: bool) -> None:
    if b"sheetData" not in xml:
        return
    if not sampling and xml.count(b"</c></row>") > MAX_ROWS + HEAD:
        check_table(MAX_ROWS + 1, 1)
    if not _BEYOND_Z499999.search(xml):  # that much is within the limit, and quick to rule out
        return
    height, letters = 0, {b"A"}
    for match in _FILLED_CELL.finditer(xml):
        if match[1] or xml[match.end() : match.end() + 3] in (b"<c>", b"<c "):
            letters.add(match[1].upper())
            height = max(height, int(match[2]))
    last = max(letters, key=lambda name: (len(name), name))
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(last[::-1][:5]))
    if height * width > MAX_CELLS:
        raise InputError(
            f"A sheet reaches to cell {last[:5].decode()}{height}, which spans more than "
            f"{MAX_CELLS:,} cells. Copy the table, or a sample of it, to a new workbook."
        )


def _lines(sheet: calamine.CalamineSheet) -> Iterator[Line]:
    check_table(0, sheet.width)
    # A cell merged down a column stands for each of its rows. Rows and columns count from 0.
    left = (sheet.start or (0, 0))[1]
    merged_down_to = {
        top: end for top, (end, right) in sheet.merged_cell_ranges or () if right == top[1]
    }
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
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)
