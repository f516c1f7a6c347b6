"""The same fit as a short script for a library, and what would keep it from agreeing."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gbviz.data import words
from gbviz.data.encode import UNSEEN, cell_text
from gbviz.data.writing import csv_heading, csv_lines
from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Task
from gbviz.engine.methods import Classic, Method, XGBoost
from gbviz.engine.run import Run
from gbviz.engine.tree import Question, Stop
from gbviz.lesson.story import Story
from gbviz.lesson.ties import first_tie_that_matters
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


class Library(NamedTuple):
    name: str
    module: str
    classifier: str
    regressor: str
    options: Callable[[Run], dict[str, object]]
    losses: tuple[str, ...]
    takes_blanks: bool
    takes_min_leaf_rows: bool
    raw_scores: str  # how to get scores, and not predictions, from a classifier
    takes_margins: bool  # whether it is given each class's first score, row by row
    own_caveats: Callable[[Run, Floats], Iterator[str]]  # given the new row


def _sklearn_options(run: Run) -> dict[str, object]:
    settings = run.settings
    return {
        **({"loss": settings.loss} if settings.loss else {}),
        "max_leaf_nodes": settings.max_leaves,
        "max_depth": settings.max_depth,
        "min_samples_leaf": settings.min_leaf_rows,
    }


def _xgboost_options(run: Run) -> dict[str, object]:
    settings = run.settings
    # Left to itself, it would take two labels for a task with one score.
    many = {"objective": "multi:softprob", "num_class": len(run.start)}
    start = {"base_score": run.loss.link.to_prediction(run.start[None]).item(0)}
    return {
        "tree_method": "exact",
        "max_depth": run.method.depth_limit,
        "reg_lambda": settings.reg_lambda,
        "gamma": settings.gamma,
        "min_child_weight": settings.min_cover,
        **(many if run.data.task is Task.MULTICLASS else start),
    }


def _sklearn_caveats(run: Run, new_x: Floats) -> Iterator[str]:
    if run.data.task is Task.MULTICLASS and len(run.start) == 2:
        yield "Two classes: scikit-learn prints one score, the difference between the two here."
    for question, values in _questions_put_to(run, new_x):
        name, new = run.data.features[question.column].name, new_x.item(question.column)
        if question.is_category and len(values) == 2 and new not in values:
            yield (
                f"The new row: a split between two values of {name} meets a third, "
                "which scikit-learn may send either way."
            )
        elif not question.is_category and _crosses_in_32_bits(question, values, new):
            yield (
                f"The new row: its {name} is on a threshold, and scikit-learn's rounding "
                "sends it the other way."
            )


def _questions_put_to(run: Run, new_x: Floats) -> Iterator[tuple[Question, Floats]]:
    """Each that the new row answers with a value, and the distinct values at its node."""
    for moment in Story(run).moments():
        leaf = moment.leaves[moment.tree.shape.route(new_x)[0]]
        for path in (leaf[:depth] for depth in range(len(leaf))):
            question = moment.tree.shape.splits[path].question
            if not np.isnan(new_x.item(question.column)):
                yield question, np.unique(run.data.x[question.column, moment.rows_in(path)])


def _crosses_in_32_bits(question: Question, values: Floats, new: float) -> bool:
    """scikit-learn rounds the values first, and then cuts halfway between them."""
    below, above = values[values <= question.value], values[values > question.value]
    if not len(below) or not len(above):
        return False
    with np.errstate(over="ignore"):
        low, high, rounded = np.array([below[-1], above[0], new], np.float32).tolist()
    return bool((rounded <= low / 2 + high / 2) != (new <= question.value))


_LIBRARIES: dict[type[Method], Library] = {
    Classic: Library(
        "scikit-learn",
        "sklearn.ensemble",
        "GradientBoostingClassifier",
        "GradientBoostingRegressor",
        _sklearn_options,
        losses=("squared_error", "absolute_error", "huber"),
        takes_blanks=False,
        takes_min_leaf_rows=True,
        raw_scores="model.decision_function(X{})",
        takes_margins=False,
        own_caveats=_sklearn_caveats,
    ),
    XGBoost: Library(
        "XGBoost",
        "xgboost",
        "XGBClassifier",
        "XGBRegressor",
        _xgboost_options,
        losses=("squared_error",),
        takes_blanks=True,
        takes_min_leaf_rows=False,
        raw_scores="model.predict(X, output_margin=True{})",
        takes_margins=True,
        own_caveats=lambda run, new_x: iter(()),
    ),
}


def library_script(run: Run, new_row: Mapping[str, str] | None = None) -> Script:
    """It prints the numbers of each training row, and then those of the new row."""
    entry = Entry.of(run.data, new_row or {})
    settings, data, table = run.settings, run.data, _table(run)
    library, is_inline = (
        _LIBRARIES[type(run.method)],
        data.n_rows * len(table) <= _MOST_INLINE_CELLS,
    )
    estimator = library.classifier if data.task.has_classes else library.regressor
    options = {
        "n_estimators": max(1, run.n_rounds),
        "learning_rate": settings.learning_rate,
        **library.options(run),
        "subsample": settings.subsample,
        "random_state": settings.seed,
    }
    labels = [label if is_inline else words.shield(label) for label in Story(run).labels]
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
        "X = pd.get_dummies(table).astype(float)  # a column for each category",
        *(_BLANKS[library.takes_blanks] if _has_blanks(run, entry) else ()),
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
        library.name, code, None if is_inline else _csv(table), _caveats(run, entry, library)
    )


def _table(run: Run) -> _Table:
    """Just the rows and columns that were fitted."""
    data, columns = run.data, {}
    for feature, values in zip(data.features, data.x, strict=True):
        names = np.array([*(feature.categories or ()), None], object)
        columns[feature.name] = (
            names[np.nan_to_num(values, nan=-1).astype(int)] if feature.is_category else values
        )
    labels = np.array(Story(run).labels, object)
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


def _has_blanks(run: Run, entry: Entry) -> bool:
    return bool(np.isnan(run.data.x).any() or np.isnan(entry.x).any())


def _caveats(run: Run, entry: Entry, library: Library) -> list[str]:
    moments = Story(run).moments()
    splits = [(m, s) for m in moments for s in m.unpruned.tree.shape.splits.values()]
    tied = first_tie_that_matters(Story(run), entry.x)
    is_own = any(s.chosen for _, s in splits) or any(
        Stop.CHOSEN in m.tree.shape.leaves.values() for m in moments
    )
    gaps = (
        np.diff(np.unique(column[~np.isnan(column)]).astype(np.float32)) for column in run.data.x
    )
    with np.errstate(over="ignore", invalid="ignore"):
        is_too_fine = not all((gap > 2e-7).all() for gap in gaps)
    name, settings, caveats = library.name, run.settings, []
    if settings.loss and settings.loss not in library.losses:
        caveats.append(f"The loss: {name}'s gradient boosting has no {settings.loss}.")
    if tied:
        caveats.append(
            f"A tie: {tied.name} has equally good splits, and {name} may pick another. "
            "From there on, the numbers may differ."
        )
    if entry.problem:
        caveats.append(f"The new row: {entry.problem} The script leaves the row blank.")
    caveats.extend(dict.fromkeys(library.own_caveats(run, entry.x)))
    if _has_blanks(run, entry) and not library.takes_blanks:
        caveats.append(f"Missing values: {name} takes none, so the script fills them in.")
    if settings.subsample < 1:
        caveats.append(f"Subsampling: {name} draws other rows.")
    if settings.decimals is not None:
        caveats.append(f"Rounding: {name} does not round as it goes.")
    if is_own:
        caveats.append(f"A split that you chose: {name} always takes the best.")
    if not run.n_rounds:
        caveats.append(f"No trees: training stopped at once here, and {name} needs one.")
    if is_too_fine:
        caveats.append(f"Close values: {name} keeps 7 digits, too few to tell some of them apart.")
    if settings.min_leaf_rows > 1 and not library.takes_min_leaf_rows:
        caveats.append(f"Rows per leaf: {name} has no such limit.")
    if run.data.task.has_classes and any(np.abs(r.scores).max() > 15 for r in run.rounds[:-1]):
        caveats.append("An overshoot: so near to 0 or 1, the last digits of p decide the leaves.")
    return caveats
