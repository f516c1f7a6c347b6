"""Notes for when a step makes things worse, or cannot be taken."""

import numpy as np

from gbviz.engine.arrays import Mask
from gbviz.formatting import number
from gbviz.lesson.scene import Note
from gbviz.lesson.story import Moment, Story
from gbviz.measures.quality import training_loss


def leaf_overshoot(moment: Moment, leaf: int, rows: Mask, loss_name: str) -> list[Note]:
    run = moment.run
    step = run.settings.learning_rate * moment.tree.outputs[leaf]
    scores = run.rounds[moment.round - 1].scores[rows]
    moved = scores + step * (np.arange(scores.shape[1]) == moment.output)
    before, after = (moment.before.loss.values(run.data.y[rows], s).sum() for s in (scores, moved))
    if after <= before * (1 + 1e-9) + 1e-12 * run.data.unit**2:
        return []
    text = (
        f"A step of {moment.story.show(step)} goes so far past the best value that these rows' "
        f"total {loss_name} rises from {number(before)} to {number(after)}. Try a learning "
        f"rate lower than {number(run.settings.learning_rate, None)}."
    )
    return [Note("This leaf overshoots", text)]


def model_overshoot(story: Story, before: int, after: int, loss_name: str) -> list[Note]:
    """Between two rounds."""
    run = story.run
    old, new = training_loss(run, before), training_loss(run, after)
    if new <= old * 1.001 + 1e-9 * run.data.unit**2:
        return []
    text = (
        f"The mean {loss_name} rose from {number(old)} to {number(new)}. Try a lower learning rate."
    )
    return [Note("The model overshot", text)]
