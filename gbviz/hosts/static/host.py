"""The session, in the browser's worker. It answers the same calls as the app's server."""

import logging
import sys
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

from gbviz.errors import InputError
from gbviz.hosts.static.late_modules import NotHereYet
from gbviz.render.figure import Json
from gbviz.session.autosave import Saved
from gbviz.session.calls import Connection
from gbviz.session.exchange import Request
from gbviz.session.launch import Launch
from gbviz.session.pages.catalogue import PAGES
from gbviz.session.session import Session
from gbviz.workspace import lesson_files


def launch_of(lesson_file: bytes) -> Launch:
    """Without a lesson file, a site opens as the app does."""
    return Launch(lesson_files.from_file(lesson_file) if lesson_file else None)


class Host(Connection):
    def __init__(self, lesson_file: bytes, *earlier_files: bytes) -> None:
        launch = replace(launch_of(lesson_file), resumes=True)
        for file in earlier_files:
            with suppress(InputError):  # it may be from a newer gbviz
                launch.earlier_tables.append(launch_of(file).table)
        super().__init__(launch)
        self._newcomer = Session(self.launch, Saved()).work

    def reply(self, session: Session, request: Request) -> Json:
        """Adds the place on each page whose preview is still true for this visitor."""
        reply, work = super().reply(session, request), session.work
        reply["save"]["previews"] = {
            name: work.place_on(name)
            for name, page in PAGES.items()
            if page.made_from(work) == page.made_from(self._newcomer)
        }
        return reply

    def take_in_modules(self) -> None:
        sys.path_importer_cache.clear()  # `importlib.invalidate_caches` would itself want late ones

    def call(self, call: str, body: str) -> tuple[int, bytes, str]:
        """In types that JavaScript can take."""
        try:
            status, content, file_name = self.answer(call, body.encode())
            return (
                int(status),
                content if isinstance(content, bytes) else b"".join(content),
                file_name,
            )
        except NotHereYet:
            # An action may be half done, and the browser has all that came before it.
            self.session = None
            return int(HTTPStatus.FAILED_DEPENDENCY), b"", ""
        except Exception:
            logging.getLogger(__name__).exception("The call %r failed.", call)
            return int(HTTPStatus.INTERNAL_SERVER_ERROR), b"", ""
