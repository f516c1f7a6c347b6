"""Text pasted into the grid, split into cells by the same code that splits a file."""

import itertools

from gbviz.data import editing, numerals, text_files, words
from gbviz.data.layout import HEAD
from gbviz.data.reading import ReadOptions, read
from gbviz.data.sheet import Sheet
from gbviz.errors import InputError
from gbviz.limits import MAX_BYTES, MAX_ROWS

_TAB = "\t"


def paste(sheet: Sheet, row: int, column: int, text: str) -> Sheet:
    """The block lands at a cell, without the table's own header or any empty last columns."""
    lines = text_files.split_all_lines(text, _separator(sheet, text))
    kept = list(itertools.islice(lines, MAX_ROWS + 2))  # enough to be refused
    width = max([1, *(line.reach for line in kept)])
    block = [list(line.cells[:width]) or [""] for line in kept]
    if block and _folded(block[0]) == _folded(sheet.names[column : column + len(block[0])]):
        block = block[1:]
    return editing.set_block(sheet, row, column, block) if block else sheet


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
