import io
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from roc_core.tables.arrow_columns import as_text
from roc_core.tables.formats.frames import frame_of, read_frame
from roc_core.tables.reading import Reading
from roc_core.tables.two_files import with_validation_file
from roc_core.tables.values.identifiers import identifiers_of
from roc_core.tables.values.numbers import numbers_of
from tests.tables.delimited.test_reader import table_of


def frame(columns):
    return read_frame(frame_of(pa.table(columns)), Reading())


def parquet(columns):
    pq.write_table(pa.table(columns), content := io.BytesIO())
    return table_of(content.getvalue())


def json_table(columns):
    return table_of(json.dumps(columns))


def shown(table, rows):
    return [as_text(column).to_pylist() for column in table.take(range(len(table.names)), np.array(rows))]


def test_rows_of_two_files_come_in_the_order_asked_for_with_ids_in_full():
    first = frame({"id": [123456789012.0, 123456789013.0], "own": ["a", "b"]})
    both = with_validation_file(first, table_of("Cohort B\n\ny,id\n0,007\n\n1,008\n"))
    assert shown(both, [3, 0, 2]) == [
        ["008", "123456789012", "007"],
        [None, "a", None],
        ["validation", "training", "validation"],
    ]
    assert both.row_numbers(np.array([3, 0, 2])).tolist() == [6, 1, 4]


def test_a_long_id_among_words_is_shown_in_full():
    assert shown(json_table({"id": [123456789012, "x"], "y": [0, 1]}), [0, 1])[0] == ["123456789012", "x"]


def test_half_precision_can_be_shown():
    assert shown(parquet({"s": np.array([0.5, 1], np.float16)}), [1, 0]) == [["1", "0.5"]]


@pytest.mark.parametrize("read", [frame, parquet, json_table])
def test_ids_that_a_float_would_round_stay_apart(read):
    ids = [2**60, 2**60 + 1, 2**60]
    table = read({"id": ids, "y": [0, 1, 1]})
    (cells,) = table.read([0])
    assert identifiers_of(cells).codes.tolist() == [0, 1, 0]
    assert numbers_of(cells, "id", table).values.tolist() == [2.0**60] * 3
    assert shown(table, [0, 1, 2])[0] == list(map(str, ids))
