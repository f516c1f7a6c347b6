"""The pages, and what each is made of."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gbviz.lesson.explore.deck import LAST
from gbviz.lesson.scene import Deck
from gbviz.session.controls import Controls
from gbviz.session.memory_estimates import walkthrough_bytes, why_bytes
from gbviz.session.pages import data, explore, learn, practice, teach, walkthrough, why
from gbviz.session.settings_panel import settings_panel
from gbviz.session.work import COURSE, Work


class Page(NamedTuple):
    title: str
    sidebar: Callable[[Work], Controls] = settings_panel
    main: Callable[[Work], Controls] = lambda _: ()
    grid: Literal["small", "full"] | None = None
    deck: Callable[[Work], Deck] | None = None
    start: str = ""  # the place at which the deck opens, if not its first
    pace: int = 3500  # milliseconds a step, when playing
    subject: Callable[[Work], str] = lambda _: ""  # of the actions on its stage
    deck_bytes: Callable[[Work], int] = lambda _: 0  # besides what the deck has from the cache


FIRST_PAGE = "walkthrough"
PAGES = {
    FIRST_PAGE: Page(
        "Walkthrough",
        grid="small",
        deck=walkthrough.deck,
        deck_bytes=lambda work: walkthrough_bytes(work.run(work.workspace)),
    ),
    COURSE: Page("Learn", lambda _: (), deck=learn.deck),
    "data": Page("Data", data.sidebar, data.main, grid="full"),
    "explore": Page("Explore", explore.sidebar, deck=explore.deck, start=LAST, pace=250),
    "why": Page(
        "Why it works",
        grid="small",
        deck=why.deck,
        pace=6000,
        deck_bytes=lambda work: why_bytes(work.run(work.workspace)),
    ),
    "practice": Page("Practice", practice.sidebar, deck=practice.deck, subject=practice.problem_id),
    "teach": Page("Teach", main=teach.main, grid="small"),
}
