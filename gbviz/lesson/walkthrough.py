"""The Walkthrough: every step from the first guess to a new row's verdict."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from gbviz.engine.run import Run
from gbviz.formatting import number
from gbviz.lesson import ending
from gbviz.lesson.growing import split_step
from gbviz.lesson.newcomer import Entry, Newcomer
from gbviz.lesson.scene import Chapter, Phase, Place, Scene
from gbviz.lesson.staging import stage
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.video import video_notes
from gbviz.lesson.voices import voice_for


class Walkthrough:
    name = "walkthrough"

    def __init__(
        self, run: Run, newcomer: Mapping[str, str] | None = None, row_noun: str = "row"
    ) -> None:
        entry = Entry.of(run.data, newcomer or {})
        self.story = Story(run, row_noun, entry.x)
        self.voice = voice_for(self.story)
        self.newcomer = Newcomer(self.voice, entry)
        self._latest = Moment(self.story, 1)

    @cached_property
    def chapters(self) -> list[Chapter]:
        run = self.story.run
        opening = [Phase(label.lower(), label, 1) for label, _ in self.voice.opening()]
        closing = [Phase("sum", "One sum", 1), Phase("stop", "Why it stopped", 1)]
        walk = [Phase("walk", "Down each tree", run.n_rounds)] * bool(run.n_rounds)
        classify = [Phase("meet", "Type the values", 1), *walk, Phase("verdict", "Verdict", 1)]
        return [
            Chapter("start", f"Start {self.story.show(run.start[0])}", "", opening),
            *(self._tree_chapter(Moment(self.story, m)) for m in range(1, run.n_rounds + 1)),
            Chapter("model", "Model", "=", closing),
            Chapter("new", f"New {self.story.row_noun}", "→", classify),
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        step = self._step(place)
        step = replace(step, notes=[*video_notes(self.story, place), *step.notes])
        return stage(step, self.voice, follow)

    def _tree_chapter(self, moment: Moment) -> Chapter:
        shape = moment.tree.shape
        phases = [
            Phase("residuals", "Residuals", 1),
            Phase("grow", "Grow the tree", max(1, len(shape.splits))),
            Phase("leaves", "Leaf outputs", len(shape.leaves)),
            Phase("update", "Update", len(self.voice.updates(moment))),
        ]
        rate = number(moment.run.settings.learning_rate, None)
        return Chapter(moment.key, moment.title, f"+ {rate} ×", phases)

    def _step(self, place: Place) -> Step:
        kind, _, count = place.chapter.partition("-")
        match kind, place.phase:
            case "start", phase:
                return next(
                    make for label, make in self.voice.opening() if label.lower() == phase
                )()
            case "tree", "residuals":
                return self.voice.residuals(self._moment(int(count)))
            case "tree", "grow":
                return split_step(self._moment(int(count)), place.step)
            case "tree", "leaves":
                return self.voice.leaf(self._moment(int(count)), place.step)
            case "tree", _:
                moment = self._moment(int(count))
                return self.voice.updates(moment)[place.step](moment)
            case "model", "sum":
                return ending.model_step(self.voice)
            case "model", _:
                return ending.stop_step(self.voice)
            case _, "meet":
                return self.newcomer.meet()
            case _, "walk":
                return self.newcomer.walk(self._moment(place.step + 1))
            case _:
                return self.newcomer.verdict()

    def _moment(self, number: int) -> Moment:
        """Neighbouring steps are about one tree, so its lookups are kept."""
        moment = self._latest
        if moment.round != number:
            moment = self._latest = Moment(self.story, number)
        return moment
