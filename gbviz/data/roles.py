"""Good guesses at what to predict, which class is positive, and which columns to leave out."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from gbviz.data import words
from gbviz.data.sheet import Table
from gbviz.engine.dataset import Label, Task
from gbviz.engine.settings import Settings

DATES = "holds dates"

_TARGET_NAMES = {"target", "label", "class", "classes", "classe", "klasse", "clase", "outcome"}
_TARGET_NAMES |= {"y", "survived", "diagnosis", "decision", "species", "variety", "variete"}
_TARGET_NAMES |= {"churn", "response", "result"}
_AMOUNT_NAMES = {"price", "weight", "salary", "charges", "cost", "sales", "score", "value", "yield"}
_ROW_NUMBER_NAMES = {"column", "unnamed", "index", "row", "rownames", "no", "nr", "n", "number"}
_ROW_NUMBER_NAMES |= {"obs", "case", "subject", "patient", "person", "student", "sample", "serial"}
_OF_INTEREST = {"admitted", "accepted", "approved", "survived", "win", "won", "present", "spam"}
_OF_INTEREST |= {"disease", "sick", "malignant", "fraud"}
_ID_NAMES = {"id", "uuid", "identifier"}
_PERSON_NAMES = {"name", "names", "surname", "nom", "nombre", "email"}
_LONG = 20  # from this many rows, what a column holds is evidence enough


def guess_target(table: Table) -> str:
    """A column named as targets are, else the last with two values, else the last with few."""
    sizes = {name: column.nunique() for name, column in table.items()}
    names = list(sizes)[::-1]
    labelled = [n for n in names if not pd.api.types.is_numeric_dtype(table[n])]
    for fitting in (
        [n for n in names[:1] if sizes[n] == 2 and _name_words(n) not in (["sex"], ["gender"])],
        [n for n in names if "".join(_name_words(n)) in _TARGET_NAMES and sizes[n] > 1],
        [n for n in names[:1] if n in labelled and 1 < sizes[n] <= 10],
        [n for n in names if "default" in _name_words(n) and sizes[n] == 2],
        [n for n in names[:1] if _AMOUNT_NAMES.intersection(_name_words(n))],
        [n for n in names if sizes[n] == 2],
        [n for n in labelled if 1 < sizes[n] <= 10],
    ):
        if fitting:
            return fitting[0]
    return names[0]


def guess_task(column: pd.Series, settings: Settings) -> Task:
    """Whole numbers are classes if there are few of them, and they repeat."""
    if settings.loss or settings.positive is not None:
        return Task.REGRESSION if settings.loss else Task.BINARY
    distinct = len(_distinct(column))
    if distinct <= 2:
        return Task.BINARY
    if column.dtype.kind not in "iuf":
        return Task.MULTICLASS
    values = column.dropna()
    are_codes = distinct <= min(10, len(values) / 2) and bool((values % 1 == 0).all())
    return Task.MULTICLASS if are_codes else Task.REGRESSION


def guess_positive(labels: Sequence[Label]) -> Label:
    """Yes, True or 1; else the one that is not a no; else the last in order."""

    def rank(label: Label) -> tuple[bool, bool]:
        text = str(label).casefold().removesuffix(".0")
        is_no = text in words.NO_WORDS or bool(re.match(r"(not?|non)[ _-]|un|<", text))
        return text in words.YES_WORDS or text in _OF_INTEREST, not is_no

    return max(reversed(labels), key=rank)


def left_out(table: Table, target: str) -> dict[str, str]:
    """The columns that should not be features, each with the reason."""
    first = next(iter(table))
    reasons = {n: _reason(n, column, n == first) for n, column in table.items() if n != target}
    if all(reasons.values()):  # a doubtful feature is better than none
        return {name: reason for name, reason in reasons.items() if reason in (DATES, "is empty")}
    return {name: reason for name, reason in reasons.items() if reason}


def holds_dates(column: pd.Series, distinct: Sequence[object]) -> bool:
    """A column of pandas categories never does: that is how to use dates as labels."""
    dtype = column.dtype
    if dtype.kind in "mM" or isinstance(dtype, pd.PeriodDtype):
        return True
    is_text = dtype.kind == "O" and not isinstance(dtype, pd.CategoricalDtype)
    return is_text and words.are_dates([str(value) for value in distinct[:50]])


def _reason(name: str, column: pd.Series, is_first: bool) -> str:
    parts, rows = _name_words(name), len(column)
    if column.dtype.kind in "iuf":
        values = column.to_numpy(float, na_value=np.nan)
        if np.isnan(values).all():
            return "is empty"
        is_named = _ROW_NUMBER_NAMES.issuperset(parts) or parts[-1] in ("no", "nr", "number")
        is_first_of_many = (
            is_first and rows >= 5 * _LONG and not re.fullmatch(r"[a-z]\d*|age", name)
        )
        could_count = is_named or (is_first_of_many and values[0] in (0, 1))
        if could_count and rows > 2 and (np.diff(values) == 1).all():
            return "numbers the rows"
        is_id = _ID_NAMES.intersection(parts) or parts[:1] == ["unnamed"]
        return "identifies rows" if is_id and 2 * column.nunique() > rows else ""
    labels = _distinct(column)
    if holds_dates(column, labels):
        return DATES
    distinct = len(labels)
    if distinct == 0:
        return "is empty"
    if (_ID_NAMES | _PERSON_NAMES).intersection(parts) and 2 * distinct > rows:
        return "identifies rows"
    is_unique = distinct == rows >= 6 or (rows >= _LONG and distinct > 0.6 * rows)
    return "identifies rows" if is_unique else ""


def _distinct(column: pd.Series) -> list[object]:
    values = np.asarray(column.array.unique(), object)
    known: list[object] = values[pd.notna(values)].tolist()
    return known


def _name_words(name: str) -> list[str]:
    """PassengerId → passenger, id. Variété → variete."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
