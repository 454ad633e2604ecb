"""What a shared link stores: the analysis's rows as they were read, its columns and any further ones, and its settings.

Of the other rows it stores only what `withheld` and `unused_grades` give, which the Share dialog lists.
Values are stored parsed, so no later change in how files are read can alter a link's numbers.
"""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from roc_core.analysis import columns, further_columns, link_labels
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.further_columns import StoredColumn
from roc_core.analysis.options import Pair, Preparation
from roc_core.analysis.scores import predictor_of
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import dumped
from roc_core.common.arrays import Array
from roc_core.tables.formats.in_memory import cell_of
from roc_core.tables.reading import Reading
from roc_core.tables.table import Cells, Row, Table, head_length
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.limits import unnamed_limit
from roc_core.tables.values.meanings import AnnotatedCells

About = dict[str, Any]
LimitNames = dict[str, dict[float, str]]


def snapshot(analysis: Analysis, further: Sequence[str] = ()) -> tuple[About, bytes]:
    """What goes with the data, and the data as Parquet. It also holds the `further` columns, for the same rows."""
    rows, further = analysis.sample.used_rows, further_columns.checked(analysis, further)
    limits = _limit_names(analysis, rows)
    stored = [*_used_columns(analysis, rows, limits), *further_columns.stored(analysis.table, further, rows)]
    arrays = {
        f"{kind} {position}": array
        for position, column in enumerate(stored)
        for kind, array in (("text", column.text), ("numbers", column.numbers))
        if array is not None
    }
    content = io.BytesIO()
    pq.write_table(pa.table(arrays), content, compression="zstd")
    spec = dumped(_shared_spec(analysis, further, limits))
    about = {"spec": spec, "columns": [column.about for column in stored], "withheld": withheld(analysis)}
    return about, content.getvalue()


def _used_columns(analysis: Analysis, rows: Array, limits: LimitNames) -> Iterator[StoredColumn]:
    spec, table, scores = analysis.spec, analysis.table, analysis.sample.scores
    graded, coded = _graded(analysis), link_labels.coded_columns(analysis)
    predictors = {name: predictor_of(table, name) for name in spec.scores.predictors}
    in_words = [*spec.study.label_columns, *(n for n, own in predictors.items() if isinstance(own, Categories))]
    in_numbers = [*spec.study.number_columns, *(n for n, own in predictors.items() if isinstance(own, Numbers))]
    for name in spec.columns:
        about: About = {"name": name, "value_labels": {}, "stand_ins": None}
        text = values = None
        if name in (*in_words, *graded):
            codes, named_as = columns.categories(table, name).codes[rows], link_labels.labels(analysis, name)
            present = [label for label in named_as if label.rows]
            if name not in in_words:  # A grade that is not in the order counts as missing, and may be anybody's remark.
                codes = np.where(analysis.sample.usable[name][rows], codes, -1)
                present = [named_as[code] for code in np.unique(codes) if code >= 0]
            text = link_labels.spelled(named_as, codes)
            # Value labels keep a model's category one, even if the shared rows' values all look like numbers.
            is_category = isinstance(predictors.get(name), Categories)
            about["value_labels"] = {own.code or own.name: own.name for own in present if own.code or is_category}
        if name in in_numbers or (name in scores and name not in graded):
            numbers = columns.numbers(table, name)
            values = pa.array(numbers.values[rows], from_pandas=True)
            named = limits[name] if name in limits else numbers.names_among(rows)
            about["stand_ins"] = [[repr(value), limit] for value, limit in named.items()]
            about["is_percent"] = numbers.is_percent
        if name in coded and name not in in_words:
            values = link_labels.anonymous_ids(analysis, name)
            about["stand_ins"] = []
        yield StoredColumn(about, text, values)


def _graded(analysis: Analysis) -> list[str]:
    return [name for name, score in analysis.sample.scores.items() if score.is_ordinal]


