"""CSV and its relatives, as lines of cells."""

import csv
import io
import re
from collections.abc import Iterator

import chardet

from gbviz.data import words
from gbviz.data.layout import HEAD, Line
from gbviz.errors import InputError

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "big5": "Chinese (traditional)",
    "cp949": "Korean",
}

# With more to choose from, short Western files are often taken for Central European ones.
_GUESSED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[\r\n]')  # Excel's first line


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if encoding is None:
        guess = chardet.detect(content, include_encodings=_GUESSED, max_bytes=len(content))
        encoding, kind = guess["encoding"], guess["mime_type"] or ""
        if encoding is None:
            what = "a PDF" if "pdf" in kind else "a picture" if "image" in kind else "binary data"
            raise InputError(f"This file is {what}, not a table. Use a CSV, text or Excel file.")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError):
        raise InputError(f"The file cannot be read as {encoding}. Try another encoding.") from None


def guess_separator(text: str) -> str:
    from clevercsv import Detector  # slow to import, and the bundled examples do not need it

    if hint := _SEPARATOR_HINT.match(text):
        return hint[1]
    head = [line[:2000] for line in text[:100_000].splitlines() if line.strip()][:HEAD]
    sample = "\n".join([line for line in head if line[0] != "#"][-20:])
    # Only the separator is wanted, so what could pass for another quote or an escape goes.
    sample = re.sub(r'"[^"]*"|[^\w\s,;|.+-]', "x", sample)
    present = [mark for mark in ",;\t|" if 2 * sample.count(mark) > sample.count("\n")] or [" "]
    dialect = Detector().detect(sample, delimiters=present) if len(present) > 1 else None
    return (dialect and dialect.delimiter) or max(present, key=sample.count)


def split_lines(text: str, separator: str) -> Iterator[Line]:
    """The lines that hold something."""
    if re.match(r"\s*(<[!?a-z]|\{\\rtf|\{\s*\"|\[\s*[{\[])", text[:200], re.IGNORECASE) and (
        text.rstrip()[-1] in ">}]" and not re.match(r"<(b|i|em|strong|a|img|script)\b", text)
    ):
        raise InputError("This file is a web page, JSON or a document. Save its table as CSV.")
    for line in split_all_lines(text, separator):
        is_hint = line.number == 1 and _SEPARATOR_HINT.match(text)
        if "".join(line.cells).strip() not in ("", "\x1a") and not is_hint:
            yield line


def split_all_lines(text: str, separator: str) -> Iterator[Line]:
    source = io.StringIO(text, newline=None)
    lines = (line.strip() + "\n" for line in source) if separator == " " else source
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, is_shielded = 1, any(f"'{sign}" in text for sign in "=+-@")
    try:
        for cells in reader:
            if reader.line_num > number:
                _refuse_open_quote(cells, separator, number)
            yield Line(number, tuple(map(words.unshield, cells) if is_shielded else cells))
            number = reader.line_num + 1
    except csv.Error:
        raise _open_quote(number) from None


def _refuse_open_quote(cells: list[str], separator: str, number: int) -> None:
    """A cell may hold line breaks, but one that ends with a break has swallowed other rows."""
    last = cells[-1]
    if last.endswith("\n") and separator in last:
        raise _open_quote(number)
    for cell in cells:
        inner = cell.split("\n")[1:-1]
        if (
            separator != " "
            and inner
            and all(row.count(separator) >= len(cells) - 1 for row in inner)
        ):
            raise _open_quote(number)


def _open_quote(number: int) -> InputError:
    return InputError(f"A quote opens on line {number} and is not closed, or a cell is too long.")
