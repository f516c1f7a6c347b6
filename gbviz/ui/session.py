"""One visitor's work: the workspace, its history, and what has been computed from it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from gbviz.data.examples import example
from gbviz.data.lesson_files import Lesson
from gbviz.data.shapes import Recipe
from gbviz.data.viewpoint import Viewpoint
from gbviz.data.workspace import Workspace
from gbviz.engine.run import Run
from gbviz.errors import InputError
from gbviz.ui.cache import Cache
from gbviz.ui.drafts import Drafts
from gbviz.ui.history import History, State
from gbviz.ui.launch import opening_lesson
from gbviz.ui.weights import run_bytes


@dataclass
class Session:
    workspace: Workspace
    original: Workspace  # what Reset goes back to
    history: History = field(default_factory=History)
    cache: Cache = field(default_factory=Cache)
    drafts: Drafts = field(default_factory=Drafts)
    problem: str = ""  # why the last change was refused
    jumps: dict[str, dict[str, Any]] = field(default_factory=dict)  # by deck
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    next_page: str = ""  # where a link on the stage asked to go
    notice: str = ""  # why a link could not be opened
    progress: dict[str, tuple[int, int]] = field(default_factory=dict)  # right and tried, by skill
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    is_restored: bool = False  # whether the browser has handed over its saved work
    recipe: Recipe = field(default_factory=Recipe)  # of the last table made on the Explore page
    counted: str = ""  # the last practice problem that counted towards progress
    _gesture: str = ""

    @property
    def is_untouched(self) -> bool:
        opening = opening_lesson()
        is_same = self.workspace is opening.workspace and self.viewpoint == opening.viewpoint
        return is_same and not self.is_restored and not (self.history.past or self.history.future)

    def change(self, make: Callable[[Workspace], Workspace], gesture: str = "") -> None:
        """Apply an edit, or keep everything as it is and say why not.

        Changes in a row with the same `gesture`, as in dragging a slider, are undone as one.
        """
        try:
            changed = make(self.workspace)
        except InputError as error:
            self.problem = str(error)
            return
        self.problem = ""
        if changed is self.workspace:
            return
        if not gesture or gesture != self._gesture:
            self.history.record(self._state, changed)
        self.workspace, self._gesture = changed, gesture

    def load(self, workspace: Workspace, is_generated: bool = False) -> None:
        """Start on another table. Undo brings the last one back, and so does `reopen`."""
        self.drafts.swap(self._state, workspace)
        if is_generated:
            self.drafts.disposable.add(workspace.sheet)
        self.change(lambda _: workspace)
        self.original = workspace
        self.look(axes=(), node=Viewpoint.node, leaf=None, pinned=None)
        self.jump("walkthrough", "")
        self.jump("explore", "")

    def open(self, lesson: Lesson) -> None:
        self.load(lesson.workspace)
        self.go_to(lesson)

    def go_to(self, lesson: Lesson) -> None:
        self.viewpoint, self.next_page = lesson.viewpoint, lesson.page
        self.jump(lesson.page, lesson.place)

    def present(self, asks_first: bool) -> None:
        self.jumps["walkthrough"] = {"id": secrets.token_hex(4), "asksFirst": asks_first}
        self.next_page = "walkthrough"

    def reopen(self, title: str) -> None:
        """An example or earlier table, with the edits it had when it was left."""
        workspace, original = self.drafts.get(title) or (example(title), example(title))
        self.load(workspace)
        self.original = original

    def look(self, **changes: Any) -> None:
        self.viewpoint = replace(self.viewpoint, **changes)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def reset(self) -> None:
        self.change(lambda _: self.original)

    def jump(self, deck: str, place: str) -> None:
        self.jumps[deck] = {"id": secrets.token_hex(4), "place": place}

    def run(self, progress: Callable[[int], None] | None = None) -> Run:
        workspace = self.workspace
        run = self.cache.keep("run", workspace.fit_key, lambda: workspace.fit(progress), run_bytes)
        return replace(run, settings=workspace.settings)

    def _travel(self, move: Callable[[State], State]) -> None:
        self.problem = self._gesture = ""
        arriving = move(self._state)
        if arriving.original is not self.original:
            self.drafts.swap(self._state, arriving.workspace)
        self.workspace, self.original = arriving

    @property
    def _state(self) -> State:
        return State(self.workspace, self.original)


def current() -> Session:
    if "session" not in st.session_state:
        lesson = opening_lesson()
        st.session_state["session"] = fresh = Session(lesson.workspace, lesson.workspace)
        if lesson.place or lesson.page != "walkthrough":
            fresh.go_to(lesson)
        fresh.viewpoint = lesson.viewpoint
    session: Session = st.session_state["session"]
    return session
