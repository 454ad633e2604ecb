import pandas as pd
import pytest

import roc_core
from tests.cli.cohort import CLUSTERS, COHORT, COMPETING, WEIGHTS, cohort


def assert_same(curve, printed):
    interval = curve.auc_interval()
    assert (curve.auc, *interval) == pytest.approx((printed["auc"]["estimate"], *printed["auc"]["interval"]))


@pytest.mark.parametrize("scale", [1, 1e6])
def test_weights_and_clusters_give_the_commands_numbers(command, scale):
    rows = cohort()
    curve = roc_core.roc(rows.y, rows.s, weights=scale * rows.w, clusters=rows.ward)
    assert_same(curve, command.curve(COHORT, *WEIGHTS, *CLUSTERS))


def test_time_roc_gives_the_commands_numbers(command):
    rows = cohort()
    curves = roc_core.time_roc(rows.status, rows.s, rows.days, horizons=[10, 30], positive=2, negative=0, competing=1)
    for curve, printed in zip(curves, command(COHORT, *COMPETING)["curves"], strict=True):
        assert (curve.horizon, curve.n_censored) == (printed["horizon"], printed["n_censored"])
        assert_same(curve, printed)


def test_the_frame_and_the_notebook_show_the_design():
    study = {"outcome": "status", "positive": 2, "negative": [0, 1], "time": "days", "horizon": [10, 30]}
    analysis = roc_core.analyze(cohort(), score="s", cluster="ward", **study)
    summary = analysis.summary()
    assert (summary.horizon.tolist(), {"n_clusters", "n_censored"} <= set(summary)) == ([10, 30], True)
    assert summary.harrell_c.tolist() == pytest.approx([0.706953642384] * 2)
    assert "weighted for censoring" in analysis._repr_html_()


@pytest.mark.parametrize("function", [roc_core.rank, roc_core.combine, roc_core.compare])
@pytest.mark.parametrize("argument", ["weights", "clusters"])
def test_a_design_in_another_order_than_the_columns_is_refused(function, argument):
    frame = pd.DataFrame({"a": [1, 3, 2, 4], "b": [2, 1, 4, 3]})
    with pytest.raises(roc_core.Problem, match="different order"):
        function([0, 0, 1, 1], frame, **{argument: frame["b"][::-1]})
