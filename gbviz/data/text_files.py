"""CSV and its relatives, as lines of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from gbviz.data import numerals, words
from gbviz.data.layout import HEAD, Line
from gbviz.data.other_formats import binary_error, refuse_markup
from gbviz.data.read_options import MisreadError, Remarks
from gbviz.formatting import quoted

# With more to choose from, short Western files are often taken for Central European ones.
_GUESSED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_GZIP = b"\x1f\x8b\x08"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[\r\n]')  # Excel's first line
_MARKS = "\t;|,"  # the comma is the likeliest to stand inside a cell, so it loses a tie
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')


def decode(content: bytes, asked: str | None, remarks: Remarks) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = asked or guess_encoding(content)
    try:
        text, name = content.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
    except (UnicodeError, LookupError):
        message = f"The file cannot be read as {encoding}. Try another encoding."
        raise MisreadError(message, "encoding") from None
    if asked is None and name == "cp1252":
        remarks.doubt(
            f"The file is not Unicode, so it is read as Western ({encoding}), which gives "
            f"{quoted(telling_word(content).decode(name))}. If that is wrong, choose its encoding.",
            "encoding",
        )
    return text, name


def guess_encoding(content: bytes) -> str:
    import chardet  # slow to load, and a visit may bring no file

    if content.startswith(_GZIP):  # chardet takes a short one for UTF-16
        raise binary_error("gzip")
    guess = chardet.detect(content, include_encodings=_GUESSED, max_bytes=len(content))
    if guess["encoding"] is None:
        raise binary_error(guess["mime_type"])
    return guess["encoding"]


def telling_word(content: bytes) -> bytes:
    """The first word that code pages read differently, if there is one."""
    if not (odd := re.search(rb"[\x80-\xff][@-{}~\x80-\xff]{0,23}", content)):
        return b""
    before = re.split(rb"[^A-Za-z]", content[max(0, odd.start() - 12) : odd.start()])[-1]
    return before + odd[0]


def guess_separator(text: str) -> str:
    """The mark that cuts most lines into equally many cells, with no other mark left in them."""
    if hint := _SEPARATOR_HINT.match(text):
        return hint[1]
    lines = _QUOTED.sub("x", text[:100_000]).splitlines()
    head = [line for line in lines if line.strip() and line[:2] != "# "][:HEAD]

    def score(mark: str) -> float:
        rows = [line.split(mark) for line in head if mark in line]
        cells = [cell.strip() for row in rows for cell in row]
        whole = sum(set(cell).isdisjoint(_MARKS) or bool(numerals.typed(cell)) for cell in cells)
        return max(Counter(map(len, rows)).values()) * (1 + whole / len(cells))

    last = head[-20:]  # past any titles
    common = [mark for mark in _MARKS if 2 * "".join(last).count(mark) >= max(1, len(last))]
    return max(common, key=score, default=" ")


def split_lines(text: str, separator: str) -> Iterator[Line]:
    """The lines that hold something."""
    refuse_markup(text)
    for line in split_all_lines(text, separator):
        is_hint = line.number == 1 and _SEPARATOR_HINT.match(text)
        if "".join(line.cells).strip() not in ("", "\x1a") and not is_hint:
            yield line


def split_all_lines(text: str, separator: str) -> Iterator[Line]:
    source = io.TextIOWrapper(
        io.BytesIO(text.encode(errors="replace")), "utf-8"
    )  # StringIO takes 4×
    lines = (line.strip() + "\n" for line in source) if separator == " " else source
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, is_shielded = 1, any(f"'{sign}" in text for sign in "=+-@")
    try:
        for cells in reader:
            if reader.line_num > number and _has_swallowed_rows(cells, separator):
                raise csv.Error
            yield Line(number, tuple(map(words.unshield, cells) if is_shielded else cells))
            number = reader.line_num + 1
    except csv.Error:
        message = f"A quote opens on line {number} and is not closed, or a cell is too long."
        raise MisreadError(message) from None


def _has_swallowed_rows(cells: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but not whole rows."""
    inner = [rows for cell in cells if separator != " " and (rows := cell.split("\n")[1:-1])]
    is_open = cells[-1].endswith("\n") and separator in cells[-1]
    return is_open or any(all(r.count(separator) >= len(cells) - 1 for r in rows) for rows in inner)
