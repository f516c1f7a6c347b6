"""A study on Explore, as a deck of one step."""

from dataclasses import dataclass, replace

from gbviz.lesson.explore.deck import view_tabs
from gbviz.lesson.shared.scene import Chapter, Note, Phase, Place, Scene
from gbviz.lesson.studies.study import Study
from gbviz.render.control_sets import as_link
from gbviz.render.controls import Button


@dataclass(frozen=True, eq=False)
class StudyDeck:
    study: Study
    tab: str  # the view that it was opened from

    chapters = (Chapter("trees", "Trees", "", [Phase("after", "Trees", 1)]),)

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        study, scene = self.study, self.study.scene()
        controls = as_link(Button("← Back", "view", self.tab)) + scene.controls
        if study.refusal:
            scene = replace(scene, notes=[Note("It cannot go further", study.refusal)])
        elif not study.is_done:
            label, action = (
                ("Go on", "resume_study") if study.is_stopped else ("Stop", "stop_study")
            )
            controls += Button(label, action).html()
        return replace(scene, tabs=view_tabs(study.data, self.tab), controls=controls)
