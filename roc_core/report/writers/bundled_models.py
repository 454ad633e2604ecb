"""What the reproducing bundle needs to fit each model again: its columns and its folds."""

from typing import Any

import numpy as np
import pyarrow as pa

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.options import values_for
from roc_core.analysis.scores import predictor_of
from roc_core.common.arrays import Array
from roc_core.report.writers.csv_blocks import as_plain_text
from roc_core.tables.values.columns import Categories, Numbers


def predictor_roles(analysis: Analysis) -> dict[str, str]:
    """By column. One that is also a plain score is not written twice."""
    scores, roles = analysis.spec.scores, {}
    for position, name in enumerate(scores.predictors, 1):
        is_score = name in scores.columns and not analysis.scales[name].names
        is_shared = is_score and isinstance(predictor_of(analysis.table, name), Numbers)
        roles[name] = f"score{scores.columns.index(name) + 1}" if is_shared else f"predictor{position}"
    return roles


def model_names(analysis: Analysis) -> dict[str, str]:
    """The further columns' names, by role."""
    names = {role: name for name, role in predictor_roles(analysis).items()}
    for position, fitted in enumerate(analysis.models, 1):
        if fitted.folds is not None:
            names[f"fold{position}"] = f"{fitted.name} (fold)"
    return names


def model_columns(analysis: Analysis, used: Array) -> dict[str, pa.Array]:
    columns = {}
    for name, role in predictor_roles(analysis).items():
        own = predictor_of(analysis.table, name)
        columns[role] = labels_of(own, used) if isinstance(own, Categories) else _with_infinite_limits(own, used)
    for position, fitted in enumerate(analysis.models, 1):
        if fitted.folds is not None:
            columns[f"fold{position}"] = pa.array(fitted.folds[used] + 1, mask=fitted.folds[used] < 0)
    return columns


def labels_of(column: Categories, used: Array) -> pa.Array:
    codes = column.codes[used]
    labels = pa.array([as_plain_text(label.name) for label in column.labels], pa.string())
    return labels.take(pa.array(codes, mask=codes < 0))


def described_models(analysis: Analysis) -> list[dict[str, Any]]:
    """For the templates. `inner` has the positions of the models that are nested in each."""
    roles, scores = predictor_roles(analysis), analysis.spec.scores
    predictors = [set(values_for(scores.models, fitted.name)) for fitted in analysis.models]
    return [
        {
            "name": fitted.name,
            "column": f"score{scores.columns.index(fitted.name) + 1}",
            "fold": None if fitted.folds is None else f"fold{position + 1}",
            "terms": [
                (term.name, roles[term.column], term.level and as_plain_text(term.level), term.clipped)
                for term in fitted.terms
            ],
            "inner": [other for other, own in enumerate(predictors) if own < predictors[position]],
        }
        for position, fitted in enumerate(analysis.models)
    ]


def _with_infinite_limits(column: Numbers, used: Array) -> pa.Array:
    """Each model has its own nearest measured value, so a result beyond a limit is written as beyond them all."""
    values = column.values[used].astype(float)
    if column.names and not column.is_ordinal:
        is_beyond = np.isin(values, list(column.names))
        middle = np.median(values[np.isfinite(values) & ~is_beyond])
        values[is_beyond] = np.where(values[is_beyond] < middle, -np.inf, np.inf)
    return pa.array(values, from_pandas=True)
