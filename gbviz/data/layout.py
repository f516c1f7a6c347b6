"""Finding the table among a file's lines: titles, header, repeated headers, footnotes."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec

from gbviz.data import numerals, words
from gbviz.data.read_options import MisreadError, Remarks
from gbviz.formatting import count, listing, quoted

HEAD = 60  # the lines examined to find the header

_Measure = Callable[[list[float]], float]
_SUMMARIES: dict[str, _Measure] = {
    "totals?|sum|summe|somme|gesamt": sum,
    "average|avg|mean|mittelwert|moyenne|media|promedio": statistics.mean,
    "median": statistics.median,
    "sd|std|st(d|andard)?.? ?dev(iation)?": statistics.stdev,
    "count": len,
    "min(imum)?|lowest": min,
    "max(imum)?|highest": max,
}
Row = tuple[str, ...]  # unlike lists, the garbage collector soon stops looking at these


class Line(msgspec.Struct, frozen=True, order=True, gc=False):
    """Left to the garbage collector, a long file's lines would be walked over and over."""

    number: int
    cells: Row

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def label(self) -> str:
        return self.filled[0].strip()

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1].strip()), 0)

    def is_comment(self, width: int) -> bool:
        return self.cells[0][:1] == "#" and self.label != "#" and len(self.filled) < width

    def is_lone_text(self, width: int) -> bool:
        return len(self.filled) == 1 and self.reach < width and not numerals.typed(self.label)


class Layout(NamedTuple):
    names: list[str]  # "" where there is none
    rows: list[Row]  # each as long as `names`
    has_header: bool


def find_table(lines: Sequence[Line], header: bool | None, remarks: Remarks) -> Layout:
    """`lines` has no blank ones. `header` is the user's choice, or None to guess."""
    width = _usual(line.reach for line in lines[:HEAD])
    if width < 2:
        raise MisreadError("Only one column was found, and a table needs two. Check the separator.")
    first = next((i for i, line in enumerate(lines) if not _is_title(lines, i, width)), 0)
    top, skipped = lines[first], [line.number for line in lines[:first]]
    score = _header_score(top, lines[first + 1 : first + HEAD])
    has_header, doubt = score >= 0 if header is None else header, remarks.doubts.append
    if header is None and abs(score) < 0.5:
        used, other = ("column names", "data") if has_header else ("data", "column names")
        doubt(f"Line {top.number} is read as {used}, though it could be {other}.")
    body = _data_lines(lines[first + has_header :], top if has_header else None, width, skipped)
    foot = [line for line in lines[first + 1 :][-8:] if _summary_named(line)]
    if left := [quoted(line.label) for line in foot if line.number in skipped]:
        doubt(f"Left out {listing(left)}, at the foot: a summary of the rows above.")
    elif foot and foot[-1:] == body[-1:] and _has_new_label(body):
        doubt(f"Line {body[-1].number} is kept as a row. If it is a summary, delete it.")
    if has_header and len(body) > 2 and _is_units(body[0], body[1:HEAD]):
        skipped.append(body.pop(0).number)
    if skipped:
        remarks.notes.append(f"Left out {_lines(skipped)}: titles, units, notes or the like.")

    fields = len(top.cells) if has_header else _usual(len(line.cells) for line in body[:HEAD])
    _refuse_long_lines(body, top, fields, has_header)
    reach = top.reach if has_header else fields
    if short := [line.number for line in body if len(line.cells) < reach]:
        doubt(f"Too few cells on {_lines(short)}: the last count as missing.")
    cells = (line.cells for line in body)
    rows = [row if len(row) == fields else (row + ("",) * fields)[:fields] for row in cells]
    return Layout([*map(words.tidy, top.cells)] if has_header else [""] * fields, rows, has_header)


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
    if len(line.filled) >= width or line.is_comment(width) or line.is_lone_text(width):
        return len(line.filled) < width
    # A sparse line is a title only if a real header follows it.
    full = next((i for i, other in enumerate(following) if len(other.filled) >= width - 1), None)
    return full is not None and _header_score(following[full], following[full + 1 :]) > 0


