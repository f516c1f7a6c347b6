"""How one run is unlike another, in words."""

import numpy as np

from gbviz.engine.settings import Settings
from gbviz.engine.tree import Stop
from gbviz.fitting.dataset import Dataset
from gbviz.fitting.run import Run
from gbviz.formatting import count, listing, number
from gbviz.lesson.explore.study import Study
from gbviz.workspace.setting_names import NAMES, USUAL_REGRESSION_LOSS, choices, numbers_in_use


def differences(study: Study, other: Study) -> str:
    own, others = _in_words(study.run.settings), _in_words(other.run.settings)
    changes = [text for text in own if text not in others]
    names, other_names = (_columns(each.data).keys() for each in (study, other))
    if missing := [name for name in other_names if name not in names]:
        changes.append(f"no {listing(missing, 3)}")
    if added := [name for name in names if name not in other_names]:
        changes.append(f"{listing(added, 3)} too")
    if (chosen := _choices(study.run)) and chosen != _choices(other.run):
        changes.append(f"{count(len(chosen), 'split')} that you chose")
    if not _have_same_cells(study.data, other.data):
        changes.append(f"its own table of {count(study.data.n_rows, 'row')}")
    return listing(changes)


def _columns(data: Dataset) -> dict[str, int]:
    return {feature.name: index for index, feature in enumerate(data.features)}


def _have_same_cells(one: Dataset, other: Dataset) -> bool:
    """In the columns that both have."""
    here, there = _columns(one), _columns(other)
    return np.array_equal(one.y, other.y) and all(
        np.array_equal(one.x[here[name]], other.x[there[name]], equal_nan=True)
        for name in here.keys() & there.keys()
    )


def _choices(run: Run) -> list[object]:
    """The learner's own decisions that the trees follow."""
    choices: list[object] = []
    for place, shape in enumerate(tree.shape for each in run.rounds for tree in each.trees):
        choices += [(place, p, repr(s.question)) for p, s in shape.splits.items() if s.chosen]
        choices += [(place, path) for path, stop in shape.leaves.items() if stop is Stop.CHOSEN]
    return choices


def _in_words(settings: Settings) -> list[str]:
    """Each setting that has an effect."""
    labels, values = choices(), {name: getattr(settings, name) for name in numbers_in_use(settings)}
    loss = labels["loss"][settings.loss or USUAL_REGRESSION_LOSS]
    return [
        f"{labels['method'][settings.method]} trees".replace("Classic", "classic"),
        loss.lower() if " " in loss else f"{loss} loss",
        *(
            f"{NAMES[n].label.lower()} {number(v, None)}"
            for n, v in values.items()
            if v is not None
        ),
    ]
