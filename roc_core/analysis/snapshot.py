"""What a shared link stores: the analysis's own columns and rows, as they were read, and nothing else.

Values are stored parsed, so no later change in how files are read can alter a link's numbers.
"""

import io
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from roc_core.analysis import columns
from roc_core.analysis.analysis import Analysis
from roc_core.tables.formats.held import cell_of
from roc_core.tables.reading import Reading
from roc_core.tables.table import Cells, Row, Table, head_length

About = dict[str, Any]


def snapshot(analysis: Analysis) -> tuple[About, bytes]:
    """What goes with the data, and the data as Parquet."""
    spec, table, scores = analysis.spec, analysis.table, analysis.rows.scores
    rows = analysis.used_rows
    graded = [name for name, score in scores.items() if score.levels]
    arrays: dict[str, pa.Array] = {}
    described: list[About] = []
    for position, name in enumerate(spec.columns):
        about: About = {"name": name, "value_labels": {}, "stand_ins": None}
        # A grade that is not in the order counts as missing, and may be anybody's remark.
        only_graded = name in graded and name not in spec.label_columns
        if name in (*spec.label_columns, *graded):
            column = columns.categories(table, name)
            codes = (
                np.where(analysis.rows.usable[name][rows], column.codes[rows], -1)
                if only_graded
                else column.codes[rows]
            )
            spellings = pa.array([label.code or label.name for label in column.labels], pa.string())
            arrays[f"text {position}"] = spellings.take(pa.array(codes, mask=codes < 0))
            present = (column.labels[code] for code in np.unique(codes) if code >= 0)
            about["value_labels"] = {label.code: label.name for label in present if label.code}
        if name == spec.count or (name in scores and name not in graded):
            numbers = columns.numbers(table, name)
            arrays[f"numbers {position}"] = pa.array(numbers.values[rows], from_pandas=True)
            about["stand_ins"] = [[repr(value), text] for value, text in numbers.names.items()]
        described.append(about)
    content = io.BytesIO()
    pq.write_table(pa.table(arrays), content, compression="zstd")
    levels = tuple((name, level) for name in graded for level in scores[name].levels)
    exact = replace(
        spec, positive=analysis.rows.positive, negative=analysis.rows.negative, levels=levels, reading=Reading()
    )
    return {"spec": asdict(exact), "columns": described, "withheld": _withheld(analysis, len(rows))}, content.getvalue()


def _withheld(analysis: Analysis, stored: int) -> list[tuple[str, int]]:
    """Why the other rows are absent, with no example of them."""
    single = len(analysis.spec.score) == 1
    reasons = [(left.reason, left.count) for left in analysis.rows.left_out if single or left.score is None]
    unscored = analysis.n_total - stored - sum(count for _, count in reasons)
    return [*reasons, ("no score has a value", unscored)] if unscored else reasons


def restored(about: About, file: pa.NativeFile) -> Table:
    stored = pq.ParquetFile(file).read()

    def cells(position: int) -> Cells:
        own = about["columns"][position]
        text, numbers = (
            stored[n] if n in stored.column_names else None for n in (f"text {position}", f"numbers {position}")
        )
        stand_ins = None if own["stand_ins"] is None else {float(value): name for value, name in own["stand_ins"]}
        return Cells(text, numbers, own["value_labels"], stand_ins)

    def read(positions: Sequence[int]) -> list[Cells]:
        return list(map(cells, positions))

    names = [column["name"] for column in about["columns"]]
    tops = [
        [(c.stand_ins or {}).get(value, cell_of(value)) for value in _first(c, head_length(len(names)))]
        for c in read(range(len(names)))
    ]
    head: list[Row] = list(zip(*tops, strict=True))
    withheld = [(reason, count) for reason, count in about["withheld"]]
    return Table("Shared view", names, head, read, stored.nbytes, held_bytes=stored.nbytes, withheld=withheld)


def _first(cells: Cells, rows: int) -> list[Any]:
    column: pa.ChunkedArray = cells.numbers if cells.text is None else cells.text
    return list(column.slice(0, rows).to_pylist())
