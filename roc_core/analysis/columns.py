"""A table's columns, each read once and cached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import pyarrow as pa

from roc_core.common import cache
from roc_core.common.progress import in_steps
from roc_core.problem import Problem
from roc_core.tables.table import Cells, Table
from roc_core.tables.values.categories import categories_of
from roc_core.tables.values.columns import Categories, Identifiers, Numbers
from roc_core.tables.values.identifiers import identifiers_of
from roc_core.tables.values.numbers import numbers_of

HEAVY_AT_ONCE = 3
BYTES_AT_ONCE = 400 << 20


def read(
    table: Table, numbers: Sequence[str] = (), categories: Sequence[str] = (), identifiers: Sequence[str] = ()
) -> tuple[dict[str, Numbers], dict[str, Categories], dict[str, Identifiers]]:
    """Those not yet known are read together, since each pass over a text file costs as much."""
    roles = {"categories": categories, "numbers": numbers, "identifiers": identifiers}
    wanted = list(dict.fromkeys((name, role) for role, names in roles.items() for name in names))
    cells: dict[str, Cells] = {}
    found: dict[tuple[str, str], Any] = {}

    def parse(name: str, role: str) -> Numbers | Categories | Identifiers:
        if name not in cells:
            unknown = (n for n, r in wanted if (n, r) not in found and cache.get(_key(table, n, r)) is None)
            batch = list(dict.fromkeys([name, *unknown]))[: HEAVY_AT_ONCE if table.heavy else None]
            cells.update(zip(batch, table.read([table.positions[n] for n in batch]), strict=True))
        own = cells.pop(name)
        if role == "numbers":
            return _numbers_of(own, name, table)
        if role == "identifiers":
            return identifiers_of(own)
        column = categories_of(own, name)
        return replace(column, notes=(*own.notes, *column.notes))

    for name, role in in_steps("Reading columns", wanted):
        found[name, role] = cache.get_or_compute(_key(table, name, role), partial(parse, name, role), heavy=table.heavy)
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
    for batch in _batches(table, names):
        yield zip(batch, table.read([table.positions[name] for name in batch]), strict=True)


def all_as_numbers(table: Table, names: Sequence[str]) -> Iterator[tuple[str, Numbers | Problem]]:
    """Each column in turn, or why it cannot be read so. Those that are cached are not read again."""
    known = {name: own for name in names if (own := cache.get(_key(table, name, "numbers")))} if table.heavy else {}
    unknown = chain.from_iterable(in_batches(table, [name for name in names if name not in known]))
    for name in in_steps("Reading columns", names):
        if name in known:
            yield name, known.pop(name)
            continue
        _, cells = next(unknown)
        try:
            yield name, _numbers_of(cells, name, table)
        except Problem as problem:
            yield name, problem


def _key(table: Table, name: str, role: str) -> cache.Key:
    return table.cache_key, (read, name, role)


def _numbers_of(cells: Cells, name: str, table: Table) -> Numbers:
    column = numbers_of(cells, name, table)
    if cells.value_labels or cells.notes:
        return replace(column, has_value_labels=bool(cells.value_labels), notes=(*cells.notes, *column.notes))
    return column


def _batches(table: Table, names: Sequence[str]) -> Iterator[list[str]]:
    """A pass over a text file costs the same for one column as for many. The first rows show how wide each is."""
    widths = [sum(4 + len(str(cell)) for cell in column) for column in zip(*table.head[:10], strict=True)]
    most, used = BYTES_AT_ONCE * sum(widths) / max(table.size, 1), 0
    batch: list[str] = []
    for name in names:
        used += (width := widths[table.positions[name]])
        if batch and used > most:
            yield batch
            batch, used = [], width
        batch.append(name)
    if batch:
        yield batch
