"""The session, in the browser's worker. It answers the same calls as the app's server."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

import msgspec

from gbviz.errors import InputError
from gbviz.player.wire import dumps
from gbviz.render.figure import Json
from gbviz.session import exchange
from gbviz.session.autosave import Saved
from gbviz.session.controls import Panels
from gbviz.session.downloads import download
from gbviz.session.launch import Launch
from gbviz.session.pages.catalogue import PAGES
from gbviz.session.session import Session
from gbviz.session.work import COURSE, Work
from gbviz.site.panels import panels_json
from gbviz.workspace import lesson_files


class Answer(NamedTuple):
    status: int
    body: bytes = b""
    name: str = ""  # of a file to save


class Host:
    def __init__(self, lesson_file: bytes, tell_progress: Callable[[str], object]) -> None:
        """Without a lesson file, it opens as the app does. Progress is told as JSON."""
        launch = Launch(lesson_files.from_file(lesson_file) if lesson_file else None)
        self.session, self._tell_progress = Session(launch), tell_progress
        newcomer = Session(launch)
        newcomer.restore(Saved())
        self._first_sight = _sight(newcomer.work)
        self._drawn: tuple[Panels, str] | None = None
        self._markup: Json = {}

    def answer(self, call: str, body: str) -> Answer:
        work = self.session.work
        work.on_fitting = lambda: self._report(work.fitting)
        try:
            return self._answer(call, body)
        except InputError as error:
            return Answer(HTTPStatus.UNPROCESSABLE_ENTITY.value, str(error).encode())
        except Exception:
            logging.getLogger(__name__).exception("The call %r failed.", call)
            return Answer(HTTPStatus.INTERNAL_SERVER_ERROR.value)

    def sync(self, request: exchange.Request) -> Json:
        reply, work = exchange.exchange(self.session, request) or {}, self.session.work
        changed = [page for page, seen in _sight(work).items() if seen != self._first_sight[page]]
        if (wanted := (self.session.panels(), work.page)) != self._drawn:  # most edits change none
            self._drawn, self._markup = wanted, panels_json(*wanted)
        return reply | {"panels": self._markup, "changedPages": changed}

    def _answer(self, call: str, body: str) -> Answer:
        ok = HTTPStatus.OK.value
        if call == "sync":
            return Answer(ok, dumps(self.sync(msgspec.json.decode(body, type=exchange.Request))))
        if call == "scenes":
            request = msgspec.json.decode(body, type=exchange.ScenesRequest)
            scenes = exchange.scenes(self.session.stage.showing(), request)
            return Answer(ok, scenes) if scenes else Answer(HTTPStatus.CONFLICT.value)
        name, content = download(self.session.work, msgspec.json.decode(body, type=str))
        return Answer(ok, content if isinstance(content, bytes) else b"".join(content), name)

    def _report(self, fitting: tuple[int, int] | None) -> None:
        self._tell_progress(dumps(fitting).decode())


def _sight(work: Work) -> dict[str, object]:
    """What each page's deck is made from."""
    table = work.table, work.position.view_state, work.position.answering, work.is_on_loan
    return {page: work.studies.course if page == COURSE else table for page in PAGES}
