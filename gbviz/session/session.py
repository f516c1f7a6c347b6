"""The one owner of a visitor's state: actions go in, and what to draw comes out."""

import logging
from dataclasses import replace
from typing import NamedTuple

from gbviz.errors import InputError
from gbviz.render.controls import Button, Control
from gbviz.render.panels import Dialog, Group, Prose
from gbviz.session import entering, files, grid, settings_panel, sharing, table_list
from gbviz.session.action import Action
from gbviz.session.autosave import Autosave, Saved
from gbviz.session.fitter import Fit, StillFittingError
from gbviz.session.launch import Launch
from gbviz.session.memory_estimates import fit_bytes, tables_bytes
from gbviz.session.pages import data, explore, learn, practice, studies, teach, walkthrough, why
from gbviz.session.pages.catalogue import PAGES
from gbviz.session.progress import Entries, Progress
from gbviz.session.stage import Obstacle, Showing, Stage
from gbviz.session.tables import Tables
from gbviz.session.work import FIRST_PAGE, Effect, Handler, Work
from gbviz.workspace.documents import Lesson

_PAGE_PARTS = data, explore, learn, practice, studies, teach, walkthrough, why
_PARTS = entering, files, grid, settings_panel, sharing, table_list, *_PAGE_PARTS


class Panels(NamedTuple):
    """A page's controls, by where they stand."""

    picker: list[Control]  # at the top of the sidebar, above any grid there
    sidebar: list[Control]
    main: list[Control]
    dialog: list[Control]
    fitting: list[Control]  # over the page, while a fit is under way


class View(NamedTuple):
    panels: Panels
    grid: grid.Grid | None
    stage: Showing | Obstacle | None  # None if the page has none, or its fit is under way
    has_more: bool  # the stage shows results so far, and the browser should ask again


def _turn_to_page(work: Work, action: Action) -> None:
    page = action.value_as(str)
    # The visitor has moved on from the page that asked for these.
    work.effects = [each for each in work.effects if each.name not in ("go", "play")]
    work.turn_to_page(page if page in PAGES else FIRST_PAGE)
    PAGES[work.page].greet(work)


def _download(work: Work, action: Action) -> None:
    work.effects.append(Effect("download", action.value_as(str)))


# These change no work, so they leave any message on screen.
_QUIET: dict[str, Handler] = {
    "step": lambda work, action: work.step_to(action.table, action.subject, action.value_as(str)),
    "follow": lambda work, action: work.move(action.table, followed=action.row),
    "download": _download,
}
_HANDLERS: dict[str, Handler] = {
    "page": _turn_to_page,
    "dismiss": lambda *_: None,
    **_QUIET,
    **{name: handler for part in _PARTS for name, handler in part.ACTIONS.items()},
}


class Session:
    def __init__(self, launch: Launch, saved: Saved) -> None:
        """It begins with what the browser has kept, so no action can come before that."""
        self.launch = launch
        self.work = Work(Tables(launch.table))
        self.autosave, self.stage = Autosave(), Stage(self.work)
        self._trouble = self.autosave.restore(self.work, saved)
        self._last_number = -1
        if saved.occasion == "new tab" and launch.lesson:
            self._open(launch.lesson)
        tables = self.work.tables
        for table in launch.earlier_tables:
            if table.id in saved.edited and table.id not in tables:  # a change to it is waiting
                tables.own[table.id] = replace(table, number=tables.number_for(table))
                tables.in_use_id = table.id

    def _open(self, lesson: Lesson) -> None:
        """Unless this visitor has seen it, and has gone on to another table."""
        tables = self.work.tables
        if not (self.launch.resumes and self.autosave.knows_the_opening):
            tables.in_use_id = tables.opening.id
        if tables.in_use_id == tables.opening.id:
            self.work.go_to(lesson)

    def take_up(self, progress: Entries) -> None:
        """As another tab has left it."""
        self.work.take_up(Progress.of(progress))

    def apply(self, *actions: Action) -> None:
        """Each is applied once, or refused with a reason, which stays until the next change."""
        fresh = [action for action in actions if self._is_new(action)]
        if any(action.name not in _QUIET for action in fresh):
            self.work.message = ""
        for action in fresh:
            if action.name not in (*_QUIET, "read_again"):
                self.work.refused_file = None
            self._handle(action)
        self.work.message = self.work.message or self._trouble
        self._trouble = ""

    def view(self) -> View:
        """The table and the settings need no fit, so they are there even while one is under way."""
        work, page = self.work, PAGES[self.work.page]
        main, stage = list[Control](), None
        has_more = page.work_on(work)
        try:
            with work.fitter.for_one_slice():
                main, stage = page.main(work), self.stage.showing()
            work.fitter.unfinished = None
        except StillFittingError:
            pass
        if page.tells_how_to_join and self.launch.classroom_address:
            main = [teach.joining(self.launch.classroom_address), *main]
        picker, sidebar = list[Control](), list[Control]()
        if page.sidebar:
            picker = table_list.picker(work)
            sidebar = page.sidebar(work)
        dialog = list[Control]([self._dialog(work.dialog)] if work.dialog else [])
        fitting = [_fit_report(fit)] if (fit := work.fitter.unfinished) else []
        panels = Panels(picker, sidebar, main, dialog, fitting)
        return View(panels, page.grid and grid.grid(work, page.grid == "full"), stage, has_more)

    @property
    def memory(self) -> int:
        """An upper bound on the bytes that it holds."""
        fit = self.work.fitter.unfinished
        return (
            tables_bytes(self.work.tables) + self.work.cache.size + (fit_bytes(fit) if fit else 0)
        )

    def _dialog(self, opener: Action) -> Dialog:
        if opener.name == "share":
            return sharing.share_dialog(self.work, opener.value, self.launch.classroom_address)
        if opener.name == "ask_for_decimal_mark":
            return entering.decimal_mark_dialog(opener)
        return table_list.DIALOGS[opener.name](self.work)

    def _handle(self, action: Action) -> None:
        try:
            _HANDLERS[action.name](self.work, action)
        except InputError as error:
            self.work.message = str(error)
        except Exception:  # were it to escape, the browser would send this action for ever
            logging.getLogger(__name__).exception("The action %r failed.", action.name)
            self.work.message = "That could not be done. Your work is unchanged."

    def _is_new(self, action: Action) -> bool:
        if action.number is None:
            return True
        is_new = action.number > self._last_number
        self._last_number = max(self._last_number, action.number)
        return is_new


def _fit_report(fit: Fit) -> Control:
    wanted = fit.workspace.settings.n_trees
    stop = Button("Stop", "stop_fitting", tip="Go on with the trees that have been made so far")
    return Group([Prose(f"Fitting tree {fit.rounds + 1} of {wanted}"), stop])
