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
    """Written by Arrow, which is several times as fast as pandas on a long trace."""
    import pyarrow.csv

    def shield(value: object) -> object:
        return words.shield(value) if isinstance(value, str) else str(value)

    head, body = io.StringIO(), io.BytesIO()
    csv.writer(head, lineterminator="\n").writerow(map(words.shield, frame.columns))
    texts = [name for name in frame.columns if frame[name].dtype.kind == "O"]
    safe = frame.assign(
        **{n: frame[n].astype("category").map(shield, na_action="ignore") for n in texts}
    )
    table = pyarrow.Table.from_pandas(safe, preserve_index=False)
    pyarrow.csv.write_csv(table, body, pyarrow.csv.WriteOptions(include_header=False))
    return head.getvalue() + body.getvalue().decode()


def _is_number(column: Column) -> list[bool]:
    if column.kind is not Kind.NUMBER:
        return [False] * len(column.cells)
    flags: list[bool] = (~np.isnan(column.numbers)).tolist()
    return flags


def _shielded(column: Column) -> list[str]:
    pairs = zip(column.cells, _is_number(column), strict=True)
    return [text if is_number else words.shield(text) for text, is_number in pairs]
