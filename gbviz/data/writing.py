"""Tables as downloads in which text stays text."""

import csv
import io

import numpy as np
import pandas as pd

from gbviz.data import words
from gbviz.data.sheet import Column, Kind, Sheet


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


def frame_csv(frame: pd.DataFrame) -> str:
    def shield(value: object) -> object:
        return words.shield(value) if isinstance(value, str) else value

    texts = [name for name in frame if frame[name].dtype.kind == "O"]
    safe = frame.assign(**{str(n): frame[n].astype("category").map(shield) for n in texts})
    return safe.to_csv(index=False, lineterminator="\n")


def _is_number(column: Column) -> list[bool]:
    if column.kind is not Kind.NUMBER:
        return [False] * len(column.cells)
    flags: list[bool] = (~np.isnan(column.numbers)).tolist()
    return flags


def _shielded(column: Column) -> list[str]:
    pairs = zip(column.cells, _is_number(column), strict=True)
    return [text if is_number else words.shield(text) for text, is_number in pairs]
