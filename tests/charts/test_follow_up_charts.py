import numpy as np
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.charts.catalogue import chart_of
from roc_core.charts.plotly_renderer import figure
from roc_core.problem import Problem
from tests.cli.cohort import COHORT
from tests.tables.delimited.test_reader import table_of

STUDY = {"outcome": "status", "positive": ("2",), "negative": ("0", "1"), "time": "days", "horizon": (10.0, 30.0)}


def drawn(name, text=COHORT, **options):
    spec = Spec().with_options(**STUDY | {"score": ("s",), "cutoff": (("", "0"),)} | options)
    return chart_of(analyze(table_of(text), spec), name)


@pytest.mark.parametrize(
    ("options", "title", "shares"),
    [
        ({}, "Share without the event", [0.424073637095, 0.347814781301]),
        ({"negative": ("0",), "competing": ("1",)}, "Cumulative incidence", [0.546889577654, 0.613670611815]),
    ],
)
def test_survival_and_numbers_at_risk_are_those_of_rs_survfit(options, title, shares):
    chart = drawn("survival", **options)
    (above,) = [series for series in chart.series if series.label == "s ≥ 0"]
    assert (chart.y.title, np.interp([20.5, 30.5], above.x, above.y)) == (title, pytest.approx(shares))
    first, second = (dict(zip(row.x, row.texts, strict=True)) for row in chart.count_rows)
    assert (first[0], second[0], first[50]) == ("83", "77", "5")


def test_a_side_with_nobody_has_no_curve():
    chart = drawn("survival", cutoff=(("", "99"),))
    assert [series.label for series in chart.series if series.label] == ["s < 99"]
    assert set(chart.count_rows[0].texts) == {"0"}


def test_names_under_the_axis_stay_text():
    chart = drawn("survival", COHORT.replace("y,s,", "y,<b>,"), score=("<b>",))
    assert figure(chart)["layout"]["annotations"][0]["text"] == "At risk, &lt;b&gt; ≥ 0"


def test_the_auc_against_time_passes_through_the_horizons():
    (dots,) = [series for series in drawn("time").series if series.kind == "points"]
    assert (dots.x.tolist(), dots.y) == ([10, 30], pytest.approx([0.757695790304, 0.745013847154]))


def test_horizons_are_drawn_together():
    roc = drawn("roc", active_horizon=30.0)
    assert [series.label[:19] for series in roc.series[1:]] == ["s at 10 days: 0.758", "s at 30 days: 0.745"]
    assert [cursor.is_main for cursor in roc.cursors] == [False, True]
    assert [name for _, name in drawn("forest").y.ticks] == ["s at 10 days", "s at 30 days"]


@pytest.mark.parametrize("name", ["time", "survival"])
def test_these_charts_need_follow_up(chart, name):
    with pytest.raises(Problem, match="needs follow-up"):
        chart(name)
