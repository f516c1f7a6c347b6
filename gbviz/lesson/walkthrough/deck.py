"""The order of the steps. Their ids are in saved links, so rewording never changes one."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

from gbviz.engine.run import Run
from gbviz.formatting import number
from gbviz.lesson.narration import narration_for
from gbviz.lesson.scene import Chapter, Phase, Place, Scene
from gbviz.lesson.step import Step
from gbviz.lesson.story import Moment, Story
from gbviz.lesson.walkthrough import ending
from gbviz.lesson.walkthrough.growing import split_step
from gbviz.lesson.walkthrough.new_row import Entry, NewRow
from gbviz.lesson.walkthrough.pruning import prune_step
from gbviz.lesson.walkthrough.round_steps import leaf_step, residuals_step, update_step
from gbviz.lesson.walkthrough.staging import stage
from gbviz.lesson.walkthrough.video import video_notes


class Walkthrough:
    name = "walkthrough"

    def __init__(
        self,
        run: Run,
        new_row: Mapping[str, str] | None = None,
        row_noun: str = "row",
        shortens_names: bool = True,
    ) -> None:
        entry = Entry.of(run.data, new_row or {})
        self.story = Story(run, row_noun, entry.x, shortens_names)
        self.narration = narration_for(self.story)
        self.new_row = NewRow(self.narration, entry)
        self._latest = Moment(self.story, 1)

    @cached_property
    def chapters(self) -> list[Chapter]:
        opening = [Phase(each.id, each.label, 1) for each in self.narration.opening()]
        closing = [Phase("sum", "One sum", 1), Phase("stop", "Why it stopped", 1)]
        moments = self.story.moments()
        walk = [Phase("walk", "Down each tree", len(moments))] if moments else []
        classify = [Phase("meet", "Its values", 1), *walk, Phase("verdict", "Verdict", 1)]
        story = self.story
        start = "Start" if story.has_tree_per_class else f"Start {story.show(story.run.start[0])}"
        return [
            Chapter("start", start, "", opening),
            *map(self._tree_chapter, moments),
            Chapter("model", "Model", "=", closing),
            Chapter("new", f"New {self.story.row_noun}", "→", classify),
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        step = self._step(place)
        step = replace(step, notes=[*video_notes(self.story, place), *step.notes])
        return stage(step, self.narration, follow)

    def with_fixed_row(self) -> Self:
        """For a page with no Python behind it, where the new row cannot be typed."""
        fixed = copy(self)
        fixed.new_row = replace(self.new_row, is_fixed=True)
        return fixed

    def _tree_chapter(self, moment: Moment) -> Chapter:
        phases = [
            Phase("residuals", "Residuals", 1),
            Phase("grow", "Grow the tree", max(1, len(moment.unpruned.tree.shape.splits))),
            *([Phase("prune", "Prune", 1)] if self.narration.method.prunes else []),
            Phase("leaves", "Leaf outputs", len(moment.tree.shape.leaves)),
            Phase("update", "Update", 2 if self.narration.conversion(moment) else 1),
        ]
        rate = number(moment.run.settings.learning_rate, None)
        return Chapter(moment.key, moment.title, f"+ {rate} ×", phases)

    def _step(self, place: Place) -> Step:
        kind, _, which = place.chapter.partition("-")
        match kind, place.phase:
            case "start", phase:
                return next(each for each in self.narration.opening() if each.id == phase).make()
            case "tree", _:
                count, _, output = which.partition(".")
                return self._tree_step(self._moment(int(count), int(output or 1) - 1), place)
            case "model", "sum":
                return ending.model_step(self.narration)
            case "model", _:
                return ending.stop_step(self.narration)
            case _, "meet":
                return self.new_row.meet()
            case _, "walk":
                before, k = divmod(place.step, len(self.story.run.start))
                return self.new_row.walk(self._moment(before + 1, k))
            case _:
                return self.new_row.verdict()

    def _tree_step(self, moment: Moment, place: Place) -> Step:
        match place.phase:
            case "residuals":
                return residuals_step(self.narration, moment)
            case "grow":
                return split_step(self.narration, moment.unpruned, place.step)
            case "prune":
                return prune_step(moment)
            case "leaves":
                return leaf_step(self.narration, moment, place.step)
            case _:
                convert = self.narration.conversion(moment)
                return convert() if convert and place.step else update_step(self.narration, moment)

    def _moment(self, number: int, output: int) -> Moment:
        """Neighbouring steps are about one tree, so its lookups are kept."""
        moment = self._latest
        if (moment.round, moment.output) != (number, output):
            moment = self._latest = Moment(self.story, number, output)
        return moment
