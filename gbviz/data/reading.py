"""The one reader behind the Data page, `gbviz.read_table` and the commands."""

import heapq
import itertools
import os
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from gbviz.data import text_files, workbooks
from gbviz.data.columns import RawColumn, type_columns
from gbviz.data.layout import HEAD, Line, Row, find_table
from gbviz.data.numerals import COMMA, POINT
from gbviz.data.sheet import Sheet, as_cells, unique_names
from gbviz.errors import InputError, TooLargeError
from gbviz.formatting import count
from gbviz.limits import MAX_BYTES, MAX_COLUMNS, MAX_LESSON_BYTES, MAX_ROWS, check_table

_MEGABYTES = MAX_BYTES // 2**20


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None leaves the choice to the reader."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    sample: int | None = None  # keep this many rows, drawn at random with a fixed seed

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise InputError(f"The separator must be one character, not {self.separator!r}.")
        if self.decimal not in (None, POINT, COMMA):
            raise InputError(f"The decimal mark must be '.' or ',', not {self.decimal!r}.")
        if self.sample is not None and not 2 <= self.sample <= MAX_ROWS:
            raise InputError(f"A sample must have from 2 to {MAX_ROWS:,} rows.")


class Reading(NamedTuple):
    sheet: Sheet
    used: ReadOptions  # with the reader's choices filled in
    sheet_names: list[str]
    notes: list[str]  # what was tidied
    doubts: list[str]  # what might be misread

    @property
    def warnings(self) -> list[str]:
        """The doubts, and the cells that could not be read."""
        return self.doubts + self.sheet.stray_messages


def load(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes; of a file past the limits, just enough to tell that it is."""
    try:
        with Path(path).expanduser().open("rb") as file:
            chunks = iter(lambda: file.read(2**20), b"")
            return b"".join(itertools.islice(chunks, MAX_LESSON_BYTES // 2**20 + 1))
    except OSError as error:
        raise InputError(f"Cannot open {os.fspath(path)}: {error.strerror}.") from None


def read(content: bytes, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    notes: list[str] = []
    sheet_names: list[str] = []
    is_cut = len(content) > MAX_BYTES
    if is_cut and workbooks.is_workbook(content):
        raise InputError(
            f"The workbook is over {_MEGABYTES} MB, which is the limit. "
            "Save a sample of its rows, or save it as CSV and sample it here."
        )
    if is_cut and not options.sample:
        raise TooLargeError(
            f"The file is over {_MEGABYTES} MB, which is the limit. Use a sample of its rows."
        )
    if not content.strip():
        raise InputError("The file is empty.")

    if workbooks.is_workbook(content):
        name, sheet_names, lines = workbooks.open_sheet(
            content, options.sheet, bool(options.sample)
        )
        options = replace(options, sheet=name, encoding=None, separator=None)
    else:
        if is_cut:
            content = content[: content.rfind(b"\n", 0, MAX_BYTES) + 1 or MAX_BYTES]
            notes.append(f"Only the first {_MEGABYTES} MB of the file were read.")
        text, encoding = text_files.decode(content, options.encoding)
        separator = options.separator or text_files.guess_separator(text)
        options = replace(options, sheet=None, encoding=encoding, separator=separator)
        lines = text_files.split_lines(text, separator)

    kept, n_lines = _within_limits(lines, options.sample)
    layout = find_table(kept, options.header)
    rows = layout.rows
    if options.sample and len(rows) > options.sample:
        rows = _sample(rows, options.sample, n_lines - len(kept))
        notes.append(f"This is a random sample of {count(len(rows), 'row')}.")
    check_table(len(rows), 0)

    cells = as_cells(itertools.chain.from_iterable(rows)).reshape(-1, len(layout.names)).T
    # A separator at the end of each line makes a column with no name and nothing in it.
    real = [i for i, name in enumerate(layout.names) if name or "".join(cells[i]).strip()]
    check_table(len(rows), len(real))
    names = unique_names([layout.names[i] for i in real])
    raws = [RawColumn.of(name, cells[i]) for name, i in zip(names, real, strict=True)]
    typed = type_columns(raws, options.separator, options.decimal)
    return Reading(
        Sheet(tuple(typed.columns)),
        replace(options, decimal=typed.decimal, header=layout.has_header),
        sheet_names,
        notes + layout.notes + typed.notes,
        layout.warnings + typed.warnings,
    )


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
