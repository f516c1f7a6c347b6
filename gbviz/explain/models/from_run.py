"""Our own fit."""

import math

import numpy as np

from gbviz.engine.run import Run
from gbviz.engine.tree import NO, YES, Question, Tree
from gbviz.explain.models import objectives
from gbviz.explain.models.ensemble import (
    LEAF,
    Cells,
    Condition,
    Ensemble,
    FittedTree,
    ModelAndRow,
    in_float32,
)


def read(run: Run, cells: Cells) -> ModelAndRow:
    rounds = [finished.trees for finished in run.rounds[1:]]
    loss = "log_loss" if run.data.classes else run.settings.loss or "squared_error"
    ensemble = Ensemble(
        "gbviz",
        run.data.features,
        run.data.classes,
        objectives.as_in_scikit_learn(loss, run.data.classes, None),
        run.start,
        [[_tree(tree, run.settings.learning_rate) for tree in trees] for trees in rounds],
        includes_rate=False,
        decimals=run.settings.decimals,
    )
    scores = run.scores_of(np.array(cells.x)[:, None])
    splits = (split for trees in rounds for tree in trees for split in tree.shape.splits.values())
    if any(split.question.is_strict for split in splits):
        cells = cells.in_float32()
    return ModelAndRow(ensemble, cells, scores[0], run.predictions(scores)[0])


def _tree(tree: Tree, rate: float) -> FittedTree:
    splits, leaves = tree.shape.splits, tree.shape.leaves
    paths = [*sorted(splits), *leaves]
    node_at = {path: node for node, path in enumerate(paths)}
    unread = [math.nan] * len(splits)
    return FittedTree(
        [node_at.get(path + YES, LEAF) for path in paths],
        [node_at.get(path + NO, LEAF) for path in paths],
        unread + tree.outputs.tolist(),
        unread + np.bincount(tree.leaf_of_row, minlength=len(leaves)).tolist(),
        lambda node: _condition(splits[paths[node]].question),
        factor=rate,
    )


def _condition(question: Question) -> Condition:
    column, value, blank_is_yes = question.column, question.value, question.blank_is_yes
    if math.isnan(value):  # "is blank", to which no value says yes
        return Condition(column, True, categories=[])
    if question.is_category:
        return Condition(column, blank_is_yes, categories=[int(value)])
    limit = in_float32(value) if question.is_strict else value
    return Condition(column, blank_is_yes, limit, question.is_strict)
