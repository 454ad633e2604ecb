"""Uploaded files, kept as they came, each in its owner's folder."""

from collections.abc import Iterable

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.store.shelf import Shelf, is_key, new_key

KEPT_DAYS = 7
KEPT_SECONDS = KEPT_DAYS * 86_400
RENEWED_AFTER_SECONDS = 600
GONE = (
    f"That upload is not here. An upload opens only in the browser that made it, and is removed after {KEPT_DAYS} "
    "days without use. To show it to someone else, its owner can use Share."
)


class Uploads:
    """Those of one owner. A record's time of writing is the time of the last use."""

    def __init__(self, shelf: Shelf, owner: str) -> None:
        self._shelf, self._folder = shelf, f"uploads/{owner}"

    def add(self, name: str, content: Iterable[bytes]) -> str:
        key = new_key()
        self._shelf.put(self._place(key), {"name": name}, content)
        return key

    def use(self, key: str) -> str:
        """The file's name. It is then kept for the full time again."""
        place = self._place(key)
        entry, record = self._shelf.objects.entry(f"{place}.json"), self._shelf.record(place)
        if not entry or not record or entry.age > KEPT_SECONDS:
            raise Problem(GONE)
        if entry.age > RENEWED_AFTER_SECONDS:
            self._shelf.write_record(place, record)
        return str(record["name"])

    def open(self, key: str) -> pa.NativeFile:
        try:
            return self._shelf.objects.open(f"{self._place(key)}.data")
        except FileNotFoundError:
            raise Problem(GONE) from None

    def newest(self, most: int) -> dict[str, str]:
        """Names by key."""
        records = {place: self._shelf.record(place) for place in self._shelf.names(self._folder)[:most]}
        return {place.rpartition("/")[2]: record["name"] for place, record in records.items() if record}

    def delete(self, key: str) -> None:
        self._shelf.delete(self._place(key))

    def _place(self, key: str) -> str:
        if not is_key(key):
            raise Problem(GONE)
        return f"{self._folder}/{key}"
