"""All of a visitor's state, and the few ways in which it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gbviz.engine.run import Run
from gbviz.errors import InputError
from gbviz.lesson.explore.holding_out import EarlyStop
from gbviz.lesson.learn.course import Course
from gbviz.lesson.learn.deck import chapter_ending_at
from gbviz.session.action import Action
from gbviz.session.cache import Cache
from gbviz.session.fitter import Fitter
from gbviz.session.memory_estimates import run_bytes
from gbviz.session.open_table import OpenTable, Source
from gbviz.session.preferences import Preferences
from gbviz.session.progress import Progress
from gbviz.session.tables import Tables
from gbviz.workspace.documents import Lesson
from gbviz.workspace.view_state import ViewState
from gbviz.workspace.workspace import Workspace

FIRST_PAGE, COURSE = "walkthrough", "learn"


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
    shares_all_columns: bool = False  # with others, including those that the lesson does not use
    early_stop: EarlyStop | None = None


class Loan(NamedTuple):
    """A table that a link has put in use for a while, and the visitor's own to go back to."""

    lent: str
    own: str
    until: str = ""  # it ends on coming to this page
    during: str = ""  # or on leaving this one
    is_greeting: bool = False  # the visitor did not ask for it, so Undo knows nothing of it

    def ends_at(self, page: str) -> bool:
        return page != self.during if self.during else page == self.until


class RefusedFile(NamedTuple):
    source: Source
    error: InputError


class Effect(NamedTuple):
    """Something that only the browser can do: "download", "present", "play", or "go" to a page."""

    name: str
    value: Any = None


@dataclass
class Work:
    tables: Tables
    page: str = FIRST_PAGE  # the browser owns the address, and says when it changes
    positions: dict[str, Position] = field(default_factory=dict)  # by table id
    preferences: Preferences = field(default_factory=Preferences)
    progress: Progress = field(default_factory=Progress)
    counted: list[str] = field(default_factory=list)  # the last problems that counted towards it
    course: Course = field(default_factory=Course)  # its sliders and dragged points
    course_place: str = ""
    loans: list[Loan] = field(default_factory=list)  # the latest last

    # The rest is not saved.
    # The course while it is presented. It starts afresh, so a rehearsal gives nothing away.
    lecture: Course | None = None
    message: str = ""  # a remark on the last action, such as why it was refused
    refused_file: RefusedFile | None = None
    dialog: Action | None = None  # the action that opened it
    effects: list[Effect] = field(default_factory=list)
    cache: Cache = field(default_factory=Cache)
    fitter: Fitter = field(default_factory=Fitter)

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
        return any(loan.until == COURSE and loan.lent == self.table.id for loan in self.loans)

    def position_in(self, table_id: str) -> Position:
        return self.positions.get(table_id) or Position()

    def view_state_in(self, table_id: str) -> ViewState:
        return replace(self.position_in(table_id).view_state, pinned=self.tables[table_id].pinned)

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
            progress = self.progress.with_finished(chapter_ending_at(place))
            self.progress = replace(progress, place=place)
            self.course_place = place
        else:
            self.move(table_id, places={**self.position_in(table_id).places, page: place})

    def place_on(self, page: str) -> str:
        return self.course_place if page == COURSE else self.position.places.get(page, "")

    def take_up(self, progress: Progress) -> None:
        """From another tab or an earlier visit. A course that is in view stays on its screen."""
        self.progress = progress
        if self.page != COURSE:
            self.course_place = progress.place

    def present(self, is_on: bool) -> None:
        self.lecture = (self.lecture or Course(is_presented=True)) if is_on else None

    def turn_to_page(self, page: str) -> None:
        self.page, self.dialog = page, None
        while self.loans and self.loans[-1].ends_at(page):
            loan = self.loans.pop()
            if loan.own not in self.tables:
                continue
            if loan.is_greeting:  # it covers any experiment that was opened meanwhile
                self.tables.in_use_id = loan.own
            elif self.table.id == loan.lent:
                self.tables.use(loan.own)

    def greet_with(self, table: OpenTable) -> None:
        """It is in use until the visitor leaves this page."""
        self.loans.append(Loan(table.id, self.table.id, during=self.page, is_greeting=True))
        self.tables.own[table.id], self.tables.in_use_id = table, table.id

    def keep_table_in_use(self) -> None:
        """The visitor has chosen it, so leaving the page no longer undoes a greeting."""
        self.loans = [loan for loan in self.loans if not loan.is_greeting]

    def borrow(self, lesson: Lesson, until: str = "", during: str = "") -> None:
        own = self.table.id
        self.open(lesson, is_disposable=True)
        self.loans.append(Loan(self.table.id, own, until, during))

    def turn_to(self, table: OpenTable | str) -> None:
        """A new table, or a listed one by id. Explore and Practice stay on the same tab."""
        seen = self.position.view_state
        if isinstance(table, str):
            self.tables.use(table)
        else:
            self.tables.add(table)
        self.keep_table_in_use()
        self.move(self.table.id, places={self.page: "", **self.position.places})  # it was seen here
        self.look(self.table.id, view=seen.view, holdout=seen.holdout, exercise=seen.exercise)

    def open(self, lesson: Lesson, is_disposable: bool = False) -> None:
        if lesson.page == COURSE:  # a link to it brings no table
            self.step_to(self.table.id, COURSE, lesson.place)
            return
        pinned = lesson.view_state.pinned
        self.tables.add(OpenTable.new(lesson.workspace, pinned=pinned, is_disposable=is_disposable))
        if pinned and not (self.table.pinned and self.table.pinned.is_same_as(pinned)):
            self.tables.put(self.table.changed(pinned=pinned, pinned_recipe=None))
        self.go_to(lesson)

    def receive(self, lesson: Lesson) -> None:
        """From a link or a lesson file. The browser is then sent to its page."""
        self.open(lesson)
        self.keep_table_in_use()
        self.effects.append(Effect("go", lesson.page))

    def go_to(self, lesson: Lesson) -> None:
        """Its step, in the table in use."""
        self.move(self.table.id, view_state=replace(lesson.view_state, pinned=None))
        self.step_to(self.table.id, lesson.page, lesson.place)

    def run(self, workspace: Workspace) -> Run:
        def fit() -> Run:
            return self.fitter.finish(workspace, "every row", workspace.stages)

        run = self.cache.keep("run", workspace.fit_key, fit, run_bytes)
        return replace(run, settings=workspace.settings)


Handler = Callable[[Work, Action], None]


def changing(make: Callable[[Workspace, Action], Workspace]) -> Handler:
    """The handler of an action that changes a workspace and nothing else."""
    return lambda work, action: work.change(action.table, lambda old: make(old, action))
