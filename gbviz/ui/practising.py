"""The Practice page's state: the problem in hand, the attempt at it, and progress by skill."""

import secrets
from dataclasses import replace
from typing import Any

import streamlit as st

from gbviz.errors import InputError
from gbviz.lesson.practice.deck import Attempt, Practice
from gbviz.lesson.practice.problem import Mark, Problem
from gbviz.lesson.practice.sets import problem_at, skills_for
from gbviz.lesson.walkthrough import Walkthrough
from gbviz.ui.session import Session
from gbviz.ui.sidebar import example_picker
from gbviz.ui.stage import show_deck
from gbviz.ui.weights import run_bytes
from gbviz.ui.widgets import bound_choice


def practice_sidebar(session: Session) -> None:
    exercise = session.viewpoint.exercise
    with st.sidebar:
        example_picker(session)
        st.caption("Problems follow this lesson's task, loss and method.")
        st.radio(
            "Problems on",
            format_func=lambda is_own: "The table in use" if is_own else "A fresh small table",
            **bound_choice(
                "is_own_table",
                [False, True],
                exercise.is_own_table,
                lambda is_own: _turn(session, is_own_table=is_own),
            ),
        )
        st.subheader("Right first time", anchor=False)
        for skill, label in list(skills_for(session.workspace).items())[1:]:
            right, tries = session.progress.get(skill, (0, 0))
            st.progress(
                min(1.0, right / max(tries, 1)), f"{label}: {right} of {tries}" if tries else label
            )
        st.caption("Progress is kept in this browser.")


def practice(session: Session) -> None:
    exercise, attempt = session.viewpoint.exercise, _attempt(session)
    show_deck(
        session,
        ("practice", _key(session), attempt),
        lambda _: Practice(*_problem(session), attempt, exercise, skills_for(session.workspace)),
        {
            "answer": lambda typed: _check(session, typed),
            "hint": lambda _: _record(session, hints=_attempt(session).hints + 1),
            "next": lambda _: _turn(session, number=session.viewpoint.exercise.number + 1),
            "skill": lambda skill: _choose_skill(session, skill),
        },
    )


def _key(session: Session) -> tuple[object, ...]:
    return session.viewpoint.exercise, session.workspace


def _problem(session: Session) -> tuple[Walkthrough, Problem]:
    exercise = session.viewpoint.exercise
    return session.cache.keep(
        "problem",
        _key(session),
        lambda: problem_at(exercise, session.workspace),
        lambda made: run_bytes(made[0].story.run),
    )


def _attempt(session: Session) -> Attempt:
    key, attempt = st.session_state.get("attempt", (None, None))
    return attempt if key == _key(session) else Attempt()


def _turn(session: Session, **changes: Any) -> None:
    session.look(exercise=session.viewpoint.exercise._replace(**changes))


def _choose_skill(session: Session, skill: str) -> None:
    """Somewhere new in the endless series, at the start of a round."""
    per_round = len(skills_for(session.workspace)) - 1
    _turn(session, skill=skill, number=secrets.randbelow(10_000) * per_round)


def _check(session: Session, typed: str) -> None:
    try:
        mark = _problem(session)[1].mark(typed)
    except InputError as error:  # not an answer at all, so not a try
        st.session_state["attempt"] = (
            _key(session),
            replace(_attempt(session), typed=typed, mark=Mark(False, "Try again", str(error))),
        )
    else:
        _record(session, typed=typed, mark=mark)


def _record(session: Session, **changes: Any) -> None:
    """The first answer counts, or the worked step if it is asked for first."""
    problem, attempt = _problem(session)[1], replace(_attempt(session), **changes)
    name = repr((*session.viewpoint.exercise, session.workspace.title))
    if session.counted != name and ("mark" in changes or attempt.hints > len(problem.hints)):
        right, tries = session.progress.get(problem.skill, (0, 0))
        session.progress[problem.skill] = (
            right + ("mark" in changes and changes["mark"].is_right),
            tries + 1,
        )
        session.counted = name
    st.session_state["attempt"] = _key(session), attempt
