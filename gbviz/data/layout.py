"""Finding the table among a file's lines: titles, header, repeated headers, footnotes."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gbviz.data import numerals, words
from gbviz.errors import InputError
from gbviz.formatting import count, listing, quoted

HEAD = 60  # the lines examined to find the header

_TOTAL = re.compile(r"(grand )?totals?:?|sum(me)?|gesamt", re.IGNORECASE)


Row = tuple[str, ...]  # unlike lists, the garbage collector soon stops looking at these


class Line(NamedTuple):
    number: int
    cells: Row

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        reach = len(self.cells)
        while reach and not self.cells[reach - 1].strip():
            reach -= 1
        return reach

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#") and self.cells[0].strip() != "#"


class Layout(NamedTuple):
    names: list[str]  # "" where there is none
    rows: list[Row]  # each as long as `names`
    has_header: bool
    notes: list[str]
    warnings: list[str]


def find_table(lines: Sequence[Line], header: bool | None) -> Layout:
    """`lines` has no blank ones. `header` is the user's choice, or None to guess."""
    if not lines:
        raise InputError("The file is empty.")
    width = _usual(line.reach for line in lines[:HEAD])
    if width < 2:
        raise InputError(
            "Only one column was found, and a table needs a target and a feature. "
            "Check the separator."
        )
    first = next((i for i, line in enumerate(lines) if not _is_title(lines, i, width)), 0)
    top, skipped = lines[first], [line.number for line in lines[:first]]
    has_header = (
        _header_score(top, lines[first + 1 : first + HEAD]) >= 0 if header is None else header
    )
    body = _data_lines(lines[first + has_header :], top if has_header else None, width, skipped)
    if has_header and body and _is_units(body[0], body[1:HEAD]):
        skipped.append(body.pop(0).number)

    fields = len(top.cells) if has_header else _usual(len(line.cells) for line in body[:HEAD])
    _refuse_long_lines(body, top, fields, has_header)
    reach = top.reach if has_header else fields
    short = [line.number for line in body if len(line.cells) < reach]
    rows = [c if len(c) == fields else (c + ("",) * fields)[:fields] for _, c in body]
    names = [words.tidy(cell) for cell in top.cells] if has_header else []
    notes = (
        [f"Left out {_lines(skipped)}: titles, units, notes or a repeated header."]
        if skipped
        else []
    )
    warnings = [f"Too few cells on {_lines(short)}: the last count as missing."] if short else []
    return Layout(names or [""] * fields, rows, has_header, notes, warnings)


def looks_like_header(lines: Sequence[Line]) -> bool:
    return _header_score(lines[0], lines[1:]) > 0.5


def _usual(sizes: Iterable[int]) -> int:
    """The size that accounts for most cells, so that a few short titles do not outvote it."""
    tally = Counter(sizes)
    return max(tally, key=lambda size: (tally[size] * (size - 0.9), size), default=0)


def _lines(numbers: Sequence[int]) -> str:
    return f"line{'s' if len(numbers) > 1 else ''} {listing(sorted(numbers))}"


def _is_title(lines: Sequence[Line], index: int, width: int) -> bool:
    line, following = lines[index], lines[index + 1 : index + HEAD]
    if len(line.filled) >= width and not line.is_comment:
        return False
    if line.is_comment:
        return len(line.filled) < width
    if len(line.filled) == 1 and not numerals.typed(line.filled[0].strip()) and line.reach < width:
        return True
    # A sparse line is a title only if a real header follows it.
    full = next((i for i, other in enumerate(following) if len(other.filled) >= width - 1), None)
    return full is not None and _header_score(following[full], following[full + 1 :]) > 0


