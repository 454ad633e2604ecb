import numpy as np
import pytest

from roc_core.charts.catalogue import chart_of
from roc_core.charts.roc import roc_chart


def area_under(series):
    return abs(np.sum(np.diff(series.x) * (series.y[1:] + series.y[:-1]) / 2))


@pytest.mark.parametrize(("axis", "start", "cursor"), [("specificity", 1, 2 / 3), ("fpr", 0, 1 / 3)])
def test_the_curve_joins_the_corners_and_encloses_the_auc(chart, axis, start, cursor):
    found = chart("roc", axis=axis)
    curve = found.series[-1]
    assert (found.x.start, found.x.end) == (start, 1 - start)
    assert (curve.x[[0, -1]].tolist(), curve.y[[0, -1]].tolist()) == ([start, 1 - start], [0, 1])
    assert area_under(curve) == pytest.approx(8 / 9)
    assert (found.cursors[0].x[0], found.cursors[0].y[0]) == pytest.approx((cursor, 2 / 3))


@pytest.mark.parametrize("focus", ["specificity", "sensitivity"])
def test_the_shaded_region_has_the_partial_auc(chart, focus):
    (region,) = [s for s in chart("roc", partial=(focus, 0.5, 1.0), resamples=20).series if s.kind == "area"]
    shoelace = abs(region.x @ np.roll(region.y, 1) - region.y @ np.roll(region.x, 1)) / 2
    assert shoelace == pytest.approx(1 / 3 * 2 / 3 + 1 / 6)


def labels(chart):
    return [series.label.rpartition(":")[0] or series.label for series in chart.series if series.label]


def test_both_sets_are_panels_in_print_with_every_score(study):
    analysis = study(score=("s2", "s6"), test=(("part", "b"),), label=(("validation", "Oslo cohort"),))
    training, validation = chart_of(analysis, "roc").panels
    assert (training.heading.split(), validation.heading.split()) == (["A", "Training", "set"], ["B", "Oslo", "cohort"])
    assert labels(training) == labels(validation) == ["s2", "s6"]
    for panel, results in (training, analysis.results), (validation, map(analysis.on_validation_set, analysis.results)):
        assert list(map(area_under, panel.series[1:])) == pytest.approx([result.summary.auc for result in results])


@pytest.mark.parametrize("sets", ["both", "training", "validation"])
def test_the_page_names_each_curves_set_and_has_one_dot_for_the_slider(study, sets):
    analysis = study(score=("s2", "s6"), test=(("part", "b"),), sets=sets)
    found = roc_chart(analysis, np.array([0.0, 0.5, 1]), on_page=True)
    shown = ["training", "validation"] if sets == "both" else [sets]
    assert labels(found) == [f"{score}, {own} set" for score in ("s2", "s6") for own in shown]
    assert [len(cursor.x) for cursor in found.cursors if cursor.is_main] == [3]
    if sets == "both":
        assert [bool(series.dash) for series in found.series[1:]] == [False, True] * 2
        assert found.series[1].colour == found.series[2].colour != found.series[3].colour


def test_the_band_and_the_binormal_curve_are_in_the_legend(study):
    analysis = study(score=("s4",), smooth=True, band=True, resamples=20)
    found, auc = chart_of(analysis, "roc"), analysis.active.binormal.auc.estimate
    assert labels(found) == ["95% pointwise band", "s4", "Binormal"]
    assert f"{auc:.3f}" in found.series[-1].label
    assert area_under(found.series[-1]) == pytest.approx(auc, abs=1e-3)
