import numpy as np
import pytest

import roc_core
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.inference.out_of_bag import out_of_bag_units
from roc_core.stats.inference.unit_resampling import Units


@pytest.mark.parametrize("step", [1, 4])
def test_resampled_clusters_choose_and_judge_as_a_loop_does(step):
    rng = np.random.default_rng(0)
    y = rng.random(400) < 0.4
    curve = roc_core.roc(y, rng.normal(size=400) + y, clusters=np.arange(400) // 4, weights=rng.lognormal(size=400))
    units = Units.of(curve.ordered, rng)
    times = units.times_drawn(100, rng)
    found = out_of_bag_units(curve, units, np.arange(0, 401, step), times, Goal(), False)

    is_positive, weights = curve.ordered.design.is_positive, curve.ordered.design.weights
    expected = []
    for drawn in times[0][:, units.codes]:
        tp, fp = (np.cumsum(drawn * weights * side) for side in (is_positive, ~is_positive))
        best = np.argmax(tp / tp[-1] - fp / fp[-1])
        missed = weights * (drawn == 0) * is_positive
        expected.append((-curve.keys[best], missed[: best + 1].sum() / missed.sum()))
    is_same = np.isclose(np.transpose([found["cutoff"], found["sensitivity"]]), expected).all(axis=1)
    # From coarse cells, a resample can miss a narrow peak where no other resample's cutoff fell.
    assert is_same.mean() >= (1 if step == 1 else 0.95)
