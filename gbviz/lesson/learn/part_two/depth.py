"""Chapter 9: with two features, a tree cuts boxes, and its depth decides what it can say."""

from functools import lru_cache

from gbviz.engine.arrays import Floats
from gbviz.engine.dataset import Dataset
from gbviz.engine.run import Run
from gbviz.engine.settings import Settings
from gbviz.formatting import count, percent
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.part_two.maps import Predictor, class_map, share_right
from gbviz.lesson.learn.part_two.tables import shape, tree_of
from gbviz.lesson.learn.tables import cakes
from gbviz.lesson.shared.scene import Note, Scene

_NOISE = {"Blobs": 0.8, "XOR": 0.0}
_TREES = 30


def boxes(course: Course) -> Scene:
    leaves, data = int(course["boxes"]), cakes()
    tree = tree_of(data, leaves)
    right = percent(share_right(data, tree.predict))
    return Scene(
        "With two features, a tree cuts the map into boxes",
        "Back to the cakes. An input is also called a feature. Each question asks about one "
        "feature, so each cut is level or upright, and each leaf is a box. Add some leaves.",
        figures=[class_map(f"One tree, with {leaves} leaves", data, tree.predict)],
        controls=course.slider("boxes"),
        notes=[Note(f"{right} of the cakes are right", "A slope can only be followed in steps.")],
    )


def stumps(course: Course) -> Scene:
    trees = int(course["stumps"])
    figures = [
        class_map(title, _training(name), _boosted(name, trees, depth=1))
        for name, title in (("Blobs", "Two clouds"), ("XOR", "XOR: one or the other, but not both"))
    ]
    clouds, xor = (_on_new_points(name, trees, depth=1) for name in _NOISE)
    return Scene(
        "Stumps add up one feature's effect at a time",
        "A tree with one question is a stump, the smallest weak learner. A sum of stumps suits the "
        "clouds, where more is better on each axis. In XOR, what one feature means depends on the "
        "other. Add stumps.",
        figures=figures,
        controls=course.slider("stumps"),
        notes=[Note("On new points", f"It gets {clouds} of the clouds right, and {xor} of XOR.")],
    )


def interaction(course: Course) -> Scene:
    depth = int(course["depth"])
    verdict = "One question cannot look at both features."
    if depth > 1:
        verdict = (
            "Two questions in a row are enough. (Some books count a tree's splits, not its levels.)"
        )
    title = f"{_TREES} trees, {count(depth, 'question')} deep"
    return Scene(
        "Depth is how many features can act together",
        "When one feature's effect depends on another, they interact. A path of two questions can "
        "combine two features, and a path of three can combine three. So depth limits the order "
        "of interaction. Make the trees deeper.",
        figures=[class_map(title, _training("XOR"), _boosted("XOR", _TREES, depth))],
        controls=course.slider("depth"),
        notes=[Note(f"{_on_new_points('XOR', _TREES, depth)} of new points are right", verdict)],
    )


def _training(name: str) -> Dataset:
    return shape(name, 160, _NOISE[name])


def _on_new_points(name: str, trees: int, depth: int) -> str:
    fresh = shape(name, 1000, _NOISE[name], seed=1)
    return percent(share_right(fresh, _boosted(name, trees, depth)))


@lru_cache(maxsize=8)
def _stages(name: str, depth: int) -> list[Run]:
    settings = Settings(n_trees=_TREES, learning_rate=0.4, max_depth=depth, max_leaves=2**depth)
    return list(Run.stages(_training(name), settings))


def _boosted(name: str, trees: int, depth: int) -> Predictor:
    run = _stages(name, depth)[trees]

    def predict(x: Floats) -> Floats:
        return run.predictions(run.scores_of(x))[:, 0]

    return predict
