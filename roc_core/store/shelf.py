"""Records and their data, within the store's size cap.

NAME.json is the record and NAME.data its content. The record is written last and deleted first, so
nothing half-written is ever served.
"""

import json
import re
import secrets
import string
from collections.abc import Iterable, Iterator
from typing import Any

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.objects import FULL, Objects, objects_at

Record = dict[str, Any]

FORMAT = 1
KEY_LENGTH = 22  # Of 36 characters each: 113 bits.
FOLDERS = ("uploads", "links", "makers")


def new_key() -> str:
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(KEY_LENGTH))


def is_key(text: str) -> bool:
    """Only what passes this can become part of a path."""
    return re.fullmatch(f"[a-z0-9]{{{KEY_LENGTH}}}", text) is not None


class Shelf:
    def __init__(self, objects: Objects, most_bytes: int) -> None:
        self.objects, self._most_bytes = objects, most_bytes

    def room(self, needed: int = 0) -> int:
        """The bytes that are free. Refuses if they are fewer than `needed`."""
        free = self._most_bytes - sum(entry.size for folder in FOLDERS for entry in self.objects.entries(folder))
        if free < needed:
            raise Problem(FULL)
        return free

    def put(self, name: str, record: Record, content: Iterable[bytes]) -> None:
        try:
            self.objects.write(f"{name}.data", _within(self.room(), content))
            self.room()  # Others may have been writing meanwhile.
            self.write_record(name, record)
        except BaseException:
            self.delete(name)
            raise

    def write_record(self, name: str, record: Record) -> None:
        self.objects.write(f"{name}.json", [json.dumps(record | {"format": FORMAT}).encode()])

    def record(self, name: str) -> Record | None:
        if (content := self.objects.read(f"{name}.json")) is None:
            return None
        record: Record = json.loads(content)
        if record.pop("format") > FORMAT:
            raise Problem("This was stored by a newer version of ROC Explorer. The server needs an upgrade.")
        return record

    def names(self, folder: str) -> list[str]:
        """Newest first."""
        entries = sorted(self.objects.entries(folder), key=lambda entry: entry.age)
        return [entry.name.removesuffix(".json") for entry in entries if entry.name.endswith(".json")]

    def delete(self, name: str) -> None:
        self.objects.delete(f"{name}.json")
        self.objects.delete(f"{name}.data")


def _within(room: int, content: Iterable[bytes]) -> Iterator[bytes]:
    for block in content:
        if (room := room - len(block)) < 0:
            raise Problem(FULL)
        yield block


def configured_shelf() -> Shelf:
    return Shelf(objects_at(settings.store(), settings.s3_endpoint()), settings.most_store_bytes())
