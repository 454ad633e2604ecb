"""Every cutoff of every curve, as a table that is made a part at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.properties import cached_property
from roc_core.report.sets import all_results

BATCH = 10_000

Part = tuple[Result, range]  # A curve, and some of its points.


@dataclass(frozen=True, eq=False)
class CutoffTable:
    """`escaped` is applied to the user's own texts."""

    analysis: Analysis
    escaped: Callable[[str], str] = str

    @cached_property
    def results(self) -> list[Result]:
        return [result for result in all_results(self.analysis) if len(result.curve.keys)]

    @cached_property
    def parts(self) -> list[Part]:
        strict = self.analysis.spec.cutoffs.strict
        parts = []
        for result in self.results:
            points = result.curve.attainable(strict)
            if result.direction == "higher":  # So that the cutoffs ascend.
                points = points[::-1]
            parts += [(result, points[start : start + BATCH]) for start in range(0, len(points), BATCH)]
        return parts

    def __len__(self) -> int:
        return sum(len(points) for _, points in self.parts)

    def table_of(self, part: Part) -> pa.Table:
        (result, own), spec = part, self.analysis.spec
        curve, points = result.curve, np.arange(own.start, own.stop, own.step)
        cutoffs = curve.cutoffs_at(points, spec.cutoffs.strict)
        columns = {name: pa.repeat(self._texts([text])[0], len(own)) for name, text in self._names(result).items()}
        if result.horizon is not None:
            columns["horizon"] = pa.repeat(float(result.horizon), len(own))
        columns["cutoff"] = cutoffs
        if any(other.scale.names for other in self.analysis.results):
            columns["cutoff_name"] = self._texts(list(map(result.scale.names.get, cutoffs.tolist())))
        columns |= vars(result.table_at(cutoffs))
        if spec.study.weight or spec.study.time:  # The cells are weights, so the rows are given too.
            tp, fp = curve.subjects_at(points)
            columns |= {
                "tp_rows": tp,
                "fp_rows": fp,
                "tn_rows": curve.n_negative - fp,
                "fn_rows": curve.n_positive - tp,
            }
        for name, rate in result.rates_at(cutoffs).items():
            columns[name] = _numbers(rate.estimate)
            if name in ("sensitivity", "specificity"):
                columns |= {f"{name}_low": _numbers(rate.low), f"{name}_high": _numbers(rate.high)}
        return pa.table(columns)

    def _names(self, result: Result) -> dict[str, str | None]:
        spec = self.analysis.spec
        names: dict[str, str | None] = {"score": result.score}
        if spec.study.group:
            names["group"] = result.group
        if spec.scores.classes:
            names["class"] = result.positive_class
        if spec.study.validation:
            names["rows"] = "validation" if result.is_validation else "training"
        return names | {"rule": result.rule}

    def _texts(self, texts: list[str | None]) -> pa.Array:
        return pa.array([text and self.escaped(text) for text in texts], pa.string())


def _numbers(values: Array) -> pa.Array:
    return pa.array(values, mask=np.isnan(values))
