"""Weka's format: a line that names each column, and then the rows as in a CSV file."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from gbviz.data.layout import Line
from gbviz.errors import InputError

_OPENING = re.compile(r"(?:\s*+%.*\n)*+\s*+@relation\s", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.+?)'|"(.+?)"|([^\s{]+))""", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str) -> tuple[Iterator[Line], set[int]]:
    """Its lines, and the columns that are declared with a list of labels, which may look like numbers.

    The first line is a header, which is numbered as the line `@data` is.
    """
    stripped = ((number, line.strip()) for number, line in enumerate(text.splitlines(), 1))
    remaining = ((number, line) for number, line in stripped if line and line[0] != "%")
    names, categories = list[str](), set[int]()
    for number, line in remaining:
        if attribute := _ATTRIBUTE.match(line):
            if line[attribute.end() :].lstrip().startswith("{"):
                categories.add(len(names))
            names.append("".join(attribute.groups("")))
        elif line.lower().startswith("@data"):
            header = Line(number, tuple(names))
            break
    else:
        raise InputError("This ARFF file has no line “@data”, which its rows must follow.")
    rows = (Line(number, _cells(number, line)) for number, line in remaining)
    return chain([header], rows), categories


def _cells(number: int, line: str) -> tuple[str, ...]:
    if line[0] == "{":
        raise InputError(
            f"Line {number} is in sparse ARFF, which lists only some cells. Save it as CSV in Weka."
        )
    first_quote = re.search("['\"]", line)
    reader = csv.reader(
        [line],
        delimiter="," if "," in line else "\t",
        quotechar=first_quote[0] if first_quote else "'",
        escapechar="\\",
        skipinitialspace=True,
    )
    try:
        return tuple(next(reader))
    except csv.Error:
        raise InputError(f"Line {number} has a cell that is too long.") from None