def _header_score(top: Line, below: Sequence[Line]) -> float:
    """Above 0 if the cells are unlike those under them: words over numbers, or never repeated."""
    names = [words.cell(cell) for cell in top.cells]
    numbers = [name for name in names if numerals.typed(name)]
    # Numbers can be names: pandas's 0, 1, 2; or 1, 2, 3 beside a word; or years.
    counting = [str(n) for n, _ in enumerate(numbers, len(numbers) < len(names))]
    are_names = len(numbers) > 2 and numbers == counting
    below, score = [line for line in below if line.cells != top.cells], 0.0
    for index, name in enumerate(names):
        if not name or not (cells := _cells(below, index)) or words.is_blank_number(name):
            continue
        if _are_numbers(cells):
            is_year = re.fullmatch(r"(19|20)\d\d", name) and name not in cells
            score += 1 if name not in numbers else 0 if is_year or are_names else -0.5
        elif words.label_key(name) in map(words.label_key, cells) or words.are_dates([name]):
            score -= 0.5
        else:  # a new label is as surprising as repeats are usual
            score += 0.5 * sum(cells.count(cell) > 1 for cell in cells) / len(cells)
    return score


def _is_units(line: Line, below: Sequence[Line]) -> bool:
    """A second header line, with words such as "kg" over number columns and nothing else."""
    cells = {i: text for i, text in enumerate(map(words.cell, line.cells)) if text}
    are_words = bool(cells) and not any(map(numerals.typed, cells.values()))
    return are_words and all(_are_numbers(_cells(below, index)) for index in cells)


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
    blocks: list[list[Line]] = [[]]  # a new one starts at each header
    for line in lines:
        first = line.cells[0].strip()
        if names and first in ("", names[0]) and [c.strip() for c in line.filled] == names:
            blocks.append([])
            skipped.append(line.number)
        elif len(line.cells) < width and line.is_comment(width):
            skipped.append(line.number)
        else:
            blocks[-1].append(line)
    for block in blocks:
        while block and _has_new_label(block) and _is_note(block, width):
            skipped.append(block.pop().number)
    return [line for block in blocks for line in block]


def _has_new_label(lines: Sequence[Line]) -> bool:
    column = lines[-1].cells.index(label := lines[-1].filled[0])
    return all(other.cells[column : column + 1] != (label,) for other in lines[-HEAD:-1])


def _is_note(lines: Sequence[Line], width: int) -> bool:
    """Whether the last line is a lone remark, or a summary that the rows above it bear out."""
    line = lines[-1]
    if measure := _summary_named(line):
        # Other summaries may stand between it and the rows. So may a pupil called Max.
        ends = [end for end, other in enumerate(lines[:-9:-1], 1) if _summary_named(other)]
        return len(line.filled) == 1 or any(_sums_up(line, lines[:-end], measure) for end in ends)
    return line.is_lone_text(width) and (" " in line.label or not re.search(r"\w", line.label))


def _summary_named(line: Line) -> _Measure | None:
    label = re.sub(r"^(grand|class|overall) |[:.]$", "", line.label.casefold())
    return next((how for name, how in _SUMMARIES.items() if re.fullmatch(name, label)), None)


def _sums_up(line: Line, rows: Sequence[Line], measure: _Measure) -> bool:
    def agrees(index: int, mark: str) -> bool:
        shown = numerals.plain(words.cell(line.cells[index]), mark) or "nan"
        values = [float(n) for cell in _cells(rows, index) if (n := numerals.plain(cell, mark))]
        rounding = max(0.501 * 10.0 ** -len(shown.partition(".")[2]), abs(float(shown)) / 1000)
        if len(set(values)) == 2 and float(shown) in values:  # any 0 or 1 is near a mean of them
            rounding = 0
        return len(values) > 1 and abs(measure(values) - float(shown)) <= rounding

    filled = [i for i, cell in enumerate(line.cells) if words.cell(cell) not in ("", "-")][1:]
    agreeing = sum(agrees(index, ".") or agrees(index, ",") for index in filled)
    # A row can hold one extreme, or one typical value, by chance.
    return agreeing == len(filled) if measure in (min, max) else 2 * agreeing > len(filled)


def _refuse_long_lines(body: Sequence[Line], top: Line, fields: int, has_header: bool) -> None:
    if not (long := [line for line in body if len(line.cells) > fields and line.reach > fields]):
        return
    line = long[0]
    if has_header and 2 * len(long) > len(body):
        raise MisreadError(
            f"The header on line {top.number} has {count(fields, 'name')}, but the rows have "
            f"{line.reach} cells: it is {count(line.reach - fields, 'name')} short. "
            "Add the missing name to the header, so that no column is mislabelled."
        )
    raise MisreadError(
        f"Line {line.number} has {line.reach} cells, but the table has {fields} columns; it ends "
        f"with {quoted(line.filled[-1])}. Put quotes around a value that holds the separator."
    )
