"""The order of the steps. Their ids are in saved links, so rewording never changes one."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

from gbviz.engine.run import Run
from gbviz.formatting import number
from gbviz.lesson.shared.narration import narration_for
from gbviz.lesson.shared.run_info import RunInfo, TreeInfo
from gbviz.lesson.shared.scene import Chapter, Note, Phase, Place, Scene
from gbviz.lesson.shared.step import Step
from gbviz.lesson.walkthrough import ending, framing
from gbviz.lesson.walkthrough.framing import WaysBack, algorithm_panel
from gbviz.lesson.walkthrough.growing import prune_step, split_step
from gbviz.lesson.walkthrough.new_row import Entry, NewRow
from gbviz.lesson.walkthrough.round_steps import leaf_step, residuals_step, update_step, whole_step
from gbviz.lesson.walkthrough.staging import Stager
from gbviz.lesson.walkthrough.teacher import TeacherNotes, unfolded
from gbviz.lesson.walkthrough.video import video_notes
from gbviz.render.control_sets import as_link

_IN_DETAIL = 2  # trees. After these, Next goes a tree at a time


class Walkthrough:
    def __init__(
        self,
        run: Run,
        new_row: Mapping[str, str] | None = None,
        row_noun: str = "row",
        shortens_names: bool = True,
        course: WaysBack | None = None,  # if that sent the learner here
        notes: Mapping[str, str] | None = None,  # a teacher's
    ) -> None:
        entry = Entry.of(run.data, new_row or {})
        self.run_info = RunInfo(run, row_noun, entry.x, shortens_names)
        self.narration = narration_for(self.run_info)
        self.new_row = NewRow(self.narration, entry)
        self.stager, self.course = Stager(self.narration), course
        self._latest, self._written = TreeInfo(self.run_info, 1), notes or {}

    @cached_property
    def chapters(self) -> list[Chapter]:
        noted = self._teacher.keys_at
        return [unfolded(each, noted) for each in self._chapters] if noted else self._chapters

    @cached_property
    def _teacher(self) -> TeacherNotes:
        return TeacherNotes(self._written, self._chapters)

    @cached_property
    def _chapters(self) -> list[Chapter]:
        opening = [Phase(each.id, each.label, 1) for each in self.narration.opening()]
        closing = [Phase("sum", "One sum", 1), Phase("stop", "Why it stopped", 1)]
        trees = self.run_info.trees()
        later = len(trees) - _IN_DETAIL if len(trees) > _IN_DETAIL + 1 else 0
        classify = [
            Phase("meet", "Its values", 1),
            *([Phase("walk", "Down each tree", len(trees), later)] if trees else []),
            *([Phase("rest", "The other trees", 1)] if later else []),
            Phase("verdict", "Prediction", 1),
            Phase("recap", "Recap", 1),
        ]
        return [
            Chapter("start", "First guess", "", [Phase("welcome", "Welcome", 1), *opening]),
            *map(self._tree_chapter, trees),
            Chapter("model", "Model", "→" if self.run_info.has_tree_per_class else "=", closing),
            Chapter("new", f"New {self.run_info.row_noun}", "→", classify),
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        if place.phase == "welcome":
            scene = framing.welcome(self.narration, self.chapters[0], self.course)
            scene = replace(scene, notes=[*scene.notes, *video_notes(self.run_info, place)])
        elif place.phase == "recap":
            scene = framing.recap(self.narration, self.course)
        else:
            step = self._step(place)
            scene = self.stager.scene(replace(step, notes=self._notes(step, place)), follow)
            scene = self._framed(scene, place)
        return replace(scene, teacher=self._teacher.html(place, not self.new_row.is_fixed))

    def with_fixed_row(self) -> Self:
        """For a page with no Python behind it, where neither the new row nor a note can be typed."""
        fixed = copy(self)
        fixed.new_row = replace(self.new_row, is_fixed=True)
        return fixed

    def _framed(self, scene: Scene, place: Place) -> Scene:
        ask = scene.make_question
        return replace(
            scene,
            make_question=ask and (lambda: self._framed(ask(), place)),
            algorithm=algorithm_panel(self.narration, place.chapter, place.phase),
            controls=as_link(self.course.onward) if self.course else scene.controls,
        )

    def _notes(self, step: Step, place: Place) -> list[Note]:
        """A term is defined in the first tree whatever else there is to say."""
        is_early = place.chapter in ("start", TreeInfo(self.run_info, 1).key) and not place.step
        terms = [self.narration.explain(step.term)] if is_early or not step.notes else []
        return [*terms, *step.notes, *video_notes(self.run_info, place)]

    def _tree_chapter(self, tree_info: TreeInfo) -> Chapter:
        has_conversion = self.narration.conversion(tree_info) is not None
        phases = [
            Phase("residuals", "Residuals", 1),
            Phase("grow", "Grow the tree", max(1, len(tree_info.unpruned.tree.shape.splits))),
            *([Phase("prune", "Prune", 1)] if self.narration.method.prunes else []),
            Phase("leaves", "Leaf outputs", len(tree_info.tree.shape.leaves)),
            Phase("update", "Update", 2 if has_conversion else 1),
        ]
        if tree_info.index >= _IN_DETAIL:
            # With many classes, the end of the first round is still new.
            steps = 2 if has_conversion and tree_info.round == 1 else 1
            folded = [each._replace(folded=each.steps) for each in phases]
            phases = [Phase("whole", "In one step", steps), *folded]
        rate = number(tree_info.run.settings.learning_rate, None)
        # The trees of many classes do not make one sum.
        joiner = "→" if self.run_info.has_tree_per_class else f"+ {rate} ×"
        return Chapter(tree_info.key, tree_info.title, joiner, phases)

    def _step(self, place: Place) -> Step:
        kind, _, which = place.chapter.partition("-")
        match kind, place.phase:
            case "start", phase:
                return next(each for each in self.narration.opening() if each.id == phase).make()
            case "tree", _:
                count, _, output = which.partition(".")
                return self._tree_step(self._tree_info(int(count), int(output or 1) - 1), place)
            case "model", "sum":
                return ending.model_step(self.narration)
            case "model", _:
                return ending.stop_step(self.narration)
            case _, "meet":
                return self.new_row.meet()
            case _, "walk":
                before, k = divmod(place.step, len(self.run_info.run.start))
                return self.new_row.walk(self._tree_info(before + 1, k))
            case _, "rest":
                return self.new_row.rest(_IN_DETAIL)
            case _:
                return self.new_row.verdict()

    def _tree_step(self, tree_info: TreeInfo, place: Place) -> Step:
        match place.phase:
            case "whole" | "update" if place.step and (
                convert := self.narration.conversion(tree_info)
            ):
                return convert()
            case "whole":
                return whole_step(self.narration, tree_info)
            case "residuals":
                return residuals_step(self.narration, tree_info)
            case "grow":
                return split_step(self.narration, tree_info.unpruned, place.step)
            case "prune":
                return prune_step(tree_info)
            case "leaves":
                return leaf_step(self.narration, tree_info, place.step)
            case _:
                return update_step(self.narration, tree_info)

    def _tree_info(self, number: int, output: int) -> TreeInfo:
        """Neighbouring steps are about one tree, so its lookups are kept."""
        tree_info = self._latest
        if (tree_info.round, tree_info.output) != (number, output):
            tree_info = self._latest = TreeInfo(self.run_info, number, output)
        return tree_info
