"""The wording that depends on what is predicted: one voice for each task."""

from gbviz.lesson.story import Story
from gbviz.lesson.voices.base import Voice
from gbviz.lesson.voices.binary import Binary


def voice_for(story: Story) -> Voice:
    return Binary(story)
