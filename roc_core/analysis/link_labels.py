"""How a link names the values of a column: only those of its own rows, and cluster IDs by anonymous codes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from roc_core.analysis import columns
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.flow import filter_reason
from roc_core.analysis.names import SETS, Names, value_key
from roc_core.analysis.options import Pair, Study, values_for
from roc_core.analysis.scores import predictor_of
from roc_core.common.arrays import Array
from roc_core.common.labels import Label, find, label_key
from roc_core.tables.values.columns import Identifiers, Numbers


def coded_columns(analysis: Analysis) -> list[str]:
    """The cluster columns, but for one that is also a measurement or the outcome."""
    spec = analysis.spec
    numeric = [name for name in spec.scores.predictors if isinstance(predictor_of(analysis.table, name), Numbers)]
    measured = {spec.study.outcome, *spec.study.number_columns, *spec.scores.measured, *numeric}
    return [name for name in spec.study.cluster if name not in measured]


def anonymous_ids(analysis: Analysis, name: str) -> pa.Array:
    """1, 2, 3 and so on, for the shared rows."""
    codes = columns.read(analysis.table, identifiers=[name])[2][name].codes[analysis.sample.is_used]
    is_missing = codes < 0
    first = 0.0 if is_missing.any() else 1.0  # The rows with no ID take the first code.
    return pa.array(Identifiers.of_numbers(codes + 1).codes + first, mask=is_missing)


def labels(analysis: Analysis, name: str) -> list[Label]:
    """Each of the column's labels as the link has it, with its number of shared rows. Codes sort as the IDs do."""
    found = columns.categories(analysis.table, name).among(analysis.sample.is_used)
    if name not in coded_columns(analysis):
        return found
    codes = np.cumsum([label.rows > 0 for label in found])
    return [Label(str(code), label.rows) for code, label in zip(codes, found, strict=True)]


def spelled(labels: Sequence[Label], codes: Array) -> pa.Array:
    """Each row's label as a link stores it: by the file's own code, if it has one."""
    spellings = pa.array([label.code or label.name for label in labels], pa.string())
    return spellings.take(pa.array(codes, mask=codes < 0))


def shared_study(analysis: Analysis, study: Study) -> Study:
    def shared(pairs: tuple[Pair, ...]) -> tuple[Pair, ...]:
        found = []
        for name in dict(pairs):
            before, after = columns.categories(analysis.table, name).labels, labels(analysis, name)
            named = (after[find(before, value, name, "where")] for value in values_for(pairs, name))
            found += [(name, label.name) for label in named if label.rows]
        return tuple(found)

    return replace(
        study, where=shared(study.where), validation=shared(study.validation), training=shared(study.training)
    )


def shared_names(analysis: Analysis, further: Sequence[str]) -> Names:
    """Only those of what the link shows: a name can tell of a column or a group that it does not hold."""
    spec, flow = analysis.spec, analysis.flow
    keys = {*spec.columns, *further, *spec.scores.columns, *SETS}
    classes = *flow.positive, *flow.negative, *flow.competing
    groups = () if spec.study.group in coded_columns(analysis) else flow.groups
    for column, values in ((spec.study.outcome, classes), (spec.study.group, groups)):
        keys |= {*values, *(value_key(str(column), value) for value in values)}
    shown = set(map(label_key, keys))
    labels, units = ([p for p in pairs if label_key(p[0]) in shown] for pairs in (spec.names.labels, spec.names.units))
    return replace(spec.names, labels=tuple(labels), units=tuple(units))


def reason_without_ids(reason: str, study: Study) -> str:
    """A filter's reason lists the values that it keeps. An earlier link holds only its words, so they are matched."""
    for name in set(study.cluster) & set(dict(study.where)):
        if reason.startswith(filter_reason(name, "")):
            return filter_reason(name, "one of those chosen")
    return reason
