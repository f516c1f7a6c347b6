"""From any supported model and a row to a breakdown that agrees with the model's own prediction."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.errors import InputError
from gbviz.explain.models import from_catboost, from_lightgbm, from_sklearn, from_xgboost
from gbviz.explain.models.batch import Batch
from gbviz.explain.models.breakdown import Breakdown
from gbviz.explain.models.ensemble import ModelAndRow, ModelLink, unsupported
from gbviz.explain.models.lineage import Lineage, through
from gbviz.explain.models.own_row import OwnColumn, OwnRow, value_of
from gbviz.explain.models.row import Row
from gbviz.explain.models.wrappers import Unwrapped, kinds_of

_READERS: dict[str, Callable[[Any, Row], ModelAndRow]] = {
    "sklearn.BaseGradientBoosting": from_sklearn.read_classic,
    "sklearn.BaseHistGradientBoosting": from_sklearn.read_histogram,
    "xgboost.XGBModel": from_xgboost.read,
    "xgboost.Booster": from_xgboost.read,
    "lightgbm.LGBMModel": from_lightgbm.read,
    "lightgbm.Booster": from_lightgbm.read,
    "catboost.CatBoost": from_catboost.read,
}


def read(
    whole: Any, parts: Unwrapped, row: Row, rows: Any, position: int
) -> tuple[ModelAndRow, OwnRow]:
    """The trees, and the row both as they see it and as it was given.

    `rows` is all of X, in the form that a pipeline's first step is to get.
    """
    reader = next((_READERS[kind] for kind in kinds_of(parts.trees) if kind in _READERS), None)
    if reader is None:
        raise unsupported(f"a model of the type {type(parts.trees).__name__}")
    if not parts.steps:
        found = reader(parts.trees, row)
        return found, OwnRow.as_read(found.model.features, found.cells)

    row = _as_fitted(parts.steps[0], row)
    given = [OwnColumn(*each) for each in zip(row.names, map(value_of, row.values), strict=True)]
    lineages = [Lineage(name, column) for column, name in enumerate(row.names)]
    batch = Batch.for_steps(parts.steps, rows, position)
    batch = batch._replace(table=_for_first_step(batch.table, parts, row.names))
    transformed = batch
    for step in parts.steps:
        transformed = transformed.transformed_by(step)
        seen = transformed.row._replace(offset=row.offset)
        lineages = through(step, lineages, seen.names if seen.is_frame else len(seen.names))
    found = reader(parts.trees, seen)
    outputs = len(found.model.start)
    ours, theirs = seen.predicted_by(parts.trees, outputs), batch.predicted_by(whole)[-outputs:]
    _compare("prediction", ours, theirs, found.model.tolerance * float(abs(ours).max()))
    return found, OwnRow.traced(given, lineages, found.model.features, found.cells)


def check(breakdown: Breakdown, reading: ModelAndRow) -> None:
    """Refuse to show any model but the one that was given."""
    model, scores, predictions = breakdown.model, breakdown.scores, breakdown.predictions[-1]
    # Rounding error grows with the largest running total, and a link passes it on.
    size = max(float(abs(scores).max()), 0.0 if model.link is ModelLink.IDENTITY else 1.0)
    margin = model.tolerance * size
    _compare("score", scores[-1], reading.scores, margin)
    slope = float(predictions.max()) if model.link is ModelLink.LOG else model.steepness
    _compare("prediction", predictions, reading.predictions, margin * slope)
    parts = (
        model.start + breakdown.averages + breakdown.contributions.sum(axis=0) + breakdown.rounding
    )
    if all(abs(parts - scores[-1]) <= margin):
        return
    if breakdown.shap is not None:
        raise InputError(
            f"{model.library}'s SHAP values do not add up to this model's score. Leave out "
            "contributions, to see those along each tree's path."
        )
    raise InputError(
        "This model's training has run away: some leaves are so large that the features' "
        "contributions cannot be added up. Fit it with a lower learning rate."
    )


def _compare(what: str, ours: Floats, theirs: Floats | None, margin: float) -> None:
    if theirs is not None and not (
        ours.shape == theirs.shape and all(abs(ours - theirs) <= margin)
    ):
        found, given = (", ".join(f"{value:.10g}" for value in each) for each in (ours, theirs))
        raise InputError(
            f"The model's trees give this row a {what} of {found}, but the model itself gives "
            f"{given}. It does something that gbviz cannot read, so it cannot be explained."
        )


def _for_first_step(table: Any, parts: Unwrapped, names: Sequence[str]) -> Any:
    """The table in the columns that the pipeline was fitted to."""
    if parts.takes_texts:  # it would take a frame's column names for the texts
        return table.iloc[:, 0]
    if is_polars(table):
        return table.select(names) if set(names) <= set(table.columns) else table
    return _as_fitted(parts.steps[0], Row.of(table)).table


def _as_fitted(first_step: Any, row: Row) -> Row:
    names = getattr(first_step, "feature_names_in_", None)
    if names is None:
        return row
    if not row.is_frame:
        return row.fitted_to(names, len(names)).as_frame()
    # A step may drop columns, and then X need not have them. A blank stands for each.
    dropped = {
        names[index]: np.nan
        for name, part, _ in getattr(first_step, "transformers_", ())
        for index in first_step._transformer_to_input_indices[name]
        if isinstance(part, str) and part == "drop" and names[index] not in row.names
    }
    whole = Row.of(row.table.assign(**dropped))._replace(offset=row.offset)
    return whole.fitted_to(names, len(names))


def is_polars(rows: Any) -> bool:
    """Its blanks reach an encoder as None, where pandas' are NaN, so it must not be converted."""
    return "polars.DataFrame" in kinds_of(rows)
