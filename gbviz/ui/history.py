"""Undo and redo."""

from collections import deque
from typing import NamedTuple

from gbviz.data.workspace import Workspace
from gbviz.limits import MAX_UNDO_BYTES, MAX_UNDOS
from gbviz.ui.launch import opening_lesson


class State(NamedTuple):
    workspace: Workspace
    original: Workspace  # what Reset goes back to


class History:
    """States share the columns that did not change, so a step costs only those that did."""

    def __init__(self) -> None:
        self.past: deque[State] = deque()
        self.future: list[State] = []
        self._sizes: deque[int] = deque()  # beside `past`

    def record(self, state: State, following: Workspace) -> None:
        self.future.clear()
        self._push(state, following)
        while len(self.past) > MAX_UNDOS or (
            len(self.past) > 3 and sum(self._sizes) > MAX_UNDO_BYTES
        ):
            self.past.popleft()
            self._sizes.popleft()

    def undo(self, state: State) -> State:
        if not self.past:
            return state
        self.future.append(state)
        self._sizes.pop()
        _put_away(state.workspace, self.past[-1].workspace)
        return self.past.pop()

    def redo(self, state: State) -> State:
        if not self.future:
            return state
        self._push(state, self.future[-1].workspace)
        return self.future.pop()

    def _push(self, state: State, following: Workspace) -> None:
        self.past.append(state)
        self._sizes.append(_put_away(state.workspace, following))


def _put_away(old: Workspace, new: Workspace) -> int:
    """Shrink the columns that go out of use, and give the bytes that they still take."""
    in_use = {*new.sheet.columns, *opening_lesson().workspace.sheet.columns}  # that is everyone's
    successors, size = {column.name: column for column in new.sheet.columns}, 0
    for column in set(old.sheet.columns) - in_use:
        size += column.bytes_besides(successors.get(column.name))
        column.shrink()
    return size
