"""Shared views. Anyone who has a link's key can open it."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.store.names import is_key, key_of, new_key
from roc_core.store.records import Fields, Record, RecordStore

FIELDS: Fields = {"maker": str, "title": str, "created": int | float, "expires": int | float | None, "view": dict}
GONE = "This link does not lead anywhere. Its maker deleted it, it has expired, or it was not copied whole."


@dataclass(frozen=True)
class Link:
    """`view` is what the analysis needs besides the data. Times are seconds since 1970."""

    key: str
    maker: str
    title: str
    created: float
    expires: float | None
    view: Record

    @property
    def has_expired(self) -> bool:
        return self.expires is not None and self.expires <= time.time()


class Links:
    """An empty object at makers/MAKER/KEY lets a maker's links be listed without reading everybody's."""

    def __init__(self, store: RecordStore) -> None:
        self._store = store

    def add(self, maker: str, title: str, days: int | None, view: Record, content: bytes) -> Link:
        now = time.time()
        link = Link(new_key(), maker, title, now, None if days is None else now + days * 86_400, view)
        self._store.objects.write(f"makers/{maker}/{link.key}", [])
        try:
            self._store.put(self.place(link.key), maker, [content], lambda: asdict(link))
        except Problem:
            self.delete(link)
            raise
        return link

    def find(self, key: str) -> Link | None:
        """Raises a Problem if its record cannot be read."""
        record = self._store.record(self.place(key), FIELDS) if is_key(key) else None
        return Link(key, **record) if record else None

    def get(self, key: str) -> Link:
        if (link := self.find(key)) is None or link.has_expired:
            raise Problem(GONE)
        return link

    def open(self, key: str) -> pa.NativeFile:
        try:
            return self._store.open(self.place(key))
        except FileNotFoundError:
            raise Problem(GONE) from None

    def exists(self, key: str) -> bool:
        """Whether or not its record can be read."""
        return is_key(key) and self._store.objects.entry(f"{self.place(key)}.json") is not None

    def stored_keys(self, maker: str | None = None) -> list[str]:
        """A maker's, or everybody's."""
        if maker:
            return sorted({key_of(entry.name) for entry in self._store.objects.entries(f"makers/{maker}")})
        return [key_of(entry.name) for entry in self._store.objects.entries("links") if entry.name.endswith(".json")]

    def listed(self, maker: str | None = None) -> list[Link]:
        """Newest first, expired ones too, but not those whose record cannot be read."""
        links = []
        for key in self.stored_keys(maker):
            with suppress(Problem):
                links.append(self.find(key))
        return sorted(filter(None, links), key=lambda link: -link.created)

    def delete(self, link: Link) -> None:
        self._store.delete(self.place(link.key))
        self._store.objects.delete(f"makers/{link.maker}/{link.key}")

    def delete_key(self, key: str) -> None:
        """Even if its record cannot be read. The sweep then removes the maker's empty object."""
        link = None
        with suppress(Problem):
            link = self.find(key)
        if link:
            self.delete(link)
        else:
            self._store.delete(self.place(key))

    def place(self, key: str) -> str:
        """Its name on the store."""
        if not is_key(key):
            raise Problem(GONE)
        return f"links/{key}"
