"""Records and their data, within the store's size cap and each owner's.

NAME.json is the record and NAME.data its content. The record is written last and holds the content's size, so
nothing half-written or cut short is ever served.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from types import UnionType
from typing import Any

import pyarrow as pa

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.allowance import Allowance
from roc_core.store.bucket import existing_bucket
from roc_core.store.folder import Folder
from roc_core.store.objects import Damaged, Objects
from roc_core.store.quota import Quota

Record = dict[str, Any]
Fields = Mapping[str, type | UnionType]

FORMAT = 2  # Format 1 has no size.


class RecordStore:
    """`on_delete` is told the name of whatever this process deletes."""

    def __init__(self, objects: Objects, most_bytes: int, most_owner_bytes: int | None = None) -> None:
        self.objects, self.quota = objects, Quota(objects, most_bytes)
        self._most_owner_bytes = most_owner_bytes
        self.on_delete: Callable[[str], None] = lambda name: None

    def room(self, needed: int = 0) -> int:
        """The bytes that are free. Refuses if they are fewer than `needed`."""
        return self.quota.room(needed)

    def allowance(self, owner: str) -> Allowance:
        return Allowance(self.objects, owner, self._most_owner_bytes)

    def put(self, name: str, owner: str, content: Iterable[bytes], describe: Callable[[], Record]) -> None:
        """`describe` gives the record, once the content is in."""
        allowance = self.allowance(owner)
        try:
            size = self.objects.write(f"{name}.data", allowance.within(self._within_room(content)))
            self.quota.add(size)
            self.room()  # Others may have been writing meanwhile.
            record = json.dumps(describe() | {"size": size, "format": FORMAT}).encode()
            allowance.check(len(record))
            self.quota.add(self.objects.write(f"{name}.json", [record]))
        except BaseException:
            self.delete(name)
            raise

    def record(self, name: str, fields: Fields) -> Record | None:
        """These fields of it. Raises Damaged unless each has its type."""
        if (content := self.objects.read(f"{name}.json")) is None:
            return None
        try:
            record = json.loads(content)
        except ValueError:
            raise Damaged from None
        if not isinstance(record, dict) or not isinstance(record.get("format"), int):
            raise Damaged
        if record["format"] > FORMAT:
            raise Problem("This was stored by a newer version of ROC Explorer. The server needs an upgrade.")
        if not all(isinstance(record.get(field), kind) for field, kind in fields.items()):
            raise Damaged
        return {field: record.get(field) for field in fields}

    def size(self, name: str) -> int | None:
        """Of the content as it is now. None if it is gone."""
        entry = self.objects.entry(f"{name}.data")
        return entry.size if entry else None

    def open(self, name: str) -> pa.NativeFile:
        """The content. Raises FileNotFoundError if it is gone, and Damaged if it is not whole."""
        if (record := self.record(name, {"size": int | None})) is None:
            raise FileNotFoundError(name)
        file = self.objects.open(f"{name}.data")
        if record["size"] not in (None, file.size()):
            file.close()
            raise Damaged
        return file

    def renew(self, name: str) -> None:
        """Set the record's time to now. A store that takes no writes must still be readable, so this may fail."""
        with suppress(Problem, OSError):
            self.objects.touch(f"{name}.json")
        # A bucket writes the record again, which would undo a deletion made meanwhile.
        if self.size(name) is None:
            self.delete(name)

    def delete(self, name: str) -> None:
        """The content goes first, so that `renew` can tell by its absence that the record must go too."""
        self.objects.delete(f"{name}.data")
        self.objects.delete(f"{name}.json")
        self.on_delete(name)

    def _within_room(self, content: Iterable[bytes]) -> Iterator[bytes]:
        size, room = 0, self.room()
        for block in content:
            size += len(block)
            if size > room:
                room = self.room(size)
            yield block


def configured_store(most_owner_bytes: int | None = None) -> RecordStore:
    """Raises a Problem if the store cannot be used."""
    objects = _objects_at(settings.store(), settings.s3_endpoint())
    return RecordStore(objects, settings.most_store_bytes(), most_owner_bytes)


def _objects_at(address: str, endpoint: str | None) -> Objects:
    if address.startswith("s3://"):
        return existing_bucket(address, endpoint)
    if "://" in address:
        raise Problem("ROC_STORE must be a folder or an s3:// address.")
    try:
        return Folder(address)
    except OSError as error:
        raise Problem(f"Cannot use {address} as the store: {error.strerror}. Set ROC_STORE to a folder.") from None
