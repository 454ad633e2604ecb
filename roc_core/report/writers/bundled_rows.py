"""The columns of the reproducing bundle's rows.csv, by the role under which its scripts know them."""

import numpy as np
import pyarrow as pa

from roc_core.analysis import columns as table_columns
from roc_core.analysis.analysis import Analysis
from roc_core.common.labels import find
from roc_core.report.writers.bundled_models import (
    labels_of,
    model_columns,
    model_names,
)
from roc_core.report.writers.csv_blocks import as_plain_text
from roc_core.stats.design.design import numbered_by_first_rows
from roc_core.tables.names import column_names


def bundled_classes(analysis: Analysis) -> dict[str, str]:
    """By score, its class as rows.csv spells it."""
    if not (classes := analysis.spec.scores.classes):
        return {}
    outcome = str(analysis.spec.study.outcome)
    labels = table_columns.categories(analysis.table, outcome).labels
    return {score: as_plain_text(labels[find(labels, own, outcome, "class_score")].name) for own, score in classes}


def bundled_names(analysis: Analysis) -> dict[str, str]:
    """The columns' names, made safe for a spreadsheet and unique."""
    spec = analysis.spec
    scores = {f"score{position}": score for position, score in enumerate(spec.scores.columns, 1)}
    # The command fits each model again, so no column may have a model's name.
    scores |= {role: f"{name} (predicted)" for role, name in scores.items() if name in dict(spec.scores.models)}
    roles = {
        "outcome": spec.study.outcome,
        **scores,
        **model_names(analysis),
        "fold": spec.study.fold,
        "count": spec.study.count,
        "weight": spec.study.weight,
        "time": spec.study.time,
        "cluster": "cluster" if spec.study.cluster else "",
        "group": spec.study.group,
        "part": "part" if spec.study.validation else "",
    }
    names = {role: as_plain_text(name) for role, name in roles.items() if name}
    return dict(zip(names, column_names(list(names.values()), len(names), []), strict=True))


def bundled_columns(analysis: Analysis) -> dict[str, pa.Array]:
    sample, used = analysis.sample, analysis.sample.used_rows
    study = analysis.spec.study
    columns = {"outcome": pa.array(sample.design.is_positive[used].astype(np.int8)), **model_columns(analysis, used)}
    if analysis.spec.scores.classes:
        columns["outcome"] = labels_of(table_columns.categories(analysis.table, str(study.outcome)), used)
    if study.fold:
        columns["fold"] = labels_of(table_columns.categories(analysis.table, study.fold), used)
    for position, score in enumerate(sample.scores.values(), 1):
        columns[f"score{position}"] = pa.array(score.values[used], from_pandas=True)
    if sample.design.counts is not None:
        columns["count"] = pa.array(sample.design.counts[used])
    if sample.design.weights is not None:
        columns["weight"] = pa.array(sample.design.weights[used])
    if (follow_up := sample.design.follow_up) is not None:
        columns["time"] = pa.array(follow_up.times[used])
        columns["outcome"] = pa.array((follow_up.is_event[used] + 2 * follow_up.is_competing[used]).astype(np.int8))
    if sample.design.clusters is not None:
        columns["cluster"] = pa.array(numbered_by_first_rows(sample.design.clusters[used]) + 1)
    if sample.groups is not None:
        columns["group"] = labels_of(sample.groups, used)
    if sample.is_validation is not None:
        columns["part"] = pa.array(["training", "validation"]).take(sample.is_validation[used].astype(np.int8))
    return columns
