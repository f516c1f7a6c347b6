"""Results that can be worked out again, kept within one budget for the whole server."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

from gbviz.engine.run import Run
from gbviz.lesson.explore.study import Study
from gbviz.lesson.explore.terrain import grid_bytes
from gbviz.limits import MAX_CACHE_BYTES

T = TypeVar("T")

_LEAF_BYTES = 700  # with the split above it, and its share of the tree


class _Entry(NamedTuple):
    key: Hashable
    value: Any
    size: int


class Cache:
    """One visitor's latest result of each kind."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self.size, self.last_used = 0, time.monotonic()
        with _lock:
            _caches.add(self)

    def keep(
        self,
        kind: str,
        key: Hashable,
        make: Callable[[], T],
        weigh: Callable[[T], int] | None = None,
    ) -> T:
        """Without `weigh`, the result is small, or is counted with the run that it is made from."""
        self.last_used = time.monotonic()
        entry = self._entries.get(kind)
        if entry is None or entry.key != key:
            made = make()
            entry = _Entry(key, made, weigh(made) if weigh else 0)
            with _lock:
                self._entries[kind] = entry
                self.size = sum(each.size for each in self._entries.values())
                self._make_room()
        value: T = entry.value
        return value

    def _make_room(self) -> None:
        """Those who have been idle longest give way. Their next step costs them a new fit."""
        excess = sum(cache.size for cache in _caches) - MAX_CACHE_BYTES
        for other in sorted(_caches, key=lambda cache: cache.last_used) if excess > 0 else ():
            if other is not self and excess > 0:
                excess -= other.size
                other._entries, other.size = {}, 0


_caches: WeakSet[Cache] = WeakSet()
_lock = threading.Lock()


def run_bytes(run: Run) -> int:
    """At least what a run holds, with the split search and the short runs of the Why page."""
    why = 9 * run.data.x.nbytes + _rounds_bytes(run, 64, min(run.data.n_rows, 500)) + 100_000
    return _fit_bytes(run) + why


def study_bytes(study: Study) -> int:
    """The same for Explore, which adds the rows held out and a map."""
    held_out: int = int(study.is_held_out.sum()) * study.data.y.shape[1] * len(study.run.rounds) * 8
    return _fit_bytes(study.run) + study.data.x.nbytes + held_out + grid_bytes(study.run)


def _fit_bytes(run: Run) -> int:
    working: int = 20 * run.data.y.nbytes  # the predictions and residuals of the tree on show
    return run.data.x.nbytes + working + _rounds_bytes(run, len(run.rounds), run.data.n_rows)


def _rounds_bytes(run: Run, rounds: int, rows: int) -> int:
    """Each row has a score, a leaf, and a mark if it was drawn."""
    return rounds * len(run.start) * (10 * rows + _LEAF_BYTES * min(run.settings.leaf_limit, rows))
