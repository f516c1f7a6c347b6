"""CatBoost's models, from their JSON. Every node on one level of a tree asks the same question."""

import math
import tempfile
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from gbviz.data.values import label_text
from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Feature
from gbviz.explain.models import objectives
from gbviz.explain.models.ensemble import (
    LEAF,
    Condition,
    Ensemble,
    FittedTree,
    ModelAndRow,
    ModelLink,
    Start,
    not_fitted,
    unsupported,
)
from gbviz.explain.models.row import Row

_UNKNOWN = "another category"  # CatBoost keeps only a hash of each, and X may not have them all


def read(model: Any, row: Row) -> ModelAndRow:
    if not model.is_fitted():
        raise not_fitted(model)
    if model.get_text_feature_indices() or model.get_embedding_feature_indices():
        raise unsupported("a CatBoost model with text or embedding features")
    names, category_columns = model.feature_names_, model.get_cat_feature_indices()
    is_named = names != [str(index) for index in range(len(names))]
    row = row.fitted_to(names if is_named else None, len(names))
    pool = row.put_to(_pool, category_columns=category_columns)
    dump = _dump(model, _pool(_with_peers(row, category_columns), category_columns))
    if "oblivious_trees" not in dump:
        raise unsupported("a CatBoost model whose trees are not symmetric (grow_policy)")
    loss = dump["model_info"]["params"]["loss_function"]
    objective = objectives.named("CatBoost", loss["type"], loss["params"].get("alpha", 0.5))
    scale, bias = dump["scale_and_bias"]
    outputs, offset = len(bias), row.offset_for(len(bias))

    own = {column: label_text(row.values[column]) for column in category_columns}
    splits = _Splits(dump["features_info"], own)
    leaves = model.calc_leaf_indexes(pool)[0].tolist()
    ensemble = Ensemble(
        "CatBoost",
        [Feature(name, splits.labels.get(column)) for column, name in enumerate(row.names)],
        model.classes_.tolist() if objective.has_classes else [],
        objective,
        np.array(bias, float) + (0 if offset is None else offset),
        [
            _trees(tree, splits, leaf, outputs, scale)
            for tree, leaf in zip(dump["oblivious_trees"], leaves, strict=True)
        ],
        includes_rate=True,
        kept_start=Start.APART if offset is None else Start.OFFSET,
        tolerance=1e-9 if offset is None else 1e-6,  # it keeps a baseline in 32 bits
        offset_name="baseline" if offset is None and not any(bias) else "",
    )
    cells = row.cells({column: [row.values[column]] for column in own}).in_float32()

    def shap() -> Floats:
        values = np.reshape(model.get_feature_importance(pool, type="ShapValues"), (outputs, -1)).T
        return values if offset is None else np.vstack([values[:-1], values[-1] + offset])

    if offset is not None:
        pool.set_baseline(offset[None])
    scores = np.ravel(model.predict(row.native or pool, prediction_type="RawFormulaVal"))
    kind = {ModelLink.IDENTITY: "RawFormulaVal", ModelLink.LOG: "Exponent"}
    predictions = model.predict(pool, prediction_type=kind.get(objective.link, "Probability"))
    return ModelAndRow(ensemble, cells, scores, np.ravel(predictions)[-outputs:], shap)


class _Splits:
    def __init__(self, info: Any, own: dict[int, str]) -> None:
        """`own` is the row's label in each column of categories. It gets the index 0."""
        self._numbers = info.get("float_features", [])
        self._categories = info.get("categorical_features", [])
        self._hashed = {each["hash"]: each["value"] for each in info.get("cat_features_hash") or []}
        self.labels: dict[int, tuple[str, ...]] = {}
        for each in self._categories:
            column, asked = each["flat_feature_index"], map(self._label, each.get("values", []))
            self.labels[column] = tuple(dict.fromkeys([own[column], *asked]))
        # Splits are numbered through the thresholds, the single categories, and then the statistics.
        self._first_statistic = sum(len(each.get("borders") or []) for each in self._numbers)
        self._first_statistic += sum(len(each.get("values", [])) for each in self._categories)
        self._statistics = [ctr for ctr in info.get("ctrs", []) for _ in ctr["borders"]]

    def condition(self, split: Any, is_passed: bool) -> Condition:
        """`is_passed` is CatBoost's own answer: above the threshold, or in the category."""
        if split["split_type"] == "FloatFeature":
            column = self._numbers[split["float_feature_index"]]
            blank_is_yes = column["nan_value_treatment"] != "AsTrue"
            return Condition(column["flat_feature_index"], blank_is_yes, split["border"])
        if split["split_type"] == "OneHotFeature":
            index = self._column(split)
            asked = self.labels[index].index(self._label(split["value"]))
            return Condition(index, False, categories=[asked])
        parts = self._statistics[split["split_index"] - self._first_statistic]["elements"]
        columns = tuple(dict.fromkeys(map(self._column, parts)))
        return Condition(columns[0], False, statistic_of=columns, known_answer=not is_passed)

    def _column(self, part: Any) -> int:
        if "cat_feature_index" in part:
            return int(self._categories[part["cat_feature_index"]]["flat_feature_index"])
        return int(self._numbers[part["float_feature_index"]]["flat_feature_index"])

    def _label(self, signed_hash: int) -> str:
        return str(self._hashed.get(signed_hash % 2**32, _UNKNOWN))


def _trees(tree: Any, splits: _Splits, leaf: int, outputs: int, scale: float) -> list[FittedTree]:
    """One for each output. Bit n of a leaf's index is the answer on level n."""
    levels = tree["splits"] or []
    conditions = [splits.condition(split, bool(leaf >> n & 1)) for n, split in enumerate(levels)]
    order = [0]  # the leaves' indexes, from left to right
    for n, split in enumerate(levels):
        sides = (1, 0) if split["split_type"] == "OneHotFeature" else (0, 1)
        order = [index + (side << n) for index in order for side in sides]
    questions = len(order) - 1
    unread, childless = [math.nan] * questions, [LEAF] * len(order)
    return [
        FittedTree(
            [*range(1, 2 * questions, 2), *childless],
            [*range(2, 2 * questions + 1, 2), *childless],
            unread + [tree["leaf_values"][index * outputs + output] for index in order],
            unread + [tree["leaf_weights"][index] for index in order],
            lambda node: conditions[(node + 1).bit_length() - 1],
            scale,
        )
        for output in range(outputs)
    ]


def _pool(table: Any, category_columns: list[int]) -> Any:
    import catboost

    return catboost.Pool(table, cat_features=category_columns)


def _with_peers(row: Row, category_columns: list[int]) -> Any:
    """Other rows of X, from which CatBoost can tell which category a hash stands for."""
    if row.peers is None or not category_columns:
        return row.table
    names = list(row.table.columns[category_columns])
    labels = pd.concat([row.table[names], row.peers[names]], ignore_index=True).dropna()
    has_a_new_label = ~labels.apply(pd.Series.duplicated).all(axis=1)
    return labels[has_a_new_label].reindex(columns=row.table.columns, fill_value=0.0)


def _dump(model: Any, pool: Any) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        model.save_model(str(path := Path(folder) / "model.json"), "json", pool=pool)
        return msgspec.json.decode(path.read_bytes())
