"""The store's size cap, kept without listing a large store for each write."""

import threading
from dataclasses import dataclass

from roc_core.problem import Problem
from roc_core.store.names import FOLDERS, is_partial
from roc_core.store.objects import FULL, Entry, Objects

FEW_OBJECTS = 200  # So few are listed afresh each time.
MOST_UNCOUNTED_SHARE = 0.01  # Of the cap. Workers do not see each other's writes, so each may overrun it by this.


@dataclass(frozen=True)
class _Count:
    """`written` is what this process had written when the listing began."""

    objects: int = 0
    size: int = 0
    written: int = 0


class Quota:
    """The last listing, and what this process has written since."""

    def __init__(self, objects: Objects, most_bytes: int) -> None:
        self._objects, self._most_bytes = objects, most_bytes
        self._last, self._written, self._lock = _Count(), 0, threading.Lock()

    def room(self, needed: int) -> int:
        """A refusal always rests on a new listing, since anyone may have deleted something."""
        last = self._last
        is_stale = self._written - last.written > MOST_UNCOUNTED_SHARE * self._most_bytes
        if last.objects <= FEW_OBJECTS or is_stale or self._free() < needed:
            self.recount()
        if (free := self._free()) < needed:
            raise Problem(FULL)
        return free

    def add(self, size: int) -> None:
        with self._lock:
            self._written += size

    def recount(self) -> list[Entry]:
        """Lists the whole store. A file that is still being written counts once it is whole."""
        written = self._written
        entries = [entry for folder in FOLDERS for entry in self._objects.entries(folder)]
        size = sum(entry.size for entry in entries if not is_partial(entry.name))
        self._last = _Count(len(entries), size, written)
        return entries

    def _free(self) -> int:
        last = self._last
        return self._most_bytes - last.size - (self._written - last.written)
