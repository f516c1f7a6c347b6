"""The lesson's words about each loss and each method, which all the pages share."""

from gbviz.engine import losses
from gbviz.lesson.narration import regression
from gbviz.lesson.narration.base import Narration
from gbviz.lesson.narration.binary import Binary
from gbviz.lesson.narration.multiclass import Multiclass
from gbviz.lesson.story import Story

NARRATIONS: dict[type[losses.Loss], type[Narration]] = {
    losses.LogLoss: Binary,
    losses.SoftmaxLoss: Multiclass,
    losses.SquaredError: regression.SquaredError,
    losses.AbsoluteError: regression.AbsoluteError,
    losses.HuberLoss: regression.Huber,
}


def narration_for(story: Story) -> Narration:
    return NARRATIONS[type(story.run.loss)](story)
