"""Text pasted into the grid, split into cells by the same code that splits a file."""

import itertools
from typing import NamedTuple

from gbviz.data import numerals, text_files, words
from gbviz.data.layout import HEAD, looks_like_header
from gbviz.data.read_options import ReadOptions
from gbviz.data.reading import read
from gbviz.data.sheet import Sheet
from gbviz.errors import InputError
from gbviz.limits import MAX_BYTES, MAX_ROWS

_TAB = "\t"


class Block(NamedTuple):
    names: list[str]  # for its columns, if it came with new ones
    cells: list[list[str]]


def block_for(sheet: Sheet, column: int, text: str, is_on_header: bool) -> Block:
    """Without any empty last columns. A header is never taken for a row."""
    lines = text_files.split_all_lines(text, _separator(sheet, text))
    kept = list(itertools.islice(lines, MAX_ROWS + 2))  # enough to be refused
    width = max([1, *(line.reach for line in kept)])
    top, *rest = [list(line.cells[:width]) or [""] for line in kept] or [[""]]
    if _folded(top) == _folded(sheet.names[column : column + len(top)]):
        return Block([], rest)
    is_unused = not any(each.levels[1] for each in sheet.columns[column : column + width])
    is_named = is_on_header or (is_unused and bool(rest) and looks_like_header(kept[:HEAD]))
    return Block(top, rest) if is_named else Block([], [top, *rest])


def whole_table(blank: Sheet, text: str) -> Sheet | None:
    """What takes the place of a blank table: several columns under a header, read as a file."""
    separator = _separator(blank, text)
    lines = list(itertools.islice(text_files.split_lines(text, separator), 2))
    if len(lines) < 2 or lines[0].reach < 2:
        return None
    reading = read(text.encode("utf-8", "replace"), ReadOptions("utf-8", separator))
    return reading.sheet if reading.used.header else None


def _separator(sheet: Sheet, text: str) -> str:
    """A spreadsheet copies one column with no tabs, and its cells may hold commas."""
    if len(text) > MAX_BYTES:
        raise InputError(f"The pasted text is over {MAX_BYTES // 2**20} MB, which is the limit.")
    if _TAB in text or (mark := text_files.guess_separator(text)) == " ":
        return _TAB
    lines = list(itertools.islice(text_files.split_lines(text, mark), HEAD))
    widths = {len(line.cells) for line in lines}
    if widths == {len(sheet.columns)} and len(sheet.columns) > 2:
        return mark
    whole_lines = [line for line in text[:10_000].splitlines() if line.strip()]
    has_numbers = any(numerals.typed(cell) for line in lines for cell in line.cells)
    is_prose = not has_numbers and all(f"{mark} " in line for line in whole_lines)
    is_one_column = is_prose or all(map(numerals.typed, whole_lines))
    return mark if len(lines) > 1 and len(widths) == 1 and not is_one_column else _TAB


def _folded(names: list[str]) -> list[str]:
    return [words.tidy(name).casefold() for name in names]
