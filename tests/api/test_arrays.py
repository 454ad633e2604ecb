import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import roc_core

Y, S = [0, 0, 1, 1], np.array([0.1, 0.6, 0.4, 0.9])
GRADES = ["low", "mid", "high"]
GRADED = pd.Categorical(["low", "mid", "mid", "high", None], GRADES, ordered=True)


@pytest.mark.parametrize("column", [lambda v: np.c_[v], lambda v: np.c_[v].tolist(), pd.DataFrame, pl.DataFrame])
def test_one_column(column):
    assert roc_core.roc(column(Y), column(S)).auc == 0.75


@pytest.mark.parametrize(
    ("outcome", "positive", "column"),
    [(Y, None, 1), (Y, 0, 0), (["case", "case", "control", "control"], None, 0), (["Yes", "Yes", "no", "no"], None, 0)],
)
def test_predict_proba_gives_the_positive_class(outcome, positive, column):
    both = np.c_[1 - S, S]
    curve = roc_core.roc(outcome, both, positive=positive)
    assert (curve.auc, set(curve.cutoffs[1:])) == (0.75, set(both[:, column]))


@pytest.mark.parametrize(
    "score", [GRADED, pd.Series(GRADED), pa.array(GRADED), pl.Series([*GRADED[:4], None], dtype=pl.Enum(GRADES))]
)
def test_ordered_categoricals(score):
    curve = roc_core.roc([*Y, 1], score)
    assert (curve.auc, curve.n_dropped, curve.at("high").tp, curve.at("mid").level) == (0.875, 1, 1, "mid")
    assert curve.to_frame()["level"].tolist()[1:] == GRADES[::-1]


@pytest.mark.parametrize("array", [pd.array, pl.Series, pa.array])
@pytest.mark.parametrize("kind", [int, bool])
def test_nullable_arrays_with_gaps(array, kind):
    curve = roc_core.roc(array([*map(kind, Y), None, kind(1)]), array([1, 3, 2, 4, 5, None]))
    assert (curve.auc, curve.n_dropped) == (0.75, 2)


def test_indexes_in_different_orders_are_refused():
    y, s = pd.Series(Y), pd.Series(S)[::-1]
    for call in (
        lambda: roc_core.roc(y, s),
        lambda: roc_core.roc(y, S, counts=(y + 1)[::-1]),
        lambda: roc_core.compare(Y, {"a": s, "b": s[::-1]}),
        lambda: roc_core.rank(y, s.to_frame("s")),
    ):
        with pytest.raises(roc_core.Problem, match="reindex"):
            call()
    assert roc_core.roc(y, s.reindex(y.index)).auc == roc_core.roc(y, pd.Series(S, [*"abcd"])).auc == 0.75


def test_unknown_names_are_refused():
    curve = roc_core.roc(Y, S)
    for call in (
        lambda: curve.at(0.5).interval("ppv", method="clopper-pearson"),
        lambda: curve.at(0.5).interval("pvv"),
        lambda: curve.auc_interval("delong"),
        lambda: curve.best("yoden"),
        lambda: curve.validate(min_sens=0.5),
        lambda: curve.plot(axis="x"),
    ):
        with pytest.raises(roc_core.Problem, match="There is no"):
            call()


def test_results_print_plainly():
    found = roc_core.compare(Y * 5, pa.table({name: np.tile(S, 5) ** n for n, name in enumerate("abc", 1)}))
    curve = found.curves["a"]
    results = [found, curve.best(), curve.best().tied, curve.grey_zone(), curve.calibration(), curve.auc_interval()]
    results += [curve.validate(n_resamples=100), curve.partial_auc("specificity", 0, 1), curve.average_precision()]
    results += [curve.auc_interval("bootstrap", n_resamples=100), found.pairs[0].difference.low, found.overall]
    assert "np." not in repr(results)
    assert "'a' - 'b'" in repr(found)
