"""A table's columns, each read once and cached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from roc_core.common import cache
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.categories import categories_of
from roc_core.tables.values.columns import Categories, Identifiers, Numbers
from roc_core.tables.values.identifiers import identifiers_of
from roc_core.tables.values.numbers import numbers_of

HEAVY_AT_ONCE = 3
BYTES_AT_ONCE = 200 << 20


def read(
    table: Table, numbers: Sequence[str] = (), categories: Sequence[str] = (), identifiers: Sequence[str] = ()
) -> tuple[dict[str, Numbers], dict[str, Categories], dict[str, Identifiers]]:
    """Those not yet known are read together, since each pass over a text file costs as much."""
    roles = {"categories": categories, "numbers": numbers, "identifiers": identifiers}
    wanted = list(dict.fromkeys((name, role) for role, names in roles.items() for name in names))
    cells: dict[str, Cells] = {}
    found: dict[tuple[str, str], Any] = {}

    def key(name: str, role: str) -> cache.Key:
        return table.cache_key, (read, name, role)

    def parse(name: str, role: str) -> Numbers | Categories | Identifiers:
        if name not in cells:
            unknown = (n for n, r in wanted if (n, r) not in found and cache.get(key(n, r)) is None)
            batch = list(dict.fromkeys([name, *unknown]))[: HEAVY_AT_ONCE if table.heavy else None]
            cells.update(zip(batch, table.read([table.positions[n] for n in batch]), strict=True))
        own = cells.pop(name)
        if role == "identifiers":
            return identifiers_of(own)
        column = numbers_of(own, name, table) if role == "numbers" else categories_of(own, name)
        if isinstance(column, Numbers) and own.value_labels:
            column = replace(column, has_value_labels=True)
        return replace(column, notes=(*own.notes, *column.notes))

    for name, role in wanted:
        found[name, role] = cache.get_or_compute(key(name, role), partial(parse, name, role), heavy=table.heavy)
    if table.heavy:
        pa.default_memory_pool().release_unused()
    by_role = {role: {name: found[name, role] for name in names} for role, names in roles.items()}
    return by_role["numbers"], by_role["categories"], by_role["identifiers"]


def categories(table: Table, name: str) -> Categories:
    return read(table, categories=[name])[1][name]


def numbers(table: Table, name: str) -> Numbers:
    return read(table, numbers=[name])[0][name]


def in_batches(table: Table, names: Sequence[str]) -> Iterator[Iterator[tuple[str, Cells]]]:
    """Any number of columns, as many at a time as fit in little memory. They are not cached."""
    step = max(1, BYTES_AT_ONCE * len(table.names) // max(table.size, 1))
    for first in range(0, len(names), step):
        batch = names[first : first + step]
        yield zip(batch, table.read([table.positions[name] for name in batch]), strict=True)
