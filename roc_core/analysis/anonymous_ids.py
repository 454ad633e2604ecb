"""Codes in place of the cluster IDs in a link, also where the same column gives a filter, a set or a group."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from roc_core.analysis import columns
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.options import Pair, Study
from roc_core.analysis.scores import predictor_of
from roc_core.common.formatting import quoted
from roc_core.common.labels import Label, find
from roc_core.tables.values.columns import Identifiers, Numbers


def coded_columns(analysis: Analysis) -> list[str]:
    """The cluster columns, but for one that is also a measurement or the outcome."""
    spec = analysis.spec
    numeric = [name for name in spec.scores.predictors if isinstance(predictor_of(analysis.table, name), Numbers)]
    measured = {spec.study.outcome, *spec.study.number_columns, *spec.scores.measured, *numeric}
    return [name for name in spec.study.cluster if name not in measured]


def as_numbers(analysis: Analysis, name: str) -> pa.Array:
    """1, 2, 3 and so on, for the shared rows."""
    codes = columns.read(analysis.table, identifiers=[name])[2][name].codes[analysis.sample.used_rows]
    return pa.array(Identifiers.of_numbers(codes + 1).codes + float(codes.min() >= 0), mask=codes < 0)


def labels(analysis: Analysis, name: str) -> list[Label]:
    """A stand-in for each of the column's labels, which sorts as it does. It has no rows if none is shared."""
    column = columns.categories(analysis.table, name)
    rows = np.bincount(column.codes[analysis.sample.used_rows] + 1, minlength=len(column.labels) + 1)[1:]
    return [Label(str(code), int(count)) for code, count in zip(np.cumsum(rows > 0), rows, strict=True)]


def study_in_codes(analysis: Analysis, study: Study) -> Study:
    names = coded_columns(analysis)

    def coded(pairs: tuple[Pair, ...]) -> tuple[Pair, ...]:
        found = [(name, value) for name, value in pairs if name not in names]
        for name, value in pairs:
            if name in names:
                position = find(columns.categories(analysis.table, name).labels, value, name, "cluster")
                if (label := labels(analysis, name)[position]).rows:
                    found.append((name, label.name))
        return tuple(found)

    return replace(study, where=coded(study.where), validation=coded(study.validation), training=coded(study.training))


def reason_without_ids(reason: str, study: Study) -> str:
    """A filter's reason lists the values that it keeps."""
    for name in set(study.cluster) & set(dict(study.where)):
        if reason.startswith(f"{quoted(name)} is not "):
            return f"{quoted(name)} is not one of those chosen"
    return reason