def _shared_spec(analysis: Analysis, further: Sequence[str], limits: LimitNames) -> Spec:
    spec, scores = analysis.spec, analysis.sample.scores
    levels = tuple((name, level) for name in _graded(analysis) for level in analysis.scales[name].levels)
    exact = spec.with_options(
        positive=analysis.flow.positive,
        negative=analysis.flow.negative,
        competing=analysis.flow.competing,
        independent=not spec.study.cluster,
        levels=levels,
        probability=tuple(name for name in scores if name in (*spec.display.probabilities, *spec.preparation.percent)),
        cutoff=_cutoffs(analysis, limits),
    )
    exact = replace(exact, study=link_labels.shared_study(analysis, exact.study))
    names = link_labels.shared_names(analysis, further)
    return replace(exact, reading=Reading(), preparation=Preparation(), names=names)


def _limit_names(analysis: Analysis, rows: Array) -> LimitNames:
    """For each score with detection limits, their names as the shared rows alone give them."""
    found = {}
    for result in analysis.results:
        if result.scale.names and not result.scale.is_ordinal:
            names = analysis.sample.scores[result.score].names_among(rows)
            if result.cutoff in result.scale.names:
                names.setdefault(result.cutoff, unnamed_limit(result.cutoff))
            found[result.score] = names
    return found


def _cutoffs(analysis: Analysis, limits: LimitNames) -> tuple[Pair, ...]:
    """A cutoff that was set at a limit goes by that limit's name in the link."""
    renamed = {
        result.score: limits[result.score][result.cutoff]
        for result in analysis.results
        if result.is_typed and result.cutoff in limits.get(result.score, {})
    }
    if not renamed:
        return analysis.spec.cutoffs.given
    given = dict(analysis.spec.cutoffs.given)
    texts = {score: renamed.get(score) or given.get(score) or given.get("") for score in analysis.spec.scores.columns}
    return tuple((score, text) for score, text in texts.items() if text)


def unused_grades(analysis: Analysis) -> dict[str, list[str]]:
    """By score, the grades that its order names but no shared row has."""
    found = {}
    for name, score in analysis.sample.scores.items():
        if score.is_ordinal:
            ranks = set(np.unique(score.values[analysis.sample.usable[name]]).tolist())
            found[name] = [grade for rank, grade in score.names.items() if rank not in ranks]
    return {name: grades for name, grades in found.items() if grades}


def withheld(analysis: Analysis) -> list[tuple[str, int]]:
    """Why the other rows are absent, with no example of them."""
    single, stored = len(analysis.spec.scores.columns) == 1, int(np.count_nonzero(analysis.sample.is_used))
    absent = [left for left in analysis.flow.left_out if single or left.score is None]
    reasons = [(link_labels.reason_without_ids(left.reason, analysis.spec.study), left.count) for left in absent]
    unscored = analysis.flow.n_total - stored - sum(count for _, count in reasons)
    return [*reasons, ("no score has a value", unscored)] if unscored else reasons


def restored(about: About, file: pa.NativeFile) -> Table:
    stored = pq.ParquetFile(file).read()

    def cells(position: int) -> AnnotatedCells:
        own = about["columns"][position]
        text, numbers = (
            stored[n] if n in stored.column_names else None for n in (f"text {position}", f"numbers {position}")
        )
        stand_ins = None if own["stand_ins"] is None else {float(value): name for value, name in own["stand_ins"]}
        return AnnotatedCells(text, numbers, own["value_labels"], stand_ins, is_percent=own.get("is_percent", False))

    def read(positions: Sequence[int]) -> list[Cells]:
        return [further_columns.with_open_questions(cells(at), about["columns"][at]) for at in positions]

    names = [column["name"] for column in about["columns"]]
    tops = [
        [(c.stand_ins or {}).get(value, cell_of(value)) for value in _first(c, head_length(len(names)))]
        for c in map(cells, range(len(names)))
    ]
    head: list[Row] = list(zip(*tops, strict=True))
    withheld = [(reason, count) for reason, count in about["withheld"]]
    levels = {column["name"]: tuple(column["levels"]) for column in about["columns"] if column.get("levels")}
    size = stored.nbytes
    return Table("Shared view", names, head, read, size, memory_bytes=size, withheld=withheld, levels=levels)


def _first(cells: Cells, rows: int) -> list[Any]:
    """A cell's text, or else its number."""
    parts = [part.slice(0, rows).to_pylist() for part in (cells.text, cells.numbers) if part is not None]
    return [last if first is None else first for first, last in zip(parts[0], parts[-1], strict=True)]
