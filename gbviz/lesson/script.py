"""The same fit as a short script for a library, and what would keep it from agreeing."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from gbviz.data import words
from gbviz.data.writing import frame_csv
from gbviz.engine.run import Run
from gbviz.engine.tree import Stop
from gbviz.lesson.story import Story

DATA_FILE = "gbviz-data.csv"
_MOST_INLINE_CELLS = 150


class Script(NamedTuple):
    library: str
    code: str
    data: str | None  # the CSV that it reads, if the table is too long to write into it
    caveats: list[str]


def library_script(run: Run) -> Script:
    settings, table = run.settings, _table(run)
    is_inline = table.size <= _MOST_INLINE_CELLS
    target = run.data.target
    labels = [f.name for f in run.data.features if f.is_category] + [target]
    if is_inline:
        columns = "".join(f"    {name!r}: {_literal(table[name])},\n" for name in table.columns)
        source = f"table = pd.DataFrame({{\n{columns}}})"
    else:
        source = (
            f"table = pd.read_csv(\n    {DATA_FILE!r}, header=0, names={list(table.columns)!r},\n"
            f"    dtype=dict.fromkeys({labels!r}, str), keep_default_na=False, na_values=[''],\n)"
        )
    positive = Story(run).labels[1]
    options = {
        "n_estimators": max(1, run.n_rounds),
        "learning_rate": settings.learning_rate,
        "max_leaf_nodes": settings.max_leaves,
        "max_depth": settings.max_depth,
        "min_samples_leaf": settings.min_leaf_rows,
        "subsample": settings.subsample,
        "random_state": settings.seed,
    }
    lines = [
        "import pandas as pd",
        "from sklearn.ensemble import GradientBoostingClassifier",
        "",
        source,
        f"y = table.pop({target!r}) == {positive if is_inline else words.shield(positive)!r}",
        "X = pd.get_dummies(table).to_numpy(float)  # a column for each category",
        *["X = pd.DataFrame(X).fillna(0).to_numpy()  # it takes no missing values"]
        * _has_blanks(run),
        "",
        "model = GradientBoostingClassifier(",
        *(f"    {name}={value!r}," for name, value in options.items()),
        ").fit(X, y)",
        "",
        "result = pd.DataFrame({'score': model.decision_function(X)})",
        "result['prediction'] = model.predict_proba(X)[:, 1]",
        "print(result)",
    ]
    return Script(
        "scikit-learn",
        "\n".join(lines) + "\n",
        None if is_inline else frame_csv(table),
        _caveats(run),
    )


def _table(run: Run) -> pd.DataFrame:
    """Just the rows and columns that were fitted."""
    data, columns = run.data, {}
    for feature, values in zip(data.features, data.x, strict=True):
        names = np.array([*(feature.categories or ()), None], object)
        columns[feature.name] = (
            names[np.nan_to_num(values, nan=-1).astype(int)] if feature.is_category else values
        )
    return pd.DataFrame(
        {**columns, data.target: np.array(Story(run).labels, object)[data.observed_classes]}
    )


def _literal(column: pd.Series) -> str:
    values = [None if pd.isna(value) else value for value in column.tolist()]
    return repr(
        [int(v) if isinstance(v, float) and v.is_integer() and abs(v) < 1e15 else v for v in values]
    )


def _has_blanks(run: Run) -> bool:
    return bool(np.isnan(run.data.x).any())


def _caveats(run: Run) -> list[str]:
    moments = Story(run).moments()
    splits = [(m, s) for m in moments for s in m.tree.shape.splits.values()]
    tied = next((m for m, split in splits if split.rivals or split.tied_leaf), None)
    is_own = any(s.chosen for _, s in splits) or any(
        Stop.CHOSEN in m.tree.shape.leaves.values() for m in moments
    )
    gaps = (
        np.diff(np.unique(column[~np.isnan(column)]).astype(np.float32)) for column in run.data.x
    )
    with np.errstate(over="ignore", invalid="ignore"):
        is_too_fine = not all((gap > 2e-7).all() for gap in gaps)
    reasons = {
        f"A tie: {tied and tied.title.lower()} has equally good splits, and scikit-learn picks one at "
        "random. From there on, the numbers may differ.": tied,
        "Missing values: scikit-learn takes none, so the script fills them in.": _has_blanks(run),
        "Subsampling: scikit-learn draws other rows.": run.settings.subsample < 1,
        "Rounding: scikit-learn does not round as it goes.": run.settings.decimals is not None,
        "A split that you chose: scikit-learn always takes the best.": is_own,
        "No trees: training stopped at once here, and scikit-learn needs one.": not run.n_rounds,
        "Close values: scikit-learn keeps 7 digits, too few to tell some of them apart.": is_too_fine,
        "An overshoot: so near to 0 or 1, the last digits of p decide the leaves.": any(
            np.abs(finished.scores).max() > 15 for finished in run.rounds[:-1]
        ),
    }
    return [reason for reason, applies in reasons.items() if applies]
