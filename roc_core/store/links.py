"""Shared views. Anyone who has a link's key can open it."""

import time
from dataclasses import asdict, dataclass

import pyarrow as pa

from roc_core.problem import Problem
from roc_core.store.shelf import Record, Shelf, is_key, new_key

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

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def add(self, maker: str, title: str, days: int | None, view: Record, content: bytes) -> Link:
        now = time.time()
        link = Link(new_key(), maker, title, now, None if days is None else now + days * 86_400, view)
        self._shelf.objects.write(f"makers/{maker}/{link.key}", [])
        self._shelf.put(f"links/{link.key}", asdict(link), [content])
        return link

    def find(self, key: str) -> Link | None:
        record = self._shelf.record(f"links/{key}") if is_key(key) else None
        return Link(**record) if record else None

    def get(self, key: str) -> Link:
        if (link := self.find(key)) is None or link.has_expired:
            raise Problem(GONE)
        return link

    def open(self, key: str) -> pa.NativeFile:
        try:
            return self._shelf.objects.open(f"links/{key}.data")
        except FileNotFoundError:
            raise Problem(GONE) from None

    def listed(self, maker: str | None = None) -> list[Link]:
        """Newest first, expired ones too: a maker's, or everybody's."""
        names = (
            [e.name for e in self._shelf.objects.entries(f"makers/{maker}")] if maker else self._shelf.names("links")
        )
        links = filter(None, (self.find(name.rpartition("/")[2]) for name in names))
        return sorted(links, key=lambda link: -link.created)

    def delete(self, link: Link) -> None:
        self._shelf.delete(f"links/{link.key}")
        self._shelf.objects.delete(f"makers/{link.maker}/{link.key}")
