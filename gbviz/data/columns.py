"""Deciding what each column of a file holds."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gbviz.data import numerals, words
from gbviz.data.numerals import COMMA, POINT
from gbviz.data.read_options import MisreadError, ReadOptions, Remarks
from gbviz.data.sheet import Cells, Column, Kind, as_cells
from gbviz.data.values import factorize
from gbviz.engine.arrays import Ints
from gbviz.formatting import listing, quoted

_FEW_LEVELS = 6  # 0, 1, 2, "3+" is a set of labels, not numbers with a slip in them
_WITH_UNIT = re.compile(r"[-−\d.,]+(?= |[kcm]?[gm]$|°) ?([A-Za-z°µ/²³]{1,5})")


class RawColumn(NamedTuple):
    """A column as its distinct texts, so that each is examined once."""

    name: str
    codes: Ints
    texts: list[str]
    na: Sequence[int] = ()  # the codes of NA, whose text is "" until it proves to be a label
    is_plain: bool = False  # known to hold only numbers that `float` reads
    kind: Kind | None = None  # if it is settled already, as in a table that is being edited
    first: int = 1  # the number of its first row
    exact: frozenset[str] = (
        frozenset()
    )  # a workbook's own numbers, to which no decimal mark applies

    @classmethod
    def of(cls, name: str, cells: Cells, were_text: set[str] | None = None) -> "RawColumn":
        """By default, every cell was text."""
        codes, texts = factorize(cells.tolist())
        exact = frozenset(() if were_text is None else texts).difference(were_text or ())
        if numerals.all_plain(texts) is not None and "\n" not in "".join(texts):
            return cls(name, codes + 1, ["", *texts], is_plain=True, exact=exact)
        na = [code for code, text in enumerate(texts, 1) if text.strip() == "NA"]
        return cls(name, codes + 1, ["", *map(words.cell, texts)], na, exact=exact)

    @property
    def is_edited(self) -> bool:
        """Whether these cells join others, which have settled its kind."""
        return self.first > 1

    @property
    def written(self) -> list[str]:
        """The texts in which someone chose a decimal mark."""
        return [text for text in self.texts if text not in self.exact]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.texts))

    @property
    def counts(self) -> list[int]:
        return list(np.bincount(self.codes, minlength=len(self.texts)).tolist())

    def column(self, kind: Kind, texts: Sequence[str]) -> Column:
        return Column(self.name, kind, as_cells(texts)[self.codes])

    def first_row(self, text: str) -> int:
        return int(np.argmax(self.codes == self.texts.index(text))) + self.first


def type_columns(
    raws: Sequence[RawColumn], asked: ReadOptions, remarks: Remarks
) -> tuple[list[Column], ReadOptions]:
    """Also gives the options as used. Unless a decimal mark is asked for, each column's own
    numbers decide, then the other columns', and a file that nothing settles is refused."""
    raws = [_with_kind(raw, remarks) for raw in raws]
    numeric = [raw for raw in raws if raw.kind is Kind.NUMBER]
    marks = {raw.name: asked.decimal or numerals.sure_mark(raw.written) for raw in numeric}
    seen = set(filter(None, marks.values()))
    usual = seen.pop() if len(seen) == 1 else asked.decimal
    keep_na, columns = _keeps_na(raws, marks, asked.keep_na, remarks), []
    for raw in raws:
        if raw.kind is Kind.NUMBER:
            mark = marks[raw.name] or usual or _unsettled_mark(raw, asked.separator, remarks)
            columns.append(_number_column(with_one_scale(raw, remarks), mark))
        elif raw.kind is Kind.DATE:
            columns.append(raw.column(Kind.DATE, raw.texts))
        else:
            labels = raw.na if keep_na or asked.keep_na else ()
            texts = ["NA" if i in labels else text for i, text in enumerate(raw.texts)]
            columns.append(_category_column(raw._replace(texts=texts), remarks))
    return columns, replace(asked, decimal=usual or POINT, keep_na=keep_na)


def why_not_comparable(raw: RawColumn) -> str:
    """For a column that looks like numbers, and would lose something if it were read so."""
    if len(signs := numerals.currencies(raw.texts)) > 1:
        return f"{quoted(raw.name)} holds amounts in different currencies: {listing(signs)}."
    if codes := numerals.spelled_with_zeros(raw.texts):
        alike = listing([quoted(code) for code in codes], 3)
        return f"{quoted(raw.name)} holds codes, as {alike} differ only in their zeros."
    return ""


def _with_kind(raw: RawColumn, remarks: Remarks) -> RawColumn:
    if raw.kind not in (None, Kind.NUMBER):
        return raw
    raw = _without_unit(raw, remarks.notes)
    if raw.kind is None and words.are_dates(raw.texts):
        return raw._replace(kind=Kind.DATE)
    if raw.kind is None and not holds_numbers(raw):
        _remark_on_numbers_among_labels(raw, remarks)
        _remark_on_mixed_units(raw, remarks)
        return raw._replace(kind=Kind.CATEGORY)
    if reason := why_not_comparable(raw):
        remarks.doubt(reason if raw.kind else f"{reason} So it is read as categories.")
    return raw._replace(kind=raw.kind or (Kind.CATEGORY if reason else Kind.NUMBER))


def holds_numbers(raw: RawColumn) -> bool:
    """True if any words among the numbers look like slips, not like labels."""
    if raw.is_plain or numerals.all_plain(raw.filled) is not None:
        return True
    if {"+", "-"} <= {text[-1] for text in raw.filled if len(text) == 2}:
        return False  # grades, such as 2+ and 2-
    numbers, strays = list[int](), list[int]()
    for text, times in zip(raw.texts, raw.counts, strict=True):
        if text and not words.is_blank_number(text):
            (numbers if numerals.typed(text) else strays).append(times)
            if len(strays) > 1 + len(raw.codes) // 10:
                return False
    if not strays or not numbers:
        return bool(numbers)
    if sum(strays) == 1:
        return sum(numbers) >= 2
    most_strays = sum(numbers) if len(strays) == 1 else sum(numbers) / 9
    return len(numbers) > _FEW_LEVELS and sum(strays) <= most_strays


