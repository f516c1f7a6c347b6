"""Deciding what each column of a file holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from gbviz.data import numerals, words
from gbviz.data.numerals import COMMA, POINT
from gbviz.data.sheet import Cells, Column, Kind, as_cells
from gbviz.engine.arrays import Ints
from gbviz.errors import InputError
from gbviz.formatting import listing, quoted

_FEW_LEVELS = 6  # 0, 1, 2, "3+" is a set of labels, not numbers with a slip in them
_WITH_UNIT = re.compile(r"[-−\d.,]+(?= |[kcm]?[gm]$|°) ?([A-Za-z°µ/²³]{1,5})")


class RawColumn(NamedTuple):
    """A column as its distinct texts, so that each is examined once."""

    name: str
    codes: Ints
    texts: list[str]

    @classmethod
    def of(cls, name: str, cells: Cells) -> "RawColumn":
        codes, distinct = pd.factorize(cells)
        texts = distinct.tolist()
        if numerals.all_plain([text for text in texts if text]) is None or "\n" in "".join(texts):
            texts = [words.cell(text) for text in texts]
        return cls(name, codes, texts)

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @property
    def counts(self) -> list[int]:
        counts: list[int] = np.bincount(self.codes, minlength=len(self.texts)).tolist()
        return counts

    def column(self, kind: Kind, texts: Sequence[str]) -> Column:
        return Column(self.name, kind, as_cells(texts)[self.codes])

    def first_row(self, text: str) -> int:
        return int(np.argmax(self.codes == self.texts.index(text))) + 1


class Typed(NamedTuple):
    columns: list[Column]
    decimal: str
    notes: list[str]
    warnings: list[str]


def type_columns(raws: Sequence[RawColumn], separator: str | None, decimal: str | None) -> Typed:
    """`decimal` is the user's choice. Without it, each column's own numbers decide, then the
    other columns', and a file that nothing settles is refused."""
    notes: list[str] = []
    raws = [_without_unit(raw, notes) for raw in raws]
    numeric = [holds_numbers(raw) and not words.are_dates(raw.filled) for raw in raws]
    marks = [numerals.sure_mark(r.texts) if n else None for r, n in zip(raws, numeric, strict=True)]
    seen = {mark for mark in marks if mark}
    usual = decimal or (seen.pop() if len(seen) == 1 else None)
    typed = Typed([], usual or POINT, notes, [])
    for raw, is_numeric, mark in zip(raws, numeric, marks, strict=True):
        if is_numeric:
            mark = decimal or mark or usual or _unsettled_mark(raw, separator, typed.warnings)
            column = _number_column(_with_one_scale(raw, typed.warnings), mark)
        elif words.are_dates(raw.filled):
            column = raw.column(Kind.DATE, raw.texts)
        else:
            column = _category_column(raw, typed)
        typed.columns.append(column)
    return typed


def holds_numbers(raw: RawColumn) -> bool:
    """True if any words among the numbers look like slips, not like labels."""
    if numerals.all_plain(raw.filled) is not None:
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


def _without_unit(raw: RawColumn, notes: list[str]) -> RawColumn:
    """50 kg is a number, if the whole column is in kg."""
    match = _WITH_UNIT.fullmatch(next(filter(None, raw.texts), ""))
    if not match:
        return raw
    bare = [text.removesuffix(match[1]).strip() for text in raw.texts]
    if not all(
        numerals.typed(number) for number, text in zip(bare, raw.texts, strict=True) if text
    ):
        return raw
    notes.append(f"{quoted(raw.name)} is read as numbers, in {match[1]}.")
    return raw._replace(texts=bare)


def _with_one_scale(raw: RawColumn, warnings: list[str]) -> RawColumn:
    """50% is 0.5, unless it stands among numbers like 60."""
    percent = next((text for text in raw.texts if text[-1:] == "%"), None)
    if not percent or all(
        t[-1] == "%" or abs(float(numerals.typed(t) or 0)) <= 1 for t in raw.filled
    ):
        return raw
    warnings.append(
        f"Row {raw.first_row(percent)} of {quoted(raw.name)} holds {quoted(percent)} among numbers "
        "with no % sign, so all are read as so many per cent."
    )
    return raw._replace(texts=[text.removesuffix("%").strip() for text in raw.texts])


def _unsettled_mark(raw: RawColumn, separator: str | None, warnings: list[str]) -> str:
    text = numerals.first_ambiguous(raw.texts)
    # 45.000 beside 950: a program that wrote three decimals for one would do so for both.
    is_uneven = any(t.isdigit() for t in raw.texts) and any(
        t[-4:-3] + t[-1:] == ".0" for t in raw.texts
    )
    if text is None or (
        POINT in text and (separator == COMMA or (separator != ";" and not is_uneven))
    ):
        return POINT
    place = f"Row {raw.first_row(text)} of {quoted(raw.name)} holds {quoted(text)}"
    if separator == COMMA:  # where commas are decimal marks, files use another separator
        warnings.append(f"{place}, read as {numerals.plain(text)}: its comma marks thousands.")
        return POINT
    raise InputError(
        f"{place}, which could be {numerals.plain(text, POINT)} or {numerals.plain(text, COMMA)}. "
        "Say whether the decimal mark is a point or a comma."
    )


def _number_column(raw: RawColumn, mark: str) -> Column:
    if mark == POINT and numerals.all_plain(raw.filled) is not None:
        return raw.column(Kind.NUMBER, raw.texts)

    def canonical(text: str) -> str:
        if not text or words.is_blank_number(text):
            return ""
        return numerals.plain(text, mark) or numerals.typed(text) or text

    return raw.column(Kind.NUMBER, [canonical(text) for text in raw.texts])


def _category_column(raw: RawColumn, typed: Typed) -> Column:
    """Give each label its commonest spelling."""
    times: dict[str, int] = {}
    for text, amount in zip(raw.texts, raw.counts, strict=True):
        times[text] = times.get(text, 0) + amount
    spelling: dict[str, str] = {}
    for text in sorted(times, key=times.__getitem__, reverse=True):
        spelling.setdefault(words.label_key(text), text)
    texts = [spelling[words.label_key(text)] for text in raw.texts]

    merged = {old: new for old, new in zip(raw.texts, texts, strict=True) if old != new}
    if merged:
        changes = [f"{quoted(old)} as {quoted(new)}" for old, new in merged.items()]
        typed.notes.append(f"In {quoted(raw.name)}, read {listing(changes, 3)}.")
    some = raw.filled[:200]
    labels = [text for text in some if not numerals.typed(text)]
    if 0 < len(labels) < len(some) / 2:
        (typed.warnings if len(labels) <= _FEW_LEVELS else typed.notes).append(
            f"{quoted(raw.name)} is read as categories, as not all of it is numbers: "
            f"row {raw.first_row(labels[0])} holds {quoted(labels[0])}."
        )
    return raw.column(Kind.CATEGORY, texts)
