"""The same fit as a short script for a library."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gbviz.data import words
from gbviz.data.encode import UNSEEN, cell_text
from gbviz.data.writing import csv_heading, csv_lines
from gbviz.engine.run import Run
from gbviz.engine.task import Task
from gbviz.handouts.library_caveats import caveats, has_blanks
from gbviz.lesson.shared.libraries import Library
from gbviz.lesson.shared.narration.methods import METHOD_NARRATIONS
from gbviz.lesson.shared.run_info import RunInfo
from gbviz.lesson.walkthrough.new_row import Entry

DATA_FILE = "gbviz-data.csv"
_MOST_INLINE_CELLS = 150
_Table = dict[str, NDArray[Any]]
_BLANKS = {
    False: ["X = X.fillna(0)  # it takes no missing values"],
    True: [
        "for name in table.select_dtypes(exclude='number'):  # a missing category stays missing",
        "    X.loc[table[name].isna(), pd.get_dummies(table[[name]]).columns] = None",
    ],
}


class Script(NamedTuple):
    library: str
    code: str
    data: str | None  # the CSV that it reads, if the table is too long to write into it
    caveats: list[str]


def library_script(run: Run, new_row: Mapping[str, str] | None = None) -> Script | None:
    """It prints each training row's numbers, then the new row's. None if no library has the method."""
    library = METHOD_NARRATIONS[type(run.method)].library
    if library is None:
        return None
    entry = Entry.of(run.data, new_row or {})
    settings, data, table = run.settings, run.data, _table(run)
    is_inline = data.n_rows * len(table) <= _MOST_INLINE_CELLS
    estimator = library.classifier if data.task.has_classes else library.regressor
    options = {
        "n_estimators": max(1, run.n_rounds),
        "learning_rate": settings.learning_rate,
        **library.options(run),
        "subsample": settings.subsample,
        "random_state": settings.seed,
    }
    labels = [label if is_inline else words.shield(label) for label in RunInfo(run).labels]
    y = {
        Task.BINARY: f"(table.pop({data.target!r}) == {labels[-1:] and labels[-1]!r}).astype(int)",
        Task.MULTICLASS: f"table.pop({data.target!r}).map({labels!r}.index)",
        Task.REGRESSION: f"table.pop({data.target!r})",
    }
    # Before 3.1, XGBoost's base_score cannot differ from class to class.
    has_margins = library.takes_margins and data.task is Task.MULTICLASS
    margins = ", base_margin=start" if has_margins else ""
    start = f"start = pd.DataFrame([{run.start.tolist()!r}] * len(X)).to_numpy()  # first scores"
    results = [
        f"scores = {library.raw_scores.format(margins)}",
        f"predictions = model.predict_proba(X{margins})",
    ]
    is_unseen = any(
        f.is_category and x == UNSEEN for f, x in zip(data.features, entry.x[:, 0], strict=True)
    )
    lines = [
        "import pandas as pd",
        f"from {library.module} import {estimator}",
        "",
        _inline(table) if is_inline else _from_file(table),
        f"y = {y[data.task]}",
        f"new_row = {_new_row(run, entry, is_inline)}",
        "table = pd.concat([table, pd.DataFrame([new_row])], ignore_index=True)",
        f"X = {_dummies(run, library)}.astype(float)  # a column for each category",
        *(_BLANKS[library.takes_blanks] if has_blanks(run, entry) else ()),
        *(["X = X.loc[:, X[:-1].any()]  # but not for a new category"] if is_unseen else ()),
        "X = X.to_numpy()",
        *([start] if has_margins else ()),
        "",
        f"model = {estimator}(",
        *(f"    {name}={value!r}," for name, value in options.items()),
        f").fit(X[:-1], y{margins and margins + '[:-1]'})  # without the new row",
        "",
        *(results if data.task.has_classes else ["scores = predictions = model.predict(X)"]),
        'print(scores[:-1], predictions[:-1], sep="\\n")',
        'print("The new row:", scores[-1], predictions[-1])',
    ]
    code = "\n".join(lines) + "\n"
    return Script(
        library.name, code, None if is_inline else _csv(table), caveats(run, entry, library)
    )


def _dummies(run: Run, library: Library) -> str:
    """Plain `get_dummies` moves category columns to the end, which could change a tie's winner."""
    kinds = run.data.is_category
    if library.follows_tie_rule and kinds != sorted(kinds):
        return "pd.concat([pd.get_dummies(table[[name]]) for name in table], axis=1)"
    return "pd.get_dummies(table)"


def _table(run: Run) -> _Table:
    """Just the rows and columns that were fitted."""
    data = run.data
    columns = data.named_cells(blank=None)
    labels = np.array(RunInfo(run).labels, object)
    columns[data.target] = labels[data.observed_classes] if data.task.has_classes else data.y[:, 0]
    return columns


def _csv(table: _Table) -> str:
    return "".join(map(bytes.decode, chain([csv_heading(table)], csv_lines([*table.values()]))))


def _inline(table: _Table) -> str:
    columns = "".join(f"    {name!r}: {_literal(table[name])},\n" for name in table)
    return f"table = pd.DataFrame({{\n{columns}}})"


def _new_row(run: Run, entry: Entry, is_inline: bool) -> str:
    cells = []
    for feature, typed, value in zip(
        run.data.features, entry.texts, entry.x[:, 0].tolist(), strict=True
    ):
        if np.isnan(value):
            cell = "float('nan')"
        elif feature.is_category:
            label = typed if value == UNSEEN else cell_text(feature, value)
            cell = repr(label if is_inline else words.shield(label))
        else:
            cell = repr(value)
        cells.append(f"{feature.name!r}: {cell}")
    return f"{{{', '.join(cells)}}}"


def _from_file(table: _Table) -> str:
    labels = [name for name in table if table[name].dtype.kind != "f"]
    return (
        f"table = pd.read_csv(\n    {DATA_FILE!r}, header=0, names={list(table)!r},\n"
        f"    dtype=dict.fromkeys({labels!r}, str), keep_default_na=False, na_values=[''],\n)"
    )


def _literal(column: NDArray[Any]) -> str:
    values = [None if value != value else value for value in column.tolist()]
    return repr(
        [int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 1e15 else v for v in values]
    )
