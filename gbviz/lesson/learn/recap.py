"""Chapter 8: what to remember, questions on it, and where to go next."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

import numpy as np

from gbviz.lesson.learn.course import PARK_TREES, Course
from gbviz.lesson.learn.idea import fit_chart
from gbviz.lesson.learn.stopping import held_out_misses, miss_chart
from gbviz.lesson.learn.tables import park_model
from gbviz.lesson.learn.yes_or_no import exam_chart, exam_model, logistic_chart
from gbviz.lesson.shared.concepts import CONCEPTS, OTHER_PAGES
from gbviz.lesson.shared.run_info import TreeInfo
from gbviz.lesson.shared.scene import Note, Scene
from gbviz.lesson.shared.step import Growth
from gbviz.render.control_sets import cards
from gbviz.render.controls import Button
from gbviz.render.figure import Figure
from gbviz.render.markup import Html
from gbviz.render.sketches import Sketch, sketches

# Each with the picture that it is asked over.
QUESTIONS: dict[str, Callable[[Course], Figure]] = {
    "new-row": lambda _: fit_chart(PARK_TREES),
    "residual": lambda _: exam_chart(5),
    "earlier-trees": lambda _: fit_chart(10),
    "log-odds": lambda course: logistic_chart(course["score"]),
    "overfitting": lambda _: miss_chart(),
}


def recap(course: Course) -> Scene:
    return Scene(
        "That is gradient boosting",
        "Five things to remember. Then a few questions, to see whether they have stuck.",
        table=five_things(),
        layout="whole",
    )


@cache
def five_things() -> Html:
    park, exam, misses = park_model(PARK_TREES), exam_model(), held_out_misses()
    hours, residuals = park.run.data.x[0], park.run.after(0).residuals[:, 0]
    counts = hours, park.run.data.y[:, 0]
    correction = park.leaf_means(Growth(TreeInfo(park.narration.run_info, 1))).corners
    students = exam.run.data.x[0], exam.run.data.y[:, 0]
    trees, best = np.arange(8.0, len(misses)), np.array([misses.argmin()])
    panels = [
        Sketch("Start with one guess.", counts, park.after(0).corners),
        Sketch("Fit a small tree to the residuals.", (hours, residuals), correction, "lit-edge"),
        Sketch("Add a share of it, and repeat.", counts, park.after(PARK_TREES).corners),
        Sketch("For yes or no, add in log-odds.", students, exam.after(8).corners),
        Sketch(
            "Stop where the held-out error is lowest.",
            (best * 1.0, misses[best]),
            (trees, misses[-len(trees) :]),
            "lit-edge",
        ),
    ]
    return sketches(panels)


def question(key: str, course: Course) -> Scene:
    scene = course.question(key)
    return replace(scene, figures=[QUESTIONS[key](course)])


def score_line(course: Course, questions: Collection[str]) -> str:
    if course.answers.keys().isdisjoint(questions):
        return "That is the end of this part."
    right = sum(course.answers.get(key) == CONCEPTS[key].right for key in questions)
    return f"You have the right answer to {right} of the {len(questions)} questions."


def onward(course: Course) -> Scene:
    part_two = (
        Button("Go on to Part 2", place="depth/boxes/0"),
        "How do I tune it? Why not a forest? About 20 minutes.",
    )
    return Scene(
        "Where to go from here",
        score_line(course, QUESTIONS),
        table=cards([part_two, *OTHER_PAGES]),
        notes=[
            Note(
                "Your progress is kept in this browser",
                "",
                Button("Start the course afresh", "restart_course"),
                True,
            )
        ],
    )