def _keeps_na(
    raws: Sequence[RawColumn], numeric: Container[str], asked: bool | None, remarks: Remarks
) -> bool | None:
    """NA is missing if it stands among numbers too, and else a label among codes such as EU."""
    with_na = [raw for raw in raws if raw.na and (raw.filled or raw.is_edited)]
    labelled = [raw for raw in with_na if raw.name not in numeric]
    if not labelled or asked is not None or len(labelled) < len(with_na):
        return bool(asked) if labelled else None
    labels = {text for raw in labelled for text in raw.filled}
    keeps = all(re.fullmatch("(?!(YES|TRUE|MALE)$)[A-Z]{2,5}", text) for text in labels)
    used, other = ("a label", "missing") if keeps else ("missing", "a label")
    names = listing([quoted(raw.name) for raw in labelled])
    remarks.doubt(f"In {names}, “NA” is read as {used}, though it could be {other}.", "keep_na")
    return keeps


def _without_unit(raw: RawColumn, notes: list[str]) -> RawColumn:
    """50 kg is a number, if the whole column is in kg."""
    match = _WITH_UNIT.fullmatch(next(filter(None, raw.texts), ""))
    bare = [text.removesuffix(match[1]).strip() for text in raw.texts] if match else []
    if not match or not all(numerals.typed(bare[i]) for i, text in enumerate(raw.texts) if text):
        return raw
    notes.append(f"{quoted(raw.name)} is read as numbers, in {match[1]}.")
    return raw._replace(texts=bare)


def with_one_scale(raw: RawColumn, remarks: Remarks) -> RawColumn:
    """50% is 0.5, unless it stands among numbers like 60."""
    percent = not raw.is_plain and next((text for text in raw.texts if text[-1:] == "%"), "")
    bare = (numerals.typed(text) for text in raw.texts if text[-1:] != "%")
    if not percent or all(abs(float(number or 0)) <= 1 for number in bare):
        return raw
    remarks.doubt(
        f"Row {raw.first_row(percent)} of {quoted(raw.name)} holds {quoted(percent)} among numbers "
        "with no % sign, so all are read as so many per cent."
    )
    return raw._replace(texts=[t[:-1].strip() if t[-1:] == "%" else t for t in raw.texts])


def _unsettled_mark(raw: RawColumn, separator: str | None, remarks: Remarks) -> str:
    text = numerals.first_ambiguous(raw.written)
    # 45.000 beside 950: a program that wrote three decimals for one would do so for both.
    is_uneven = any(map(str.isdigit, raw.texts)) and any(t[-4::3] == ".0" for t in raw.written)
    is_point_likely = separator == COMMA or (separator != ";" and not is_uneven)
    if text is None or (POINT in text and is_point_likely):
        return POINT
    place = f"Row {raw.first_row(text)} of {quoted(raw.name)} holds {quoted(text)}"
    if separator == COMMA:  # where commas are decimal marks, files use another separator
        reading = f"read as {numerals.plain(text)}: its comma marks thousands"
        remarks.doubt(f"{place}, {reading}.", "decimal")
        return POINT
    raise MisreadError(
        f"{place}, which could be {numerals.plain(text, POINT)} or {numerals.plain(text, COMMA)}. "
        "Say whether the decimal mark is a point or a comma.",
        "decimal",
    )


def _number_column(raw: RawColumn, mark: str) -> Column:
    if mark == POINT and (raw.is_plain or numerals.all_plain(raw.filled) is not None):
        return raw.column(Kind.NUMBER, raw.texts)

    def as_number(text: str) -> str:
        if text in raw.exact:
            return text
        if words.is_blank_number(text):
            return ""
        return numerals.plain(text, mark) or numerals.typed(text) or text

    return raw.column(Kind.NUMBER, list(map(as_number, raw.texts)))


def _category_column(raw: RawColumn, remarks: Remarks) -> Column:
    """Give each label its commonest spelling."""
    times = Counter[str]()
    for text, amount in zip(raw.texts, raw.counts, strict=True):
        times[text] += amount
    spelling = {words.label_key(text): text for text, _ in reversed(times.most_common())}
    new = {text: spelling[words.label_key(text)] for text in times}
    if changes := [f"{quoted(old)} as {quoted(new[old])}" for old in new if new[old] != old]:
        remarks.notes.append(f"In {quoted(raw.name)}, read {listing(changes, 3)}.")
    return raw.column(Kind.CATEGORY, [new[text] for text in raw.texts])


def _remark_on_numbers_among_labels(raw: RawColumn, remarks: Remarks) -> None:
    some = raw.filled[:200]
    labels = [text for text in some if not numerals.typed(text)]
    if 0 < len(labels) < len(some) / 2:
        (remarks.doubt if len(labels) <= _FEW_LEVELS else remarks.notes.append)(
            f"{quoted(raw.name)} is read as categories, as not all of it is numbers: "
            f"row {raw.first_row(labels[0])} holds {quoted(labels[0])}."
        )


def _remark_on_mixed_units(raw: RawColumn, remarks: Remarks) -> None:
    units = set[str]()
    for text in raw.filled:
        if not (amount := _WITH_UNIT.fullmatch(text)):
            return
        units.add(amount[1])
    if len(units) > 1:
        remarks.doubt(
            f"{quoted(raw.name)} holds amounts in different units: {listing(sorted(units))}. "
            "So it is read as categories."
        )
