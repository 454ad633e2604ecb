"""An analysis as strict JSON."""

import json
import math
from typing import Any

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.report.notes import notes
from roc_core.stats.intervals import Estimate

Document = dict[str, Any]


def as_json(analysis: Analysis) -> str:
    document = {
        "n_rows": analysis.n_rows,
        "n_filtered": analysis.n_filtered,
        "outcome": analysis.spec.outcome,
        "positive": analysis.rows.positive,
        "negative": analysis.rows.negative,
        "notes": notes(analysis),
        "curves": [_curve(result) for result in analysis.results],
    }
    return json.dumps(_plain(document), indent=2, allow_nan=False)


def _curve(result: Result) -> Document:
    curve = result.curve
    return {
        "score": result.score,
        "group": None,
        "direction": curve.direction,
        "n_positive": curve.n_positive,
        "n_negative": curve.n_negative,
        "n_dropped": curve.n_dropped,
        "auc": _plain(result.auc) | {"method": result.auc_method, "variance": curve.auc_variance},
        "cutoff": _cutoff(result),
    }


def _cutoff(result: Result) -> Document:
    return {
        "value": result.cutoff,
        "shown": result.scale.phrase(result.cutoff, result.text, result.rule),
        "rule": result.rule,
        "tied": result.tied,
        **vars(result.table_at(result.cutoff)),
        **result.rates_at(result.cutoff),
    }


def _plain(value: Any) -> Any:
    match value:
        case Estimate(estimate, low, high):
            return _plain({"estimate": estimate, "interval": None if np.isnan([low, high]).any() else [low, high]})
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case np.ndarray() | np.generic():
            return _plain(value.tolist())
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
    return value
