"""Chapter 8: what to remember, questions on it, and where to go next."""

from gbviz.lesson.concepts import CONCEPTS, concept_scene
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.pictures import idea_in_three_pictures
from gbviz.lesson.scene import Note, Scene
from gbviz.render.controls import StageButton, cards
from gbviz.render.words import numbered

QUESTIONS = ("new-row", "residual", "earlier-trees", "log-odds", "overfitting")


def recap(course: Course) -> Scene:
    lines = [
        "Start with one guess.",
        "Fit a small tree to the residuals.",
        "Add a share of it, and repeat.",
        "For yes or no, add in log-odds.",
        "Stop when held-out rows stop improving.",
    ]
    return Scene(
        "That is gradient boosting",
        f"Five things to remember. Then {len(QUESTIONS)} questions, to see whether they have stuck.",
        tree=idea_in_three_pictures(),
        table=numbered(lines, css="recap"),
        layout="stacked",
    )


def question(key: str, course: Course) -> Scene:
    return concept_scene(CONCEPTS[key], course.answers.get(key))


def onward(course: Course) -> Scene:
    right = sum(course.answers.get(key) == CONCEPTS[key].right for key in QUESTIONS)
    ways = [
        (
            StageButton("Work it by hand", "page", "practice"),
            "Practice marks each step, with hints.",
        ),
        (StageButton("Experiment", "page", "explore"), "Hundreds of rows, and many more trees."),
        (StageButton("Ask why", "page", "why"), "Where the formulas come from."),
        (StageButton("Bring your own table", "page", "data"), "From a CSV or Excel file."),
    ]
    return Scene(
        "Where to go from here",
        f"You have the right answer to {right} of the {len(QUESTIONS)} questions.",
        table=cards(ways),
        notes=[
            Note(
                "Your progress is kept in this browser",
                "",
                StageButton("Start the course afresh", "restart_course"),
                True,
            )
        ],
    )
