"""Results that can be worked out again, kept within one budget for the whole server."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

from gbviz.limits import MAX_CACHE_BYTES

T = TypeVar("T")

DECK = "deck"  # the kind of result that is made from the others


class _Entry(NamedTuple):
    key: Hashable
    value: Any
    size: int


class Cache:
    """One visitor's latest result of each kind."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self.size, self.last_used = 0, time.monotonic()
        self._makes_under_way = 0
        with _lock:
            _caches.add(self)

    def keep(
        self,
        kind: str,
        key: Hashable,
        make: Callable[[], T],
        weigh: Callable[[T], int] | None = None,
    ) -> T:
        """Without `weigh`, the result is small."""
        self.touch()
        entry = self._entries.get(kind)
        if entry is None or entry.key != key:
            self._makes_under_way += 1
            try:
                made = make()
            finally:
                self._makes_under_way -= 1
            entry = _Entry(key, made, weigh(made) if weigh else 0)
            self._store(kind, entry)
        value: T = entry.value
        return value

    def touch(self) -> None:
        self.last_used = time.monotonic()

    def _store(self, kind: str, entry: _Entry) -> None:
        with _lock:
            if entry.size:  # the last deck may hold the fit that this replaces
                self._entries.pop(DECK, None)
            self._entries[kind] = entry
            self.size = sum(each.size for each in self._entries.values())
            self._make_room()

    def _make_room(self) -> None:
        """Those who have been idle longest give way. Their next step costs them a new fit."""
        for other in sorted(_caches, key=lambda cache: cache.last_used):
            sizes = [cache.size for cache in _caches]
            # The largest is let off, or one great table and all the rest would oust each other.
            if sum(sizes) - max(sizes) <= MAX_CACHE_BYTES:
                return
            if other is not self and not other._makes_under_way:
                other._entries, other.size = {}, 0


_caches: WeakSet[Cache] = WeakSet()
_lock = threading.Lock()
