"""A deck of scenes on a page."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import streamlit as st

from gbviz.errors import InputError, TooLargeError
from gbviz.lesson.scene import Deck
from gbviz.limits import SAMPLE_ROWS
from gbviz.player.wire import dumps, outline
from gbviz.ui.components import Handlers, mount
from gbviz.ui.routes import publish
from gbviz.ui.session import Session
from gbviz.ui.widgets import message

_QUIET_SECONDS = 0.3  # a fit quicker than this shows no progress bar


def show_deck(
    session: Session,
    key: Hashable,
    make: Callable[[Callable[[int], None]], Deck],
    handlers: Handlers,
    pace: int = 3500,
    start: str = "",
) -> None:
    """`make` is called again only when `key` changes. It is given a way to report trees fitted."""

    def published() -> tuple[Deck, str, str]:
        deck = make(progress)
        return deck, publish(deck), dumps(outline(deck)).decode()

    try:
        with progress_bar(session) as progress:
            deck, token, chapters = session.cache.keep("deck", key, published)
    except InputError as error:
        message(str(error), is_problem=True)
        if isinstance(error, TooLargeError):
            st.button(
                f"Use a sample of {SAMPLE_ROWS:,} rows",
                on_click=lambda: session.change(lambda old: old.sampled(SAMPLE_ROWS)),
            )
        return
    data = {"name": deck.name, "token": token, "chapters": chapters, "pace": pace, "start": start}
    # The player asks to "renew" a deck that has left the cache. The rerun alone does that.
    mount(
        "stage",
        data | {"jump": session.jumps.get(deck.name)},
        {**handlers, "renew": lambda _: None},
    )


@contextmanager
def progress_bar(session: Session) -> Iterator[Callable[[int], None]]:
    slot = st.empty()
    due, total = time.monotonic() + _QUIET_SECONDS, session.workspace.settings.n_trees

    def progress(trees: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _QUIET_SECONDS / 2
            slot.progress(min(1.0, trees / total), f"Fitting tree {trees} of {total}")

    yield progress
    slot.empty()
