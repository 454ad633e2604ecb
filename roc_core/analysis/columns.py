"""A table's columns, each read once and remembered."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from roc_core.common import cache
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.categories import Categories, categories_of
from roc_core.tables.values.numbers import Numbers, numbers_of

HEAVY_AT_ONCE = 3
BYTES_AT_ONCE = 200 << 20


def read(
    table: Table, numbers: Sequence[str] = (), categories: Sequence[str] = ()
) -> tuple[dict[str, Numbers], dict[str, Categories]]:
    """Those not yet known are read together, since each pass over a text file costs as much."""
    wanted = list(dict.fromkeys([*((n, "categories") for n in categories), *((n, "numbers") for n in numbers)]))
    cells: dict[str, Cells] = {}
    found: dict[tuple[str, str], Any] = {}

    def build(name: str, role: str) -> Numbers | Categories:
        if name not in cells:
            unknown = (n for n, r in wanted if (n, r) not in found and cache.get((table.identity, n, r)) is None)
            batch = list(dict.fromkeys([name, *unknown]))[: HEAVY_AT_ONCE if table.heavy else None]
            cells.update(zip(batch, table.read([table.positions[n] for n in batch]), strict=True))
        if role == "numbers":
            return numbers_of(cells.pop(name), name, table)
        return categories_of(cells.pop(name), name)

    for name, role in wanted:
        key = table.identity, name, role
        found[name, role] = cache.get_or_compute(key, lambda: build(name, role), heavy=table.heavy)  # noqa: B023
    if table.heavy:
        pa.default_memory_pool().release_unused()
    return {name: found[name, "numbers"] for name in numbers}, {n: found[n, "categories"] for n in categories}


def categories(table: Table, name: str) -> Categories:
    return read(table, categories=[name])[1][name]


def numbers(table: Table, name: str) -> Numbers:
    return read(table, numbers=[name])[0][name]


def in_batches(table: Table, names: Sequence[str]) -> Iterator[Iterator[tuple[str, Cells]]]:
    """Any number of columns, as many at a time as fit in little memory. They are not remembered."""
    step = max(1, BYTES_AT_ONCE * len(table.names) // max(table.size, 1))
    for first in range(0, len(names), step):
        batch = names[first : first + step]
        yield zip(batch, table.read([table.positions[name] for name in batch]), strict=True)
