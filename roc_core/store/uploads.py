"""Uploaded files, kept as they came."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.store.objects import Objects


@dataclass(frozen=True)
class Upload:
    name: str


class Uploads:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects

    def add(self, name: str, blocks: Iterable[bytes]) -> str:
        key = secrets.token_urlsafe(16)
        self._objects.write(f"{_place(key)}.data", blocks)
        self._objects.write(f"{_place(key)}.json", [json.dumps(asdict(Upload(name))).encode()])
        return key

    def get(self, key: str) -> Upload:
        if (record := self._objects.read(f"{_place(key)}.json")) is None:
            raise Problem("This upload is no longer here.")
        return Upload(**json.loads(record))

    def open(self, key: str) -> pa.NativeFile:
        return self._objects.open(f"{_place(key)}.data")

    def delete(self, key: str) -> None:
        for ending in ("json", "data"):
            self._objects.delete(f"{_place(key)}.{ending}")


def _place(key: str) -> str:
    return f"uploads/{hashlib.sha256(key.encode()).hexdigest()}"
