"""A lesson's own trees, worked again by someone who rounds every step."""

from dataclasses import replace

from gbviz.fitting.run import Run
from gbviz.lesson.walkthrough.deck import Walkthrough
from gbviz.ranges import RANGES


def reworked(deck: Walkthrough, decimals: int) -> Walkthrough | None:
    """None if the engine cannot round so, or if that leaves nothing to divide by."""
    run, allowed = deck.story.run, RANGES["decimals"]
    if not allowed.low <= decimals <= allowed.high:
        return None
    same_trees = {
        (moment.round, moment.output): dict.fromkeys(moment.leaves)
        | {path: split.question for path, split in moment.tree.shape.splits.items()}
        for moment in deck.story.moments()
    }
    names = (feature.name for feature in run.data.features)
    rounded = Walkthrough(
        Run.fit(run.data, replace(run.settings, decimals=decimals), same_trees),
        dict(zip(names, deck.new_row.entry.texts, strict=True)),
    )
    is_stuck = any(
        moment.is_flat(leaf)
        for moment in rounded.story.moments()
        for leaf in range(len(moment.leaves))
    )
    return None if is_stuck else rounded
