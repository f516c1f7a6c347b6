"""The order of the course's screens. Their ids are in saved links, so rewording never changes one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gbviz.lesson.learn import (
    gradients,
    idea,
    one_tree,
    opening,
    recap,
    small_steps,
    stopping,
    troll,
    whole_algorithm,
    yes_or_no,
)
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.part_two import (
    adaboost,
    bias_and_variance,
    depth,
    forests,
    libraries,
    summary,
    tuning,
)
from gbviz.lesson.shared.scene import Chapter, Phase, Place, Scene
from gbviz.render.control_sets import html_of
from gbviz.render.controls import Button
from gbviz.render.markup import Html


class _Chapter(NamedTuple):
    label: str
    screens: dict[str, Callable[[Course], Scene]]


_PART_ONE = {
    "idea": _Chapter(
        "The idea",
        {
            "cake": opening.a_cake,
            "job": idea.the_job,
            "guess": idea.flat_guess,
            "residuals": idea.residuals,
            "correction": idea.correction,
            "add": idea.add_it,
            "next": idea.what_next,
            "again": idea.again,
            "drag": idea.drag_a_point,
        },
    ),
    "tree": _Chapter(
        "One tree",
        {
            "means": one_tree.two_means,
            "gain": one_tree.gain,
            "all": one_tree.every_threshold,
            "leaves": one_tree.more_leaves,
        },
    ),
    "rate": _Chapter(
        "Small steps",
        {"share": small_steps.a_share, "feel": small_steps.by_feel, "price": small_steps.the_price},
    ),
    "odds": _Chapter(
        "Yes or no",
        {
            "probability": yes_or_no.a_probability,
            "trouble": yes_or_no.the_trouble,
            "odds": yes_or_no.odds,
            "log-odds": yes_or_no.log_odds,
            "add": yes_or_no.add_in_log_odds,
            "loop": yes_or_no.the_same_loop,
        },
    ),
    "troll": _Chapter("Troll 2", {"go": troll.hand_over, "back": troll.a_leaf}),
    "stop": _Chapter(
        "When to stop",
        {
            "many": stopping.too_many,
            "held-out": stopping.held_out,
            "early": stopping.early_stopping,
            "rivals": stopping.three_models,
        },
    ),
    "algorithm": _Chapter(
        "Algorithm",
        {
            "words": whole_algorithm.in_words,
            "gradient": gradients.why_gradient,
            "losses": gradients.another_loss,
            "symbols": whole_algorithm.in_symbols,
            "xgboost": whole_algorithm.xgboost,
            "code": whole_algorithm.build_it,
        },
    ),
    "recap": _Chapter(
        "Recap",
        {
            "recap": recap.recap,
            **{key: partial(recap.question, key) for key in recap.QUESTIONS},
            "onward": recap.onward,
        },
    ),
}
_PART_TWO = {
    "depth": _Chapter(
        "Depth", {"boxes": depth.boxes, "stumps": depth.stumps, "interaction": depth.interaction}
    ),
    "bias": _Chapter(
        "Bias, variance", {"redraw": bias_and_variance.redraw, "trade": bias_and_variance.trade_off}
    ),
    "forests": _Chapter(
        "Forests",
        {
            "bootstrap": forests.bootstrap,
            "bagging": forests.averaging,
            "features": forests.random_features,
            "out-of-bag": forests.out_of_bag_error,
            "more": forests.more_trees,
        },
    ),
    "adaboost": _Chapter(
        "AdaBoost",
        {
            "weights": adaboost.weights,
            "vote": adaboost.vote,
            "loss": adaboost.exponential_loss,
            "noise": adaboost.wrong_label,
        },
    ),
    "tuning": _Chapter(
        "Tuning",
        {
            "folds": tuning.cross_validation,
            "rate": tuning.rate_and_trees,
            "brakes": tuning.brakes,
            "luck": tuning.best_of_many,
            "order": tuning.an_order,
        },
    ),
    "libraries": _Chapter(
        "Libraries",
        {
            "curvature": libraries.curvature,
            "bins": libraries.bins,
            "leaf-wise": libraries.leaf_wise,
            "symmetric": libraries.symmetric,
            "categories": libraries.categories,
        },
    ),
    "summary": _Chapter(
        "Summary",
        {
            **{key: partial(Course.question, key=key) for key in summary.QUESTIONS},
            "page": summary.one_page,
        },
    ),
}
_CHAPTERS = _PART_ONE | _PART_TWO
BEFORE_THE_WALKTHROUGH, AFTER_THE_WALKTHROUGH = Place("troll", "go"), Place("troll", "back")
LAST_SCREENS = Place("recap", "onward"), Place("summary", "page")


class Learn:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.chapters = [
            Chapter(
                key,
                f"{'✓' if key in course.finished else number} {label}",
                "",
                [
                    Phase(screen, "", 1, leads_out=Place(key, screen) == BEFORE_THE_WALKTHROUGH)
                    for screen in screens
                ],
            )
            for number, (key, (label, screens)) in enumerate(_CHAPTERS.items(), 1)
        ]

    def scene(self, place: Place, follow: int | None = None) -> Scene:
        scene = _CHAPTERS[place.chapter].screens[place.phase](self.course)
        return replace(scene, tabs=self._tabs(place), layout=f"course {scene.layout}".strip())

    def _tabs(self, here: Place) -> Html:
        """The chapters of this part, and a way to the other."""
        parts = self.chapters[: len(_PART_ONE)], self.chapters[len(_PART_ONE) :]
        is_first = here.chapter in _PART_ONE
        own, other = parts if is_first else reversed(parts)

        def tab(chapter: Chapter, label: str) -> Button:
            start = Place(chapter.key, chapter.phases[0].key)
            return Button(
                label, place=str(start), look="bare", is_current=chapter.key == here.chapter
            )

        way_over = tab(other[0], "Part 2" if is_first else "Part 1")
        return html_of(*(tab(chapter, chapter.label) for chapter in own), way_over)


def chapter_ending_at(place: str) -> str | None:
    """A chapter is finished at its last screen."""
    ends = {str(Place(key, [*each.screens][-1])): key for key, each in _CHAPTERS.items()}
    return ends.get(place)
