"""The course's first screen: a model that is learning, before anything has been explained."""

from functools import lru_cache

import numpy as np

from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.formatting import count
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.tables import CAKES, MINUTES, OVEN, cakes
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.render.control_sets import as_link, html_of
from gbviz.render.controls import Button
from gbviz.render.figure import Key
from gbviz.render.film import Dot, Frame, film
from gbviz.render.map_charts import Side, two_class_wash
from gbviz.render.markup import Html

_SETTINGS = Settings(n_trees=30, learning_rate=0.4, max_leaves=4)
_LINGERING = (2, 4, 4, 3, 3, 2, 2, 2)  # frames for each of the first rounds, where most happens
_ODD_CAKE = Note(
    "Watch the ring",
    "To fit one odd cake among its opposites, the trees must cut a thin strip just for it.",
)


def a_cake(course: Course) -> Scene:
    onward = Button("How did it do that? →", place="idea/job/0", look="primary")
    unchanged = [cake for cake in range(CAKES) if cake not in course.changed_cakes]
    change = Button("Change one for me", "change_cake", str((unchanged or [0])[0]), repeats=True)
    put_back = Button("Put them back", "put_back", is_enabled=bool(course.changed_cakes))
    return Scene(
        "Will the cake turn out well?",
        f"Nobody gave this computer a recipe. From {CAKES} made-up cakes, it works out where "
        "the good ones are, one small decision tree at a time. Click any cake to change how it "
        "turned out, and watch it learn again.",
        table=_film(course.changed_cakes),
        controls=html_of(onward, change) + as_link(put_back),
        notes=[_ODD_CAKE] if course.changed_cakes else [],
        layout="whole",
    )


@lru_cache(maxsize=4)
def _film(changed: tuple[int, ...]) -> Html:
    data = cakes(changed)
    run = Run.fit(data, _SETTINGS)
    sides = [Side.between(data.features[0], *OVEN), Side.between(data.features[1], *MINUTES)]
    grid = np.array(np.meshgrid(*(side.centres for side in sides)))
    frames = []
    for trees, scores in enumerate(run.staged_scores(grid.reshape(2, -1))):
        right = (run.verdicts(run.after(trees).predictions) == data.observed_classes).sum()
        picture = two_class_wash(run.predictions(scores).reshape(grid.shape[1:]), 0.5)
        frame = Frame(picture, f"{count(trees, 'tree')}: {right} of {CAKES} cakes right")
        frames += [frame] * (_LINGERING[trees] if trees < len(_LINGERING) else 1)
    marks = []
    for cake, (heat, minutes) in enumerate(data.x.T):
        result = data.observed_classes[cake]
        label = f"{heat:g} °C for {minutes:g} minutes: {data.classes[result]}"
        button = Button(label, "change_cake", str(cake), look="bare", tip=label, takes_tab=False)
        marks.append(Dot(heat, minutes, result, button, is_ringed=cake in changed))
    keys = [Key.of_class(i, str(data.classes[i])) for i in (1, 0)]
    alt = (
        "A map of oven heat against minutes. Tree by tree, it is coloured around the "
        f"{data.observed_classes.sum()} good cakes, which need less time in a hotter oven. "
        f"{frames[-1].caption}."
    )
    return film(alt, sides, frames, marks, [*keys, Key("▒", "shading: what it predicts")])
