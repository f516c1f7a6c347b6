"""What the browser keeps of a visitor's work, and how a new session takes it back.

Tables are kept for all tabs together, and outlast them. A record is never changed: a tab adds the
new one and deletes the one that it had. So if two tabs change one table, both versions survive.
The rest, here called the desk, belongs to one tab.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import msgspec

from gbviz.formatting import count
from gbviz.session.history import Step
from gbviz.session.open_table import OpenTable
from gbviz.session.preferences import Preferences
from gbviz.session.saved_tables import Keys, Opener, Part, parts_of, record_of
from gbviz.session.studies import Studies
from gbviz.session.work import Answering, Position, Work
from gbviz.workspace.documents import SavedViewState

SAVED_STEPS = 20  # of undo, and of redo
_MOST_STEP_BYTES = 4 * 2**20


class Save(msgspec.Struct, rename="camel"):
    """For the browser to keep."""

    desk: str
    progress: dict[str, tuple[int, int]]
    course: str
    keys: list[str]  # of every record that the work is made of
    lasting: dict[str, list[str]]  # the tables that outlast the tab, each with its parts
    disposable: list[str]  # those of them that another tab may delete
    news: dict[str, str]  # the records that the browser does not hold yet
    unopened: list[str]  # tables that it should leave as they are


class Saved(msgspec.Struct, rename="camel"):
    """What the browser has kept."""

    desk: str | None = None
    progress: str | None = None
    course: str | None = None
    records: dict[str, str] = {}
    others: list[str] = []  # the lasting tables that this tab did not save itself
    is_new_tab: bool = True  # if so, the desk is the last tab's


class _SavedPosition(msgspec.Struct):
    view_state: SavedViewState
    places: dict[str, str]
    followed: int | None
    first_row: int
    answering: Answering

    @classmethod
    def of(cls, position: Position) -> "_SavedPosition":
        view_state, places = SavedViewState.of(position.view_state), dict(position.places)
        return cls(view_state, places, position.followed, position.first_row, position.answering)

    def opened(self) -> Position:
        view_state = self.view_state.opened()
        return Position(view_state, self.places, self.followed, self.first_row, self.answering)


class _SavedStep(msgspec.Struct):
    in_use: str
    tables: dict[str, str | None]  # the key of each, by id
    size: int


class _Desk(msgspec.Struct):
    in_use: str = ""
    tables: dict[str, str] = {}  # the key of each, by id
    past: list[_SavedStep] = []
    future: list[_SavedStep] = []
    positions: dict[str, _SavedPosition] = {}
    preferences: Preferences = Preferences()
    counted: list[str] = []
    applied: dict[str, int] = {}
    studies: Studies = Studies()


class Autosave:
    def __init__(self) -> None:
        self._keys = Keys()
        self._unopened: list[str] = []

    def save(self, work: Work, held: Collection[str] = ()) -> Save:
        """`held` are the keys of the records that the browser has already."""
        key, tables = self._keys.of, work.tables
        past, future = _latest(tables.history.past), _latest(tables.history.future)
        reachable = {tables.in_use_id, *(step.in_use for step in past + future)}
        own = [t for t in tables.own.values() if t.id in reachable or not t.is_disposable]
        # The one in use lasts too, as edits to it may be waiting when the tab is closed.
        lasting = [t for t in own if t.id == tables.in_use_id or not t.is_disposable]
        earlier = [table for step in past + future for table in step.tables.values() if table]
        parts = {table: parts_of(table) for table in own + earlier}
        items: dict[OpenTable | Part, None] = dict.fromkeys(parts)
        items |= dict.fromkeys(part for each in parts.values() for part in each)
        keys = {key(item): item for item in items}
        desk = _Desk(
            tables.in_use_id,
            {table.id: key(table) for table in own},
            [self._saved_step(step) for step in past],
            [self._saved_step(step) for step in future],
            {i: _SavedPosition.of(each) for i, each in work.positions.items() if i in tables},
            work.preferences,
            work.counted,
            work.applied,
            work.studies,
        )
        return Save(
            msgspec.json.encode(desk).decode(),
            work.progress,
            work.studies.shared,
            list(keys),
            {key(t): [key(part) for part in parts[t]] for t in lasting},
            [key(table) for table in lasting if table.is_disposable],
            {k: record_of(item, self._keys) for k, item in keys.items() if k not in held},
            self._unopened,
        )

    def restore(self, work: Work, saved: Saved) -> str:
        """Gives a message if some of it could not be opened."""
        desk, tables = _Desk(), work.tables
        with suppress(ValueError):
            desk = msgspec.json.decode(saved.desk or "{}", type=_Desk)
            work.positions = {i: each.opened() for i, each in desk.positions.items()}
        with suppress(ValueError):
            work.progress = msgspec.json.decode(
                saved.progress or "", type=dict[str, tuple[int, int]]
            )
        work.preferences, work.counted, work.studies = desk.preferences, desk.counted, desk.studies
        if saved.course is not None:
            work.studies = work.studies.with_shared(saved.course)

        opener = Opener(saved.records, self._keys)
        own_ids = {key: table_id for table_id, key in desk.tables.items() if key in saved.records}
        from_others = set()
        for key in dict.fromkeys([*own_ids, *saved.others]):
            if (table := opener.table(key, own_ids.get(key))) is None:
                self._unopened.append(key)
            elif key in own_ids:
                tables.own[table.id] = table
            else:  # beside this tab's version of the table, it is one more table
                table = opener.with_id(table, key) if table.id in tables.own else table
                from_others.add(table.id)
                tables.own[table.id] = table
        if desk.in_use in tables:
            tables.in_use_id = desk.in_use

        if saved.is_new_tab:  # it takes up the last table, from its first step
            work.positions = {i: replace(p, places={}) for i, p in work.positions.items()}
        else:
            work.applied = desk.applied
            _restore_history(work, desk, opener, from_others)
        lost = len(self._unopened)
        return f"{count(lost, 'table')} saved in this browser could not be opened." if lost else ""

    def _saved_step(self, step: Step) -> _SavedStep:
        keys = {i: self._keys.of(table) if table else None for i, table in step.tables.items()}
        return _SavedStep(step.in_use, keys, step.size)


def _latest(steps: Iterable[Step]) -> list[Step]:
    latest, size = list[Step](), 0
    for step in islice(reversed(list(steps)), SAVED_STEPS):
        if (size := size + step.size) > _MOST_STEP_BYTES:
            break
        latest.insert(0, step)
    return latest


def _restore_history(work: Work, desk: _Desk, opener: Opener, from_others: set[str]) -> None:
    """All of it or none. Undo must not take back what another tab has done since."""
    history = work.tables.history
    steps = desk.past + desk.future
    opened = {key: opener.table(key, i) for step in steps for i, key in step.tables.items() if key}
    changed = {table_id for step in steps for table_id in step.tables}
    if None in opened.values() or changed & from_others:
        return
    for saved, restored in (desk.past, history.past), (desk.future, history.future):
        for step in saved:
            tables = {i: opened[key] if key else None for i, key in step.tables.items()}
            restored.append(Step(step.in_use, tables, step.size))
