"""Where a cached table was read from, and freeing it once that has changed or gone.

A cached table holds its file open, and a deleted file frees no disk space until it is closed.
"""

import gc
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from roc_core.analysis.derived import PreparedKey
from roc_core.common import cache
from roc_core.common.streams import blocks, capped, spooled
from roc_core.problem import Problem
from roc_core.store.records import RecordStore
from roc_core.tables.reading import Reading


@dataclass(frozen=True)
class Stored:
    """An upload's or a link's content. It changes only by damage, which `size` shows: None if it cannot be served."""

    store: RecordStore
    name: str
    size: int | None

    @classmethod
    def now(cls, store: RecordStore, name: str) -> "Stored":
        return cls(store, name, store.size(name))

    def is_current(self) -> bool:
        return self == Stored.now(self.store, self.name)


@dataclass(frozen=True)
class LocalFile:
    """One version of a file that its user can save again at any time."""

    path: Path
    version: tuple[int, ...] | None

    @classmethod
    def now(cls, path: Path) -> "LocalFile":
        try:
            status = path.stat()
        except OSError:
            return cls(path, None)
        if not path.is_file():  # A pipe can be read only once.
            return cls(path, ())
        return cls(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))

    def is_current(self) -> bool:
        return self == LocalFile.now(self.path)

    def open(self) -> pa.NativeFile:
        """A private copy: columns are read at different times, and must all come from one version."""
        try:
            with self.path.open("rb") as file:
                copy = spooled(capped(blocks(file.read)))
        except OSError as error:
            raise Problem(f"{self.path.name} cannot be read: {error.strerror}.") from None
        if not self.is_current():
            raise Problem(f"{self.path.name} changed while it was being read. Try again.")
        return copy


@dataclass(eq=False)
class Given:
    """Data handed over in Python. It never changes, and is wanted until its server closes."""

    is_open: bool = True

    def is_current(self) -> bool:
        return self.is_open


Origin = Stored | LocalFile | Given


@dataclass(frozen=True)
class TableKey:
    origin: Origin
    reading: Reading


def release_deleted(name: str) -> None:
    """Free at once what this worker has deleted from the store."""
    _release(lambda origin: isinstance(origin, Stored) and origin.name == name)


def release_outdated() -> None:
    """Free what another worker has deleted, and earlier versions of a file."""
    cache.drop_expired()
    _release(lambda origin: not origin.is_current())


def _release(is_unwanted: Callable[[Origin], bool]) -> None:
    keys = [key for key in cache.source_keys() if any(map(is_unwanted, _origins(key)))]
    for key in keys:
        cache.forget(key)
    if keys:
        gc.collect()  # A Problem's traceback can hold a table in a cycle.


def _origins(key: Hashable) -> list[Origin]:
    """Where the table with this cache key was read from."""
    if isinstance(key, PreparedKey):
        return _origins(key.source)
    if isinstance(key, tuple):  # A table joined with its validation file.
        return [origin for part in key for origin in _origins(part)]
    return [key.origin] if isinstance(key, TableKey) else []
