"""JSON: a list of records, one record a line, a list of rows, or columns by name."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from roc_core.problem import Problem
from roc_core.tables.encoding import undecodable
from roc_core.tables.formats.grid import from_grid
from roc_core.tables.formats.in_memory import InMemoryTable, check_shape, from_columns
from roc_core.tables.reading import Reading

NO_TABLE = 'This JSON holds no table. It should be a list of records, such as [{"outcome": 1, "score": 0.8}].'
_SPACE = re.compile(r"\s*")


def read_json(content: bytes, reading: Reading) -> InMemoryTable:
    try:
        values = _values(content.decode("utf-8-sig"))
    except UnicodeError:
        raise undecodable("utf-8") from None
    first = list(islice(values, 2))
    if len(first) > 1:
        return _from_records(chain(first, values), reading)
    document = first[0]
    if isinstance(document, dict):
        lists = [value for value in document.values() if value and isinstance(value, list)]
        if {"columns", "data"} <= document.keys() and all(isinstance(row, list) for row in document["data"]):
            document = [dict(zip(map(str, document["columns"]), row, strict=True)) for row in document["data"]]
        elif len(lists) == 1 and isinstance(lists[0][0], dict):
            document = lists[0]
        elif len(lists) > 1 and len(set(map(len, lists))) == 1:
            names = [name for name, value in document.items() if value and isinstance(value, list)]
            return from_columns("JSON", names, lists, reading, [])
        elif all(isinstance(value, dict) for value in document.values()):
            document = _keyed(document)
        else:
            document = [document]
    if document and all(isinstance(row, list) for row in document):
        width = max(map(len, document))
        check_shape(len(document), width)
        grid = [["" if cell is None else cell for cell in row] + [""] * (width - len(row)) for row in document]
        return from_grid("JSON", dict(enumerate(grid)), reading)
    return _from_records(document, reading)


def _values(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Problem(f"The JSON is broken on line {error.lineno:,}: {error.msg.lower()}.") from None
        yield value


def _keyed(document: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    """pandas writes columns of values by row number; others write records by identifier."""
    rows = dict.fromkeys(chain.from_iterable(document.values()))
    if len(rows) < len(document) and not all(map(str.isdecimal, rows)):
        return list(document.values())
    check_shape(len(rows), len(document))
    return [{name: column.get(row) for name, column in document.items()} for row in rows]


def _from_records(records: Iterable[Any], reading: Reading) -> InMemoryTable:
    columns: dict[str, list[Any]] = {}
    count = 0
    for count, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise Problem(NO_TABLE)
        for name, value in dict(_flat(record)).items():
            if name not in columns:
                check_shape(count, len(columns) + 1)
            column = columns.setdefault(name, [])
            column += [None] * (count - 1 - len(column))
            column.append(value)
    check_shape(count, len(columns))
    return from_columns("JSON", list(columns), [c + [None] * (count - len(c)) for c in columns.values()], reading, [])


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
