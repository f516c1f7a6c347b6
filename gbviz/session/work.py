"""All of a visitor's state, and the few ways in which it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gbviz.errors import InputError
from gbviz.fitting.run import Run
from gbviz.lesson.learn.deck import after_reaching
from gbviz.session.action import Action
from gbviz.session.cache import Cache
from gbviz.session.memory_estimates import run_bytes
from gbviz.session.open_table import OpenTable, Source
from gbviz.session.preferences import Preferences
from gbviz.session.studies import Studies
from gbviz.session.tables import Tables
from gbviz.workspace.documents import Lesson
from gbviz.workspace.view_state import ViewState
from gbviz.workspace.workspace import Workspace

COURSE = "learn"  # its page


class Answering(NamedTuple):
    """How far a learner has got with a practice problem."""

    problem: str = ""  # its id
    typed: str | None = None
    hints: int = 0
    round: str = ""  # the id of the round that it is a step of
    # For each step of that round that was got right: its id, its exact answer and the learner's.
    accepted: tuple[tuple[str, float, float], ...] = ()


@dataclass(frozen=True)
class Position:
    """Where a visitor is in one table. Undo leaves this alone."""

    view_state: ViewState = field(default_factory=ViewState)  # its pinned run is in `OpenTable`
    places: Mapping[str, str] = field(default_factory=dict)  # by page
    followed: int | None = None  # a row's id
    first_row: int = 0  # in the grid
    answering: Answering = field(default_factory=Answering)


class RefusedFile(NamedTuple):
    source: Source
    error: InputError


class Effect(NamedTuple):
    """Something that only the browser can do: "download", "present" or "forget"."""

    name: str
    value: Any = None


@dataclass
class Work:
    tables: Tables
    page: str
    positions: dict[str, Position] = field(default_factory=dict)  # by table id
    preferences: Preferences = field(default_factory=Preferences)
    studies: Studies = field(default_factory=Studies)
    progress: dict[str, tuple[int, int]] = field(default_factory=dict)  # right and tried, by skill
    counted: list[str] = field(default_factory=list)  # the last problems that counted towards it
    applied: dict[str, int] = field(default_factory=dict)  # the last action's number, by sender

    # The rest is not saved.
    message: str = ""  # why the last action was refused
    refused_file: RefusedFile | None = None
    dialog: Action | None = None  # the action that opened it
    effects: list[Effect] = field(default_factory=list)
    cache: Cache = field(default_factory=Cache)
    fitting: tuple[int, int] | None = None  # trees made and wanted, while a fit is under way
    on_fitting: Callable[[], None] = lambda: None  # for a host that cannot look at that meanwhile

    @property
    def table(self) -> OpenTable:
        return self.tables.in_use

    @property
    def workspace(self) -> Workspace:
        return self.table.workspace

    @property
    def position(self) -> Position:
        return self.position_in(self.table.id)

    @property
    def is_on_loan(self) -> bool:
        """Whether the table in use is the one that the course has lent."""
        return self.studies.loan is not None and self.studies.loan[0] == self.table.id

    def position_in(self, table_id: str) -> Position:
        return self.positions.get(table_id) or Position()

    def view_state_in(self, table_id: str) -> ViewState:
        return replace(self.position_in(table_id).view_state, pinned=self.tables[table_id].pinned)

    def action(self, name: str, subject: str = "", value: object = None) -> Action:
        """For a control to send, about the table in use."""
        return Action(name, self.table.id, subject, value)

    def change(
        self, table_id: str, make: Callable[[Workspace], Workspace], gesture: str = ""
    ) -> None:
        table = self.tables[table_id]
        self.tables.put(table.changed(workspace=make(table.workspace)), gesture)

    def move(self, table_id: str, **changes: Any) -> None:
        if table_id in self.tables:
            self.positions[table_id] = replace(self.position_in(table_id), **changes)

    def look(self, table_id: str, **changes: Any) -> None:
        self.move(table_id, view_state=replace(self.position_in(table_id).view_state, **changes))

    def step_to(self, table_id: str, page: str, place: str) -> None:
        if page == COURSE:
            course = after_reaching(self.studies.course, place)
            self.studies = replace(self.studies, course=course, place=place)
        else:
            self.move(table_id, places={**self.position_in(table_id).places, page: place})

    def place_on(self, page: str) -> str:
        return self.studies.place if page == COURSE else self.position.places.get(page, "")

    def turn_to_page(self, page: str) -> None:
        """Coming back to the course gives back the table that was in use before it lent one."""
        self.page, self.dialog = page, None
        if page == COURSE and self.studies.loan:
            if self.is_on_loan and self.studies.loan[1] in self.tables:
                self.tables.use(self.studies.loan[1])
            self.studies = replace(self.studies, loan=None)

    def turn_to(self, table: OpenTable | str) -> None:
        """A new table, or a listed one by id. Explore and Practice stay on the same tab."""
        seen = self.position.view_state
        if isinstance(table, str):
            self.tables.use(table)
        else:
            self.tables.add(table)
        self.look(self.table.id, view=seen.view, holdout=seen.holdout, exercise=seen.exercise)

    def open(self, lesson: Lesson, is_disposable: bool = False) -> None:
        if lesson.page == COURSE:  # a link to it brings no table
            self.step_to(self.table.id, COURSE, lesson.place)
            self.turn_to_page(COURSE)
            return
        pinned = lesson.view_state.pinned
        self.tables.add(OpenTable.new(lesson.workspace, pinned=pinned, is_disposable=is_disposable))
        if pinned and not (self.table.pinned and self.table.pinned.is_same_as(pinned)):
            self.tables.put(self.table.changed(pinned=pinned))
        self.go_to(lesson)

    def go_to(self, lesson: Lesson) -> None:
        """Its page and step, in the table in use."""
        self.move(self.table.id, view_state=replace(lesson.view_state, pinned=None))
        self.step_to(self.table.id, lesson.page, lesson.place)
        self.page = lesson.page

    def run(self, workspace: Workspace) -> Run:
        run = self.cache.keep(
            "run", workspace.fit_key, lambda: workspace.fit(self.reporter(workspace)), run_bytes
        )
        return replace(run, settings=workspace.settings)

    def reporter(self, workspace: Workspace) -> Callable[[int], None]:
        def report(trees: int) -> None:
            wanted = workspace.settings.n_trees
            self.fitting = (trees, wanted) if trees < wanted else None
            self.on_fitting()

        return report


Handler = Callable[[Work, Action], None]


def changing(make: Callable[[Workspace, Action], Workspace]) -> Handler:
    """The handler of an action that changes a workspace and nothing else."""
    return lambda work, action: work.change(action.table, lambda old: make(old, action))
