"""The course. It has tables of its own, and borrows the Walkthrough for one chapter."""

import math
from dataclasses import replace

from gbviz.errors import InputError
from gbviz.lesson.concepts import chosen_option
from gbviz.lesson.learn.course import DIALS, Course
from gbviz.lesson.learn.deck import AFTER_THE_WALKTHROUGH, Learn
from gbviz.lesson.learn.tables import COUNTS
from gbviz.session.action import Action
from gbviz.session.studies import Studies
from gbviz.session.work import COURSE, Handler, Work
from gbviz.workspace.documents import Lesson
from gbviz.workspace.examples import TROLL_2, example


def deck(work: Work) -> Learn:
    return Learn(work.studies.course)


def _study(work: Work, course: Course) -> None:
    work.studies = replace(work.studies, course=course)


def _check(dial: str, *values: float) -> None:
    if dial not in DIALS or not all(map(math.isfinite, values)):
        raise InputError("That change was not understood, so it was not made.")


def _dial(work: Work, action: Action) -> None:
    _check(action.subject, action.value_as(float))
    _study(work, work.studies.course.with_dial(action.subject, action.value_as(float)))


def _turn(work: Work, action: Action) -> None:
    """A button's value names both the dial and its new setting."""
    dial, _, value = action.value_as(str).rpartition(" ")
    _dial(work, Action("dial", subject=dial, value=value))


def _drag(work: Work, action: Action) -> None:
    place = action.value_as(tuple[float, float, float])
    _check(action.subject, *place)
    _study(work, work.studies.course.dragged(action.subject, *place))


def _answer(work: Work, action: Action) -> None:
    course, (concept, chosen) = work.studies.course, chosen_option(action.value_as(str))
    _study(work, replace(course, answers={**course.answers, concept.key: chosen}))


def _leave(work: Work, action: Action) -> None:
    """To Troll 2 as it came. If the learner has changed theirs, that stays as it is."""
    own_table = work.table.id
    work.open(Lesson(example(TROLL_2), place="start/count/0"), is_disposable=True)
    work.studies = replace(work.studies, loan=(work.table.id, own_table))


def _come_back(work: Work, action: Action) -> None:
    work.step_to(action.table, COURSE, str(AFTER_THE_WALKTHROUGH))
    work.turn_to_page(COURSE)


ACTIONS: dict[str, Handler] = {
    "dial": _dial,
    "turn": _turn,
    "drag": _drag,
    "concept": _answer,
    "put_back": lambda work, _: _study(work, replace(work.studies.course, counts=COUNTS)),
    "leave_course": _leave,
    "back_to_course": _come_back,
    "restart_course": lambda work, _: setattr(work, "studies", Studies()),
}
