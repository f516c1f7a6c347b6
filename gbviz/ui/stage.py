"""A deck of scenes on a page."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

import streamlit as st

from gbviz.errors import InputError, TooLargeError
from gbviz.lesson.scene import Deck
from gbviz.limits import SAMPLE_ROWS
from gbviz.ui.cache import DECK
from gbviz.ui.components import Handlers, mount
from gbviz.ui.routes import Published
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
    weigh: Callable[[], int] = lambda: 0,
) -> None:
    """`make` is called again only when `key` changes. It is given a way to report trees fitted.

    `weigh` gives the bytes that the deck holds, besides what it has from the cache.
    """
    try:
        with progress_bar(session) as progress:
            shown = session.cache.keep(
                DECK, key, lambda: Published(make(progress), session.cache), lambda _: weigh()
            )
    except InputError as error:
        message(str(error), is_problem=True)
        if isinstance(error, TooLargeError) and session.workspace.sheet.n_rows > SAMPLE_ROWS:
            st.button(
                f"Use a sample of {SAMPLE_ROWS:,} rows",
                on_click=lambda: session.change(lambda old: old.sampled(SAMPLE_ROWS)),
            )
        return
    name = shown.deck.name
    data = {"name": name, "token": shown.token, "chapters": shown.chapters, "pace": pace}
    mount("stage", data | {"start": start, "jump": session.jumps.get(name)}, handlers)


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
