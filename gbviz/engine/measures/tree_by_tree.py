"""Each kind of ensemble's predictions for new rows `x`, after every tree, as the trees are grown."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.relatives import Bag, Stump
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings


def boosted(data: Dataset, settings: Settings, x: Floats) -> Iterator[Floats]:
    stages = Run.stages(data, settings)
    scores = next(stages).scores_of(x)  # the first guess
    for run in stages:
        scores = run.add(scores, run.outputs(run.n_rounds, x))
        yield run.predictions(scores)


def averaged(bags: Iterable[Bag], x: Floats) -> Iterator[Floats]:
    """Bagging's, or a forest's."""
    totals = accumulate(bag.predict(x) for bag in bags)
    return (total / trees for trees, total in enumerate(totals, 1))


def voted(stumps: Iterable[Stump], x: Floats) -> Iterator[Floats]:
    """AdaBoost's, as 1 or 0."""
    totals = accumulate(stump.vote(x) for stump in stumps)
    return ((total > 0).astype(float)[:, None] for total in totals)
