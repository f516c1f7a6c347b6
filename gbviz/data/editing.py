"""What a user can do to a sheet. Each function returns a new one, which is what undo keeps."""

import secrets
from dataclasses import replace

import numpy as np

from gbviz.data import numerals, words
from gbviz.data.sheet import Column, Kind, Sheet, as_cells, new_row_ids, unique_names
from gbviz.errors import InputError
from gbviz.formatting import quoted
from gbviz.limits import check_table


def blank_sheet() -> Sheet:
    """The first cell typed in a column decides its kind."""
    names = ["Feature 1", "Feature 2", "Target"]
    return Sheet(tuple(Column(name, Kind.NUMBER, as_cells([""] * 6)) for name in names))


def set_cell(sheet: Sheet, row: int, column: int, text: str) -> Sheet:
    """A row just past the end is added."""
    return set_block(sheet, row, column, [[text]])


def add_rows(sheet: Sheet, count: int, first_id: int | None = None) -> Sheet:
    check_table(sheet.n_rows + count, 0)
    padding = as_cells([""] * count)
    columns = [replace(old, cells=np.concatenate([old.cells, padding])) for old in sheet.columns]
    return Sheet(tuple(columns), np.append(sheet.row_ids, new_row_ids(count, first_id)))


def delete_row(sheet: Sheet, row: int) -> Sheet:
    return sheet.take(np.flatnonzero(np.arange(sheet.n_rows) != row))


def add_column(sheet: Sheet) -> Sheet:
    name = unique_names([*sheet.names, ""])[-1]
    column = Column(name, Kind.NUMBER, as_cells([""] * sheet.n_rows), id=secrets.token_hex(6))
    return sheet.with_column(len(sheet.columns), column)


def delete_column(sheet: Sheet, column: int) -> Sheet:
    if len(sheet.columns) <= 2:
        raise InputError("A table needs two columns: a target and a feature.")
    return replace(sheet, columns=sheet.columns[:column] + sheet.columns[column + 1 :])


def rename_column(sheet: Sheet, column: int, text: str) -> Sheet:
    name = words.tidy(text)
    if not name:
        raise InputError("A column needs a name.")
    if name in sheet.names and sheet.names.index(name) != column:
        raise InputError(f"Another column is already called {quoted(name)}.")
    return sheet.with_column(column, replace(sheet.columns[column], name=name))


def set_kind(sheet: Sheet, column: int, kind: Kind) -> Sheet:
    changed = replace(sheet.columns[column], kind=kind)
    if len(changed.strays) and np.isnan(changed.numbers).all():
        text = quoted(changed.cells[changed.strays[0]])
        raise InputError(f"{quoted(changed.name)} holds no numbers, only text such as {text}.")
    return sheet.with_column(column, changed)


def set_block(sheet: Sheet, row: int, column: int, block: list[list[str]]) -> Sheet:
    """The table grows to hold it."""
    row, width = min(row, sheet.n_rows), max(map(len, block))
    check_table(row + len(block), column + width)
    while len(sheet.columns) < column + width:
        sheet = add_column(sheet)
    if row + len(block) > sheet.n_rows:
        sheet = add_rows(sheet, row + len(block) - sheet.n_rows)
    columns = list(sheet.columns)
    for offset in range(width):
        texts = {row + i: line[offset] for i, line in enumerate(block) if offset < len(line)}
        columns[column + offset] = _with_texts(columns[column + offset], texts)
    return sheet if tuple(columns) == sheet.columns else replace(sheet, columns=tuple(columns))


def _with_texts(column: Column, texts: dict[int, str]) -> Column:
    cells, kind = column.cells.copy(), column.kind
    entered = [words.cell(text) for text in texts.values()]
    filled = [text for text in entered if text]
    if kind is Kind.NUMBER and filled and not column.levels[1]:
        kind = Kind.NUMBER if any(map(numerals.typed, filled)) else Kind.CATEGORY
    if kind is Kind.NUMBER:
        mark = numerals.sure_mark(filled) or numerals.POINT
        entered = [numerals.plain(t, mark) or numerals.typed(t) or t for t in entered]
    else:  # "yes" joins the "Yes" that other rows hold
        others = dict.fromkeys(np.delete(cells, list(texts)).tolist())
        spelling = {words.label_key(label): label for label in others}
        typed = map(words.tidy, texts.values())  # NA is not missing where it is one of the labels
        entered = [t if t in others else cell for t, cell in zip(typed, entered, strict=True)]
        entered = [spelling.setdefault(words.label_key(text), text) for text in entered]
    if cells[list(texts)].tolist() == entered:
        return column
    cells[list(texts)] = entered
    return replace(column, kind=kind, cells=cells)
