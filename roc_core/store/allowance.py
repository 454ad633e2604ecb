"""How much of the store one browser may take."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from roc_core.problem import Problem
from roc_core.settings import MB
from roc_core.store.names import is_partial, key_of
from roc_core.store.objects import READERS, Entry, Objects

RECOUNT_AFTER_SHARE = 0.05  # Of the limit. A file that is coming in looks this often for others beside it.
STALLED_AFTER_SECONDS = 60  # A half-written file this old was left by a killed process. Its owner cannot delete it.


class Allowance:
    """The limit on one owner's uploads and links together. It is counted in the store, so all workers agree."""

    def __init__(self, objects: Objects, owner: str, most_bytes: int | None) -> None:
        self._objects, self._owner, self._most_bytes = objects, owner, most_bytes

    def check(self, needed: int = 0) -> None:
        if self._most_bytes is not None and self._used() + needed > self._most_bytes:
            raise _refusal(self._most_bytes)

    def within(self, content: Iterable[bytes]) -> Iterator[bytes]:
        """The content, for as long as it fits."""
        if self._most_bytes is None:
            yield from content
            return
        room, size, counted_at = self._most_bytes - self._used(), 0, 0
        for block in content:
            if size - counted_at > RECOUNT_AFTER_SHARE * self._most_bytes:
                self.check()
                counted_at = size
            size += len(block)
            if size > room:
                raise _refusal(self._most_bytes)
            yield block

    def _used(self) -> int:
        entries = [*self._objects.entries(f"uploads/{self._owner}"), *self._link_entries()]
        return sum(entry.size for entry in entries if not _is_stalled(entry))

    def _link_entries(self) -> list[Entry]:
        keys = {key_of(entry.name) for entry in self._objects.entries(f"makers/{self._owner}")}
        names = [f"links/{key}.{ending}" for key in keys for ending in ("data", "json")]
        with ThreadPoolExecutor(READERS) as pool:
            return [entry for entry in pool.map(self._objects.entry, names) if entry]


def _is_stalled(entry: Entry) -> bool:
    return is_partial(entry.name) and entry.age > STALLED_AFTER_SECONDS


def _refusal(most_bytes: int) -> Problem:
    return Problem(
        f"This does not fit in the {most_bytes / MB:,.6g} MB that one browser may keep on this server "
        "(ROC_MAX_BROWSER_MB). If that is full, make room: open one of your uploads and press Delete now, "
        "or delete a link under Share."
    )
