"""The one owner of a visitor's state: actions go in, and what to draw comes out."""

import logging
from dataclasses import replace

from gbviz.errors import InputError
from gbviz.session import files, grid, settings_panel, sharing, table_list
from gbviz.session.action import Action
from gbviz.session.autosave import Autosave, Saved
from gbviz.session.controls import Dialog, Panels
from gbviz.session.launch import Launch
from gbviz.session.pages import data, explore, learn, practice, teach, walkthrough, why
from gbviz.session.pages.catalogue import FIRST_PAGE, PAGES
from gbviz.session.stage import Stage
from gbviz.session.tables import Tables
from gbviz.session.work import COURSE, Effect, Handler, Work

_MOST_SENDERS = 8
_PAGE_PARTS = data, explore, learn, practice, teach, walkthrough, why
_PARTS = files, grid, settings_panel, sharing, table_list, *_PAGE_PARTS


def _follow_another_tabs_course(work: Work, action: Action) -> None:
    work.studies = work.studies.with_shared(action.value_as(str), work.page == COURSE)


# Moving about, which leaves any message on screen.
_MOVES: dict[str, Handler] = {
    "step": lambda work, action: work.step_to(action.table, action.subject, action.value_as(str)),
    "follow": lambda work, action: work.move(action.table, followed=action.row),
    "course": _follow_another_tabs_course,
}
_HANDLERS: dict[str, Handler] = {
    "page": lambda work, action: work.turn_to_page(action.value_as(str)),
    "dismiss": lambda *_: None,
    "download": lambda work, action: work.effects.append(Effect("download", action.value)),
    **_MOVES,
    **{name: handler for part in _PARTS for name, handler in part.ACTIONS.items()},
}


class Session:
    def __init__(self, launch: Launch | None = None, page: str = FIRST_PAGE) -> None:
        self.launch = launch or Launch()
        self.work = Work(Tables(self.launch.table), page)
        self.autosave, self.stage = Autosave(), Stage(self.work)
        self.is_restored = False
        self.revision = 0  # rises with every action, so that a host can tell when to draw again
        self._early: list[Action] = []
        self._panels: Panels | None = None

    def restore(self, saved: Saved, *waiting: Action) -> None:
        """Take back what the browser has kept. No action is applied before this."""
        if self.is_restored:
            self.apply(*waiting)
            return
        trouble = self.autosave.restore(self.work, saved)
        if saved.is_new_tab and self.launch.lesson:
            page, self.work.tables.in_use_id = self.work.page, self.launch.table.id
            self.work.go_to(self.launch.lesson)
            if page != FIRST_PAGE:  # the visitor asked for this one by its address
                self.work.page = page
        self.is_restored = True
        self._changed()
        self.apply(*waiting, *self._early)
        self.work.message = self.work.message or trouble

    def apply(self, *actions: Action) -> None:
        """Each is applied once, or refused with a reason, which stays until the next change."""
        if not self.is_restored:
            self._early += actions
            return
        fresh = [action for action in actions if self._is_new(action)]
        if any(action.name not in (*_MOVES, "download") for action in fresh):
            self.work.message = ""
        for action in fresh:
            if action.name not in (*_MOVES, "read_again"):
                self.work.refused_file = None
            self._handle(action)
            self._changed()

    def panels(self) -> Panels:
        if not self.is_restored:
            return Panels()
        if self._panels is None:
            work, page = self.work, PAGES[self.work.page]
            sidebar = [*page.sidebar(work), *table_list.housekeeping(work)]
            panels = Panels(table_list.picker(work), sidebar, page.main(work), self._dialog())
            if work.page == "teach" and (address := self.launch.classroom_address):
                panels = replace(panels, main=[teach.joining(address), *panels.main])
            self._panels = panels
        return self._panels

    def grid(self) -> grid.Grid | None:
        kind = PAGES[self.work.page].grid
        return grid.grid(self.work, is_full=kind == "full") if kind else None

    def _dialog(self) -> Dialog | None:
        opener = self.work.dialog
        if opener is None:
            return None
        if opener.name == "share":
            return sharing.share_dialog(self.work, str(opener.value), self.launch.classroom_address)
        return table_list.forget_dialog()

    def _handle(self, action: Action) -> None:
        try:
            _HANDLERS[action.name](self.work, action)
        except InputError as error:
            self.work.message = str(error)
        except Exception:  # were it to escape, the browser would send this action for ever
            logging.getLogger(__name__).exception("The action %r failed.", action.name)
            self.work.message = "That could not be done. Your work is unchanged."

    def _is_new(self, action: Action) -> bool:
        if not action.sender:
            return True
        applied = self.work.applied
        last = applied.pop(action.sender, -1)
        applied[action.sender] = max(last, action.number)
        if len(applied) > _MOST_SENDERS:
            del applied[next(iter(applied))]
        return action.number > last

    def _changed(self) -> None:
        if self.work.page not in PAGES:
            self.work.page = FIRST_PAGE
        self.revision += 1
        self._panels = None
