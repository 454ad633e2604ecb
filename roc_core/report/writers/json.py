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
from roc_core.report import sections
from roc_core.report.sections.base import Fields, interval_or_none
from roc_core.report.sections.ranking import ranking_json, ranking_notes
from roc_core.report.writers.notes import all_notes
from roc_core.stats.inference.intervals import Estimate


def as_json(analysis: Analysis | None, ranked: Ranked | None = None) -> str:
    return json.dumps(as_dict(analysis, ranked), indent=2, allow_nan=False)


def as_dict(analysis: Analysis | None, ranked: Ranked | None = None) -> dict[str, Any]:
    """What `as_json` writes, as plain dicts, lists, numbers and text."""
    fields = (_analysis(analysis) if analysis else {}) | (ranking_json(ranked) if ranked else {})
    if ranked:
        notes = [*fields.get("notes", ()), *ranking_notes(ranked, ranked.order().tolist())]
        fields["notes"] = list(dict.fromkeys(notes))
    return {name: _plain(value) for name, value in fields.items()}


def _analysis(analysis: Analysis) -> Fields:
    training = Comparisons(analysis)
    return {
        **_set_fields(training),
        "notes": all_notes(analysis),
        "curves": [_curve(analysis, result) for result in training.curves],
        "test": _set_fields(Comparisons(analysis, is_validation=True)) if analysis.spec.study.validation else None,
    }


def _set_fields(comparisons: Comparisons) -> Fields:
    return {name: value for section in sections.SECTIONS for name, value in section.json(comparisons).items()}


def _curve(analysis: Analysis, result: Result) -> Fields:
    held = analysis.on_validation_set(result)
    return {
        "score": result.score,
        "class": result.positive_class,
        "horizon": result.horizon,
        "group": result.group,
        "direction": result.direction,
        **_curve_fields(result),
        "test": _curve_fields(held) if held else None,
    }


def _curve_fields(result: Result) -> Fields:
    """A section may add to an object that an earlier one began, such as "cutoff"."""
    fields: Fields = {}
    for section in sections.SECTIONS:
        for name, value in section.curve_json(result).items():
            fields[name] = fields[name] | value if name in fields else value
    return fields


def _plain(value: Any) -> Any:
    match value:
        case Estimate():
            return _plain({"estimate": value.estimate, "interval": interval_or_none(value)})
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case np.ndarray() | np.generic():
            return _plain(value.tolist())
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
    return _plain(vars(value)) if is_dataclass(value) else value
