"""Measuring a workbook before it is opened, as calamine lays out a sheet's whole rectangle."""

import io
import re
import zipfile
import zlib

from gbviz.data.layout import HEAD
from gbviz.errors import InputError
from gbviz.limits import MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES, check_table

BROKEN = "The workbook is damaged and cannot be opened. Save it again from your spreadsheet."

_FILLED_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})["'][^>]*(?<!/)>""")
_BEYOND_Z499999 = re.compile(rb"""r(?<=\sr)\s*=\s*["'](?![A-Za-z]?[0-4]?\d{1,5}["'])""")
_ODS_TAG = re.compile(
    rb"""<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)"""
)
_ODS_SPACES = re.compile(rb"""text:c\s*=\s*["']([^"']*)""")
_ODS_REPEATS = re.compile(rb"""-repeated\s*=\s*["']([^"']*)""")


def check_archive(content: bytes, sampling: bool) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.namelist()
            is_ods = "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(99)
            if not is_ods and "xl/workbook.xml" not in parts:
                raise InputError("This is not an Excel workbook. Save it as .xlsx, .ods or CSV.")
            _check_unpacked(sum(part.file_size for part in archive.infolist()))
            for part in archive.infolist():
                xml = archive.read(part)
                if b"sheetData" in xml:
                    _check_xlsx(xml, sampling)
                if part.filename.lower() == "content.xml":
                    _check_ods(xml)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise InputError(BROKEN) from None


def _check_xlsx(xml: bytes, sampling: bool) -> None:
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
    _check_cells(height * width, f"A sheet reaches to cell {last[:5].decode()}{height}, which")


def _check_ods(xml: bytes) -> None:
    """One tag can stand for a million like rows or cells, and all sheets are opened at once."""
    row = column = height = width = earlier_cells = unpacked = copies = start = row_repeats = 0
    for tag in _ODS_TAG.finditer(xml):
        unpacked += copies and copies * _text_size(xml[start : tag.start()])  # the cell before it
        copies, start = 0, tag.end()
        repeats = max([1, *map(int, _ODS_REPEATS.findall(tag[2]))])
        if tag[1] == b"-row":
            row, column, row_repeats = row + repeats, 0, repeats
        elif tag[1] == b"-cell":
            column += repeats
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width, copies = row, max(width, column), repeats * row_repeats
                unpacked += copies * len(tag[2])
        else:
            earlier_cells, row, height, width = earlier_cells + height * width, 0, 0, 0
    _check_cells(earlier_cells + height * width, "The workbook")
    _check_unpacked(unpacked + copies * _text_size(xml[start:]))


def _text_size(xml: bytes) -> int:
    return len(xml) + sum(map(abs, map(int, _ODS_SPACES.findall(xml))))


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB, which is "
            "the limit. Save a sample of its rows, or save it as CSV and sample it here."
        )


def _check_cells(cells: int, subject: str) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"{subject} spans more than {MAX_CELLS:,} cells. "
            "Copy the table, or a sample of it, to a new workbook."
        )
