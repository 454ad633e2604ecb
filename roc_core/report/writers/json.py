"""An analysis as strict JSON."""

import json
import math
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.ranking import Ranked
from roc_core.analysis.result import Result
from roc_core.report.notes import notes
from roc_core.stats.inference.intervals import Estimate

Document = dict[str, Any]


def as_json(analysis: Analysis | None, ranked: Ranked | None = None) -> str:
    document = (_analysis(analysis) if analysis else {}) | (_ranking(ranked) if ranked else {})
    return json.dumps(_plain(document), indent=2, allow_nan=False)


def _analysis(analysis: Analysis) -> Document:
    found = Comparisons(analysis)
    return {
        "n_rows": analysis.flow.n_rows,
        "n_filtered": analysis.flow.n_filtered,
        "outcome": analysis.spec.study.outcome,
        "positive": analysis.flow.positive,
        "negative": analysis.flow.negative,
        "notes": notes(analysis),
        "curves": [_curve(analysis, result) for result in found.curves],
        **_tests(found),
        "test": _tests(Comparisons(analysis, is_validation=True)) if analysis.spec.study.validation else None,
    }


def _tests(found: Comparisons) -> Document:
    return {
        "comparisons": [*found.between_scores, *found.between_groups],
        "overall": found.overall,
        "partial_comparisons": found.partial,
        "cutoff_comparisons": found.at_cutoffs,
    }


def _ranking(ranked: Ranked) -> Document:
    columns = [
        {"score": ranked.names[at], **{name: values[at] for name, values in vars(ranked.ranking).items()}}
        for at in ranked.order()
    ]
    return {"ranking": columns, "unranked": ranked.unclear}


def _curve(analysis: Analysis, result: Result) -> Document:
    held = analysis.on_validation_set(result)
    return {
        "score": result.score,
        "group": result.group,
        "direction": result.curve.direction,
        **_figures(result),
        "validation": result.out_of_bag,
        "test": held and _figures(held),
    }


def _figures(result: Result) -> Document:
    curve, spec = result.curve, result.spec
    has_band = spec.inference.band and result.group is None
    return {
        "n_positive": curve.n_positive,
        "n_negative": curve.n_negative,
        "n_dropped": curve.n_dropped,
        "auc": _plain(result.auc) | {"method": result.auc_method, "variance": curve.auc_variance},
        "partial_auc": _partial(result),
        "average_precision": result.average_precision,
        "calibration": result.calibration,
        "cutoff": _cutoff(result),
        "grey_zone": result.zones,
        "band": result.resampled.band if has_band else None,
    }


def _partial(result: Result) -> Document | None:
    if (estimates := result.partial_estimates) is None:
        return None
    raw, scaled = map(_plain, estimates)
    intervals = {"raw_interval": raw["interval"], "standardized_interval": scaled["interval"]}
    return {"raw": raw["estimate"], "standardized": scaled["estimate"], **intervals}


def _cutoff(result: Result) -> Document:
    binding = result.choice.binding if result.choice else ()
    return {
        "value": result.cutoff,
        "shown": result.scale.phrase(result.cutoff, result.text, result.rule),
        "rule": result.rule,
        "tied": result.tied,
        **vars(result.table_at(result.cutoff)),
        **result.rates_at(result.cutoff),
        "per_1000": result.per_thousand(result.cutoff),
        "constraints": {
            name: {"limit": limit, "holds": result.meets(name, result.cutoff), "binds": name in binding}
            for name, limit in result.spec.cutoffs.goal.constraints.items()
        },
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
    return _plain(vars(value)) if is_dataclass(value) else value
