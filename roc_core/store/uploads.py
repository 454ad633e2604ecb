"""Uploaded files, kept as they came, each in its owner's folder."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.store.names import is_key, key_of, new_key
from roc_core.store.objects import READERS
from roc_core.store.records import Fields, Record, RecordStore

KEPT_DAYS = 7
KEPT_SECONDS = KEPT_DAYS * 86_400
RENEWED_AFTER_SECONDS = 600
FIELDS: Fields = {"name": str, "suffix": str | None}
GONE = (
    f"That upload is not here. An upload opens only in the browser that made it, and is removed after {KEPT_DAYS} "
    "days without use. To show it to someone else, its owner can use Share."
)


@dataclass(frozen=True)
class Upload:
    """`name` is the file's own. `suffix`, such as " (2)", tells it from earlier uploads and never changes."""

    key: str
    name: str
    suffix: str = ""
    is_readable: bool = True

    @property
    def title(self) -> str:
        return self.name + self.suffix


class Uploads:
    """Those of one owner. A record's time is the time of the last use."""

    def __init__(self, store: RecordStore, owner: str) -> None:
        self._store, self._owner, self._folder = store, owner, f"uploads/{owner}"

    def add(self, name: str, content: Iterable[bytes]) -> str:
        key = new_key()
        self._store.put(self.place(key), self._owner, content, lambda: self._new_record(name))
        return key

    def get(self, key: str) -> Upload:
        """It is then kept for the full time again."""
        place = self.place(key)
        entry, upload = self._store.objects.entry(f"{place}.json"), self._find(key)
        if not entry or not upload or entry.age > KEPT_SECONDS:
            raise Problem(GONE)
        if entry.age > RENEWED_AFTER_SECONDS:
            self._store.renew(place)
        return upload

    def open(self, key: str) -> pa.NativeFile:
        try:
            return self._store.open(self.place(key))
        except FileNotFoundError:
            raise Problem(GONE) from None

    def listed(self) -> list[Upload]:
        """The last used first."""
        entries = sorted(self._store.objects.entries(self._folder), key=lambda entry: -entry.modified)
        keys = [key_of(entry.name) for entry in entries if entry.name.endswith(".json") and entry.age <= KEPT_SECONDS]
        with ThreadPoolExecutor(READERS) as pool:
            return [upload for upload in pool.map(self._find, keys) if upload]

    def delete(self, key: str) -> None:
        self._store.delete(self.place(key))

    def place(self, key: str) -> str:
        """Its name on the store."""
        if not is_key(key):
            raise Problem(GONE)
        return f"{self._folder}/{key}"

    def _find(self, key: str) -> Upload | None:
        """One whose record cannot be read is still found, so that its owner can delete it. `open` says why."""
        place = self.place(key)
        try:
            record = self._store.record(place, FIELDS)
        except Problem:
            return Upload(key, "Unreadable upload", is_readable=False)
        return Upload(key, record["name"], record["suffix"] or "") if record else None

    def _new_record(self, name: str) -> Record:
        taken = {upload.title for upload in self.listed()}
        suffix, number = "", 1
        while name + suffix in taken:
            number += 1
            suffix = f" ({number})"
        return {"name": name, "suffix": suffix}
