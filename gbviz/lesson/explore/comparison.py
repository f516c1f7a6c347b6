"""Two runs, judged by one measure."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gbviz.engine.arrays import Floats
from gbviz.fitting.dataset import Dataset
from gbviz.formatting import count
from gbviz.lesson.explore.holding_out import obstacle
from gbviz.lesson.explore.study import Study


class Curves(NamedTuple):
    measure: str
    pinned: Floats
    now: Floats


def predict_the_same(one: Dataset, other: Dataset) -> bool:
    return (one.target, one.classes) == (other.target, other.classes)


def curves(pinned: Study, study: Study) -> Curves:
    if _share_a_loss(pinned, study):
        return Curves(study.narration.loss, pinned.judged_losses, study.judged_losses)
    return Curves("absolute error", pinned.judged_errors, study.judged_errors)


def caveats(pinned: Study, study: Study, now: int) -> str:
    """What a reader must know to set the two numbers side by side."""
    remarks = []
    if bool(obstacle(pinned.data)) != bool(obstacle(study.data)):
        remarks.append("One table cannot spare rows, so both runs are judged on training rows.")
    elif study.has_test and not np.array_equal(pinned.is_held_out, study.is_held_out):
        remarks.append("The tables differ, so the runs hold out different rows.")
    if not _share_a_loss(pinned, study):
        remarks.append("Their losses are not on one scale, so absolute error judges both.")
    for name, each in (("pinned", pinned), ("current", study)):
        if now > each.run.n_rounds:
            length = count(each.run.n_rounds, each.narration.story.unit)
            remarks.append(f"The {name} run ends after {length}.")
    return " ".join(remarks)


def _share_a_loss(one: Study, other: Study) -> bool:
    """Huber's δ comes from the table, so even two Huber losses may differ."""
    first, second = (replace(each.run.loss, noise=0) for each in (one, other))
    return one.data.task.has_classes or first == second
