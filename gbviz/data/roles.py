"""Guesses at what to predict, which class is positive, and which columns to leave out."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from gbviz.data import words
from gbviz.data.values import Kind, Table, Values
from gbviz.engine.settings import Settings
from gbviz.engine.task import Label, Task
from gbviz.limits import MAX_CLASSES, MAX_COLUMNS

_EMPTY, _DATES = "is empty", "holds dates"
# The surest come first, so that `target` wins over `species`.
_TARGET_NAMES = ["target", "label", "y", "outcome", "response", "survived", "passed", "churn"]
_TARGET_NAMES += ["diagnosis", "decision", "result", "class", "classes", "classe", "klasse"]
_TARGET_NAMES += ["clase", "default", "species", "variety", "variete"]
_AMOUNT_NAMES = {"price", "weight", "salary", "charges", "cost", "sales", "amount", "yield"}
_ROW_NUMBER_NAMES = {"column", "unnamed", "index", "row", "rownames", "no", "nr", "n", "number"}
_ROW_NUMBER_NAMES |= {"obs", "case", "subject", "patient", "person", "student", "sample", "serial"}
_OF_INTEREST = {"admitted", "accepted", "approved", "survived", "win", "won", "present", "spam"}
_UNREMARKABLE = {"normal", "healthy", "benign", "control", "ok", "legitimate", "genuine", "absent"}
_UNREMARKABLE |= {"legit", "ham"}
_ID_NAMES = {"id", "uuid", "identifier", "unnamed", "rownames"}
_PERSON_NAMES = {"name", "names", "surname", "nom", "nombre", "email"}
_LONG = 20  # from this many rows, what a column holds is evidence enough


def guess_target(table: Table) -> str:
    """A column named as targets are, else the last one that can be a target."""
    names = list(table)[::-1]
    plain = {n: "target" if "target" in _name_words(n) else "".join(_name_words(n)) for n in names}
    is_coordinate = any(name.casefold() == "x" for name in names)
    wanted = [each for each in _TARGET_NAMES if each != "y" or not is_coordinate]
    named = [name for each in wanted for name in names if plain[name] == each]
    return next((name for name in named + names if _can_be_target(table, name)), names[0])


def guess_task(name: str, column: Values, settings: Settings) -> Task:
    """Numbers are classes if they look like codes: small, whole and repeated."""
    if settings.loss or settings.positive is not None:
        return Task.REGRESSION if settings.loss else Task.BINARY
    found = column.distinct
    if len(found) <= 2 or column.kind is not Kind.NUMBER:
        return Task.BINARY if len(found) <= 2 else Task.MULTICLASS
    are_few = len(found) <= min(10, (len(column.x) - column.n_missing) / 2)
    are_codes = are_few and set(found.tolist()) <= set(range(-1, 11))
    is_amount = _AMOUNT_NAMES.intersection(_name_words(name))
    return Task.MULTICLASS if are_codes and not is_amount else Task.REGRESSION


def guess_positive(labels: Sequence[Label]) -> Label:
    """Yes, True or 1; else the one that is not the normal case, or a no; else the last in order."""

    def rank(label: Label) -> tuple[bool, bool, bool]:
        text = str(label).casefold().removesuffix(".0")
        is_no = text in words.NO_WORDS or bool(re.match(r"(not?|non)[ _-]|un|<", text))
        return text in words.YES_WORDS or text in _OF_INTEREST, text not in _UNREMARKABLE, not is_no

    return max(reversed(labels), key=rank)


def left_out(table: Table, target: str) -> dict[str, str]:
    """The columns that should not be features, each with the reason."""
    reasons = {name: _reason(table, name) for name in table if name != target}
    if all(reasons.values()):  # a doubtful feature is better than none
        return {name: reason for name, reason in reasons.items() if reason in (_DATES, _EMPTY)}
    return {name: reason for name, reason in reasons.items() if reason}


def _can_be_target(table: Table, name: str) -> bool:
    column, size = table[name], len(table[name].distinct)
    if size < 2 or _reason(table, name) or _ID_NAMES.intersection(_name_words(name)):
        return False
    return column.kind is Kind.NUMBER or size <= max(2, min(MAX_CLASSES, len(column.x) - 1))


def _reason(table: Table, name: str) -> str:
    column, parts = table[name], _name_words(name)
    rows, is_number = len(column.x), column.kind is Kind.NUMBER
    if column.kind is Kind.DATE or column.n_missing == rows:
        return _DATES if column.kind is Kind.DATE else _EMPTY
    could_count = _ROW_NUMBER_NAMES.issuperset(parts) or parts[-1] in ("no", "nr", "number")
    if is_number and could_count and rows > 2 and (np.diff(column.x) == 1).all():
        return "numbers the rows"
    # R and pandas write their row names first, with no name above them.
    is_id = (name == "Column 1" and "Column 2" not in table) or _ID_NAMES.intersection(parts)
    if is_number and not is_id:
        return ""
    size = len(column.distinct)
    is_named = (is_id or _PERSON_NAMES.intersection(parts)) and 2 * size > rows
    is_unique = size == rows >= 6 or (rows >= _LONG and size > 0.6 * rows)
    return "identifies rows" if is_named or is_unique else ""


@lru_cache(MAX_COLUMNS)
def _name_words(name: str) -> list[str]:
    """PassengerId → passenger, id. Variété → variete."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