def _header_score(top: Line, below: Sequence[Line]) -> float:
    """Above 0 if the cells are unlike those under them: words over numbers, or never repeated."""
    names = [words.cell(cell) for cell in top.cells]
    if len(names) > 2 and names == [str(i) for i in range(len(names))]:
        return 0  # how pandas names unnamed columns
    counted = [name for name in names if numerals.typed(name)]
    is_counting = len(counted) > 2 and counted == [str(i + 1) for i in range(len(counted))]
    below = [line for line in below if line.cells != top.cells]
    unlike = alike = 0.0
    for index, name in enumerate(names):
        cells = _cells(below, index)
        if not name or not cells or words.is_blank_number(name):
            continue
        if _are_numbers(cells):
            is_number = bool(numerals.typed(name))
            is_year = bool(re.fullmatch(r"(19|20)\d\d", name)) and name not in cells
            unlike += not is_number
            alike += (
                0 if is_year or (is_counting and len(counted) < len(names)) else 0.5 * is_number
            )
        elif words.label_key(name) in map(words.label_key, cells) or words.are_dates([name]):
            alike += 1
        elif len(set(cells)) < len(cells):
            unlike += 0.25
    return unlike - alike


def _is_units(line: Line, below: Sequence[Line]) -> bool:
    """A second header line, with words such as "kg" over number columns and nothing else."""
    filled = [index for index, cell in enumerate(line.cells) if words.cell(cell)]
    return (
        len(below) > 1
        and bool(filled)
        and all(
            not numerals.typed(words.cell(line.cells[index])) and _are_numbers(_cells(below, index))
            for index in filled
        )
    )


def _cells(lines: Sequence[Line], index: int) -> list[str]:
    cells = (words.cell(line.cells[index]) for line in lines if index < len(line.cells))
    return [cell for cell in cells if cell]


def _are_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(numerals.typed(cell)) for cell in cells) > len(cells)


def _data_lines(
    lines: Sequence[Line], header: Line | None, width: int, skipped: list[int]
) -> list[Line]:
    """Leave out comments, repeated headers with the titles above them, and footnotes."""
    names = [cell.strip() for cell in header.filled] if header else None
    body: list[Line] = []
    block: list[Line] = []  # since the last header

    def end_block() -> None:
        while block and _is_note(block, width):
            skipped.append(block.pop().number)
        body.extend(block)
        block.clear()

    for line in lines:
        first = line.cells[0].strip()
        if names and first in ("", names[0]) and [c.strip() for c in line.filled] == names:
            end_block()
            skipped.append(line.number)
        elif first[:1] == "#" and line.is_comment and len(line.cells) < width:
            skipped.append(line.number)
        else:
            block.append(line)
    end_block()
    return body


def _is_note(lines: Sequence[Line], width: int) -> bool:
    """Whether the last line is a lone remark, or holds totals of the rows above it."""
    line, above = lines[-1], lines[-HEAD:-1]
    text = line.filled[0].strip()
    column = line.cells.index(line.filled[0])
    if any(other.cells[column : column + 1] == (line.filled[0],) for other in above):
        return False
    if _TOTAL.fullmatch(text):
        return len(line.filled) == 1 or any(_adds_up(lines, i) for i in range(len(line.cells)))
    is_remark = line.reach < width and len(line.filled) == 1 and not numerals.typed(text)
    return is_remark and (" " in text or not any(map(str.isalnum, text)))


def _adds_up(lines: Sequence[Line], index: int) -> bool:
    for mark in (numerals.POINT, numerals.COMMA):
        totals = [numerals.plain(cell, mark) for cell in _cells(lines[-1:], index)]
        parts = (numerals.plain(cell, mark) or 0 for cell in _cells(lines[:-1], index))
        if (
            totals
            and totals[0]
            and math.isclose(float(totals[0]), sum(map(float, parts)), rel_tol=1e-3)
        ):
            return True
    return False


def _refuse_long_lines(body: Sequence[Line], top: Line, fields: int, has_header: bool) -> None:
    long = [line for line in body if len(line.cells) > fields and line.reach > fields]
    if not long:
        return
    line = long[0]
    if has_header and 2 * len(long) > len(body):
        raise InputError(
            f"The header on line {top.number} has {count(fields, 'name')}, but the rows have "
            f"{line.reach} cells: it is {count(line.reach - fields, 'name')} short. "
            "Add the missing name to the header, so that no column is mislabelled."
        )
    raise InputError(
        f"Line {line.number} has {line.reach} cells, but the table has {fields} columns; it ends "
        f"with {quoted(line.filled[-1])}. Put quotes around a value that holds the separator."
    )
