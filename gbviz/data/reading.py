"""The one reader behind the Data page, `gbviz.read_table` and the commands."""

import heapq
import itertools
import os
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from gbviz.data import arff, markdown, text_files, workbook_limits
from gbviz.data.columns import RawColumn, type_columns
from gbviz.data.layout import HEAD, Line, Row, find_table
from gbviz.data.numerals import POINT
from gbviz.data.other_formats import refuse_markup
from gbviz.data.read_options import ReadOptions, Remarks
from gbviz.data.sheet import Kind, Sheet, as_cells, unique_names
from gbviz.data.workbook_limits import refuse_other_archives
from gbviz.errors import InputError
from gbviz.formatting import count, listing, quoted
from gbviz.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_SAMPLED_BYTES,
    check_file,
    check_table,
)

if TYPE_CHECKING:
    from gbviz.data.workbooks import Workbook

_LARGE_BYTES = 8 * 2**20
_GLIMPSE = 2**16  # bytes
_EMPTY = "The file is empty."


class Reading(NamedTuple):
    sheet: Sheet
    used: ReadOptions  # with the reader's choices filled in
    sheet_names: list[str]
    notes: list[str]  # what was tidied
    doubts: dict[str, str]  # what might be misread, each with the option that decides it, if any

    def warnings(self, name_option: Callable[[str], str] = str) -> list[str]:
        """The doubts, with their options as the caller's users write them; and unreadable cells."""
        doubts = [
            f"{text} See {name_option(option)}." if option else text
            for text, option in self.doubts.items()
        ]
        return doubts + self.sheet.stray_messages


def read(content: bytes, options: ReadOptions | None = None) -> Reading:
    options, remarks, sheet_names = options or ReadOptions(), Remarks(), list[str]()
    is_workbook, were_text = workbook_limits.is_workbook(content), None
    declared_categories = set[int]()
    if len(content) > MAX_BYTES:
        _refuse_other_formats(content)
    check_file(content, is_workbook, options.sample)
    if not content or content.isspace():
        raise InputError(_EMPTY)

    if is_workbook:
        book = _workbook(content, bool(options.sample))
        page, sheet_names = book.choose_sheet(options.sheet), book.sheet_names
        if options.sheet is None and (others := [quoted(n) for n in sheet_names if n != page.name]):
            remarks.doubt(f"Read the sheet {quoted(page.name)}, and not {listing(others)}.")
        options = replace(options, sheet=page.name, encoding=None, separator=None)
        lines, were_text = book.lines(page), book.texts
    else:
        text, encoding = text_files.decode(content, options.encoding, remarks)
        options = replace(options, sheet=None, encoding=encoding)
        if arff.is_arff(text):
            lines, declared_categories = arff.read(text)
            options = replace(options, separator=None, header=True)
            options = replace(options, decimal=POINT, keep_na=True)  # the format says so
        elif options.separator in (None, "|") and markdown.has_table(text):
            options, lines = replace(options, separator="|"), markdown.lines(text, remarks)
        else:
            separator = options.separator or text_files.guess_separator(text)
            options = replace(options, separator=separator)
            lines = text_files.split_lines(text, separator)

    if len(content) > _LARGE_BYTES and not options.sample:
        lines = _sharing_texts(lines)
    kept, n_lines = _within_limits(lines, options.sample)
    if not kept:
        raise InputError(f"The sheet {quoted(options.sheet)} is empty." if is_workbook else _EMPTY)
    layout = find_table(kept, options, remarks)
    rows = layout.rows
    if options.sample and len(rows) > options.sample:
        rows = _sample(rows, options.sample, n_lines - len(kept))
        remarks.notes.append(f"This is a random sample of {count(len(rows), 'row')}.")
    check_table(len(rows), 0)

    cells = as_cells(itertools.chain.from_iterable(rows)).reshape(-1, len(layout.names)).T
    # A separator at the end of each line makes a column with no name and nothing in it.
    real = [i for i, name in enumerate(layout.names) if name or "".join(cells[i]).strip()]
    check_table(len(rows), len(real))
    names = unique_names([layout.names[i] for i in real])
    raws = []
    for name, index in zip(names, real, strict=True):
        raw = RawColumn.of(name, cells[index], were_text)
        raws.append(raw._replace(kind=Kind.CATEGORY) if index in declared_categories else raw)
    options = replace(options, header=layout.has_header, data_line=layout.data_line)
    columns, used = type_columns(raws, options, remarks)
    return Reading(Sheet(tuple(columns)), used, sheet_names, remarks.notes, remarks.doubts)


def _refuse_other_formats(content: bytes) -> None:
    """From its ends alone, so that a file with no rows is not offered a sample of them."""
    if workbook_limits.is_workbook(content):
        refuse_other_archives(content)
    else:
        text_files.guess_encoding(content[:_GLIMPSE])
        refuse_markup((content[:_GLIMPSE] + content[-_GLIMPSE:]).decode(errors="replace"))


def _sharing_texts(lines: Iterator[Line]) -> Iterator[Line]:
    """A text takes 60 bytes however short it is, so equal cells share one."""
    shared = dict[str, str]().setdefault
    return (Line(line.number, tuple(map(shared, line.cells, line.cells))) for line in lines)


def _within_limits(lines: Iterator[Line], sample: int | None) -> tuple[list[Line], int]:
    """The lines to keep and the number seen. Stops early on a file that is too large."""
    head = list(itertools.islice(lines, HEAD))
    widest = max((line.reach for line in head), default=0)
    if widest > MAX_COLUMNS + HEAD:  # the slack is for blank columns, which are dropped later
        check_table(0, widest)
    if not sample:
        head += itertools.islice(lines, MAX_ROWS + 1)
        check_table(len(head) - HEAD, 0)
        return head, len(head)
    draw, seen = random.Random(0).random, itertools.count()
    rest = heapq.nsmallest(sample + HEAD, lines, key=lambda _: (draw(), next(seen)))
    return head + sorted(rest), len(head) + next(seen)


def _sample(rows: list[Row], size: int, passed_over: int) -> list[Row]:
    """The first lines were all kept, to find the header, so here they get only a fair chance."""
    draw = random.Random(1)
    head = min(HEAD, len(rows) - size)
    chance = (len(rows) - head) / (len(rows) - head + passed_over)
    pool = [i for i in range(len(rows)) if i >= head or draw.random() < chance]
    return [rows[i] for i in sorted(draw.sample(pool, size))]


File = str | os.PathLike[str] | IO[bytes] | IO[str]


def load(file: File) -> bytes:
    """Of a file past the limits, just enough to tell that it is. Text comes as UTF-8."""
    try:
        if isinstance(file, str | os.PathLike):
            with Path(file).expanduser().open("rb") as opened:
                return load(opened)
        chunks = (file.read(2**20) for _ in range(MAX_SAMPLED_BYTES // 2**20 + 1))
        return b"".join(
            chunk.encode() if isinstance(chunk, str) else chunk
            for chunk in itertools.takewhile(bool, chunks)
        )
    except OSError as error:
        raise InputError(f"Cannot open {error.filename or 'the file'}: {error.strerror}.") from None


def sheet_names_of(content: bytes) -> tuple[str, ...]:
    """There are none in a file that does not open as a workbook."""
    try:
        is_readable = workbook_limits.is_workbook(content) and len(content) <= MAX_BYTES
        return tuple(_workbook(content, sampling=True).sheet_names) if is_readable else ()
    except InputError:
        return ()


def _workbook(content: bytes, sampling: bool) -> "Workbook":
    from gbviz.data.workbooks import Workbook  # its library is large, and a site fetches it late

    return Workbook(content, sampling)
