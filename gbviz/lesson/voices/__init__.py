"""The wording that depends on what is predicted: one voice for each loss."""

from gbviz.engine import losses
from gbviz.lesson.story import Story
from gbviz.lesson.voices.base import Voice
from gbviz.lesson.voices.binary import Binary
from gbviz.lesson.voices.multiclass import Multiclass
from gbviz.lesson.voices.regression import AbsoluteRegression, HuberRegression, Regression

_VOICES: dict[type[losses.Loss], type[Voice]] = {
    losses.LogLoss: Binary,
    losses.SoftmaxLoss: Multiclass,
    losses.SquaredError: Regression,
    losses.AbsoluteError: AbsoluteRegression,
    losses.HuberLoss: HuberRegression,
}


def voice_for(story: Story) -> Voice:
    return _VOICES[type(story.run.loss)](story)
