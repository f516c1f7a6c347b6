"""The deck of the page in view, and the visitor's place in it."""

import logging
import secrets
from typing import NamedTuple

from gbviz.errors import InputError, TooLargeError
from gbviz.lesson.shared.scene import Deck, Place, Scene
from gbviz.limits import SAMPLE_ROWS
from gbviz.render.controls import Button
from gbviz.render.figure import Json
from gbviz.session.cache import DECK
from gbviz.session.fitter import StillFittingError
from gbviz.session.pages.catalogue import PAGES
from gbviz.session.work import COURSE, Work
from gbviz.web.wire import scene_json


class Showing(NamedTuple):
    id: str
    deck: Deck
    place: Place
    follow: int | None  # a row's number
    pace: int
    subject: str
    tracks_progress: bool


class Obstacle(NamedTuple):
    """Why there is no deck, and perhaps a way on."""

    reason: str
    offer: Button | None


class Stage:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._key: object = None
        self._id = ""

    @property
    def deck_id(self) -> str:
        """It changes whenever any scene may have."""
        work = self._work
        key = work.page, PAGES[work.page].made_from(work)
        if key != self._key:
            self._key, self._id = key, secrets.token_hex(4)
        return self._id

    def showing(self) -> Showing | Obstacle | None:
        """None on a page that has no stage."""
        work, page = self._work, PAGES[self._work.page]
        if (make := page.deck) is None:
            return None
        position, sheet, key = work.position, work.workspace.sheet, self.deck_id
        try:
            deck = work.cache.keep(DECK, key, lambda: make(work), lambda _: page.deck_bytes(work))
        except InputError as error:
            can_sample = isinstance(error, TooLargeError) and sheet.n_rows > SAMPLE_ROWS
            sample = Button(
                f"Use a sample of {SAMPLE_ROWS:,} rows", "sample", str(SAMPLE_ROWS), look="link"
            )
            return Obstacle(str(error), sample if can_sample else None)
        except StillFittingError:
            raise
        except Exception:
            logging.getLogger(__name__).exception("The deck of the page %r failed.", work.page)
            return Obstacle("This page cannot show this table, which is a fault in gbviz.", None)
        place = Place.nearest(deck, work.place_on(work.page) or page.start)
        row = None if position.followed is None else sheet.find_row(position.followed)
        follow = None if row is None else row + 1
        return Showing(
            self._id, deck, place, follow, page.pace, page.subject(work), work.page == COURSE
        )


def scene_at(deck: Deck, place: Place, follow: int | None, with_question: bool) -> Json:
    """A scene that fails must not strand the page, so another stands in for it."""
    try:
        return scene_json(deck.scene(place, follow), with_question)
    except Exception:
        logging.getLogger(__name__).exception("The scene at %s failed.", place)
        apology = Scene(
            heading="This step cannot be shown",
            sentence="That is a fault in gbviz. Your work is safe, and the other steps still open.",
            link=Button("Undo the last change", "undo"),
        )
        return scene_json(apology)
