"""The same fit as a short script for a library, and what would keep it from agreeing."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from gbviz.data import words
from gbviz.data.writing import frame_csv
from gbviz.engine.dataset import Task
from gbviz.engine.methods import Classic, Method, XGBoost
from gbviz.engine.run import Run
from gbviz.engine.tree import Stop
from gbviz.lesson.story import Story

DATA_FILE = "gbviz-data.csv"
_MOST_INLINE_CELLS = 150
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
    is_many = run.data.task is Task.MULTICLASS
    start = run.start if is_many else run.loss.link.to_prediction(run.start)
    return {
        "tree_method": "exact",
        "max_depth": run.method.depth_limit,
        "reg_lambda": settings.reg_lambda,
        "gamma": settings.gamma,
        "min_child_weight": settings.min_cover,
        "base_score": start.tolist() if is_many else start.item(),
    }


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
        raw_scores="model.decision_function(X)",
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
        raw_scores="model.predict(X, output_margin=True)",
    ),
}


def library_script(run: Run) -> Script:
    settings, data, table = run.settings, run.data, _table(run)
    library, is_inline = _LIBRARIES[type(run.method)], table.size <= _MOST_INLINE_CELLS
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
    results = [f"scores = {library.raw_scores}", "predictions = model.predict_proba(X)"]
    lines = [
        "import pandas as pd",
        f"from {library.module} import {estimator}",
        "",
        _inline(table) if is_inline else _from_file(table),
        f"y = {y[data.task]}",
        "X = pd.get_dummies(table).astype(float)  # a column for each category",
        *(_BLANKS[library.takes_blanks] if _has_blanks(run) else ()),
        "X = X.to_numpy()",
        "",
        f"model = {estimator}(",
        *(f"    {name}={value!r}," for name, value in options.items()),
        ").fit(X, y)",
        "",
        *(results if data.task.has_classes else ["scores = predictions = model.predict(X)"]),
        'print(scores, predictions, sep="\\n")',
    ]
    code = "\n".join(lines) + "\n"
    return Script(
        library.name, code, None if is_inline else frame_csv(table), _caveats(run, library)
    )


def _table(run: Run) -> pd.DataFrame:
    """Just the rows and columns that were fitted."""
    data, columns = run.data, {}
    for feature, values in zip(data.features, data.x, strict=True):
        names = np.array([*(feature.categories or ()), None], object)
        columns[feature.name] = (
            names[np.nan_to_num(values, nan=-1).astype(int)] if feature.is_category else values
        )
    labels = np.array(Story(run).labels, object)
    return pd.DataFrame(
        {
            **columns,
            data.target: labels[data.observed_classes] if data.task.has_classes else data.y[:, 0],
        }
    )


def _inline(table: pd.DataFrame) -> str:
    columns = "".join(f"    {name!r}: {_literal(table[name])},\n" for name in table.columns)
    return f"table = pd.DataFrame({{\n{columns}}})"


def _from_file(table: pd.DataFrame) -> str:
    labels = [name for name in table.columns if table[name].dtype.kind != "f"]
    return (
        f"table = pd.read_csv(\n    {DATA_FILE!r}, header=0, names={list(table.columns)!r},\n"
        f"    dtype=dict.fromkeys({labels!r}, str), keep_default_na=False, na_values=[''],\n)"
    )


def _literal(column: pd.Series) -> str:
    values = [None if pd.isna(value) else value for value in column.tolist()]
    return repr(
        [int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 1e15 else v for v in values]
    )


def _has_blanks(run: Run) -> bool:
    return bool(np.isnan(run.data.x).any())


def _caveats(run: Run, library: Library) -> list[str]:
    moments = Story(run).moments()
    splits = [(m, s) for m in moments for s in m.unpruned.tree.shape.splits.values()]
    tied = next((m for m, split in splits if split.rivals or split.tied_leaf), None)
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
    if _has_blanks(run) and not library.takes_blanks:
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
