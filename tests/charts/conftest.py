import numpy as np
import pandas as pd
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.charts.catalogue import chart_of
from tests.tables.delimited.test_reader import table_of

# From the highest p down, the outcomes are 1, 1, 0, 1, 0, 0. The AUC of p is 8/9, and that of q is 1/9.
ROWS = "y,p,q\n1,0.9,0.1\n1,0.8,0.2\n0,0.6,0.4\n1,0.4,0.6\n0,0.3,0.7\n0,0.1,0.9\n"


@pytest.fixture
def chart():
    def chart(name, **options):
        spec = Spec().with_options(**{"outcome": "y", "score": ("p",), "cutoff": (("p", "0.6"),)} | options)
        return chart_of(analyze(table_of(ROWS), spec), name)

    return chart


@pytest.fixture(scope="session")
def study():
    """Scores s0 to s7, risks (one with gaps), a reversed score, grades, 20 groups and two sets."""
    rng = np.random.default_rng(1)
    y = np.arange(480) // 40 % 2
    frame = pd.DataFrame({f"s{at}": (rng.normal(size=480) + 0.3 * at * y).round(2) for at in range(8)})
    risk = 1 / (1 + np.exp(0.6 - frame.s4))
    frame = frame.assign(
        y=y, under=-frame.s5, risk=risk, shape=risk, grade=pd.qcut(frame.s4, 3, ["low", "medium", "high"])
    )
    frame["gappy_risk"] = risk.where((y == 0) | (frame.index % 2 == 0))
    frame = frame.assign(site=[f"site {row % 20}" for row in range(480)], part=["a"] * 320 + ["b"] * 160)
    table = table_of(frame.to_csv(index=False))
    return lambda **options: analyze(table, Spec().with_options(outcome="y", **options))
