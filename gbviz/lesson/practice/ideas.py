"""A question on the idea, among the problems to work by hand."""

from dataclasses import dataclass, replace

from gbviz.lesson.practice.deck import IDEAS, IDEAS_TAB, ONE_PROBLEM
from gbviz.lesson.shared.concept import Concept
from gbviz.lesson.shared.concepts import CONCEPTS, concept_scene
from gbviz.lesson.shared.scene import Place, Scene
from gbviz.render.control_sets import as_link, tabs
from gbviz.render.controls import Button


def concept_at(number: int) -> Concept:
    return list(CONCEPTS.values())[number % len(CONCEPTS)]


@dataclass(frozen=True, eq=False)
class Ideas:
    concept: Concept
    chosen: int | None
    skills: dict[str, str]

    chapters = ONE_PROBLEM

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        onward = as_link(Button("Skip", "next"))
        if self.chosen == self.concept.right:
            onward = Button("Next question →", "next", look="primary", is_default=True).html()
        scene = concept_scene(self.concept, self.chosen, "choose_idea")
        return replace(
            scene,
            tabs=tabs("skill", self.skills | IDEAS_TAB, IDEAS),
            controls=onward,
            layout="problem",
        )
