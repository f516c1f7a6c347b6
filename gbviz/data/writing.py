"""Tables as downloads in which text stays text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from gbviz.data import words
from gbviz.data.sheet import Column, Kind, Sheet

_LINES_AT_ONCE = 5000


def sheet_csv(sheet: Sheet) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(words.shield, sheet.names))
    writer.writerows(zip(*map(_shielded, sheet.columns), strict=True))
    return text.getvalue().encode("utf-8-sig")


def sheet_xlsx(sheet: Sheet) -> bytes:
    """Unlike CSV, a workbook also keeps a label such as 007 or 1/2 from becoming a number."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        page = book.add_worksheet()
        for index, column in enumerate(sheet.columns):
            page.write_string(0, index, column.name)
            is_number = _is_number(column)
            for row in np.flatnonzero(column.cells != "").tolist():
                if is_number[row]:
                    page.write_number(row + 1, index, column.numbers[row])
                else:
                    page.write_string(row + 1, index, column.cells[row])
    return content.getvalue()


def csv_heading(names: Iterable[str]) -> bytes:
    return b",".join(map(_csv_text, names)) + b"\n"


def csv_lines(columns: Sequence[NDArray[Any]]) -> Iterator[bytes]:
    """A few thousand at a time. A column holds numbers or text, and NaN or None is left blank."""
    as_cell = cache(_csv_text)

    def cells(column: NDArray[Any]) -> Iterable[bytes]:
        if column.dtype == object:
            return map(as_cell, column.tolist())
        # JSON's numbers are CSV's, and it writes floats ten times as fast as `repr`.
        return msgspec.json.encode(column.tolist())[1:-1].replace(b"null", b"").split(b",")

    for first in range(0, len(columns[0]), _LINES_AT_ONCE):
        piece = [cells(column[first : first + _LINES_AT_ONCE]) for column in columns]
        yield b"\n".join(map(b",".join, zip(*piece, strict=True))) + b"\n"


def _csv_text(text: str | None) -> bytes:
    text = words.shield(text or "")
    needs_quotes = any(mark in text for mark in ',"\r\n')
    return ('"' + text.replace('"', '""') + '"' if needs_quotes else text).encode()


def _is_number(column: Column) -> list[bool]:
    if column.kind is not Kind.NUMBER:
        return [False] * len(column.cells)
    flags: list[bool] = (~np.isnan(column.numbers)).tolist()
    return flags


def _shielded(column: Column) -> list[str]:
    pairs = zip(column.cells, _is_number(column), strict=True)
    return [text if is_number else words.shield(text) for text, is_number in pairs]
