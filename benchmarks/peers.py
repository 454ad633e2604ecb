"""Runs in the peers' environment: `peers.py NAME DATA.npz` prints the least time and the answer."""

import sys
import time

import numpy as np


def prepared(y, s):
    """No peer takes missing scores or, but for scikit-learn, text labels, so each pays for that step."""
    y = y == "case" if y.dtype.kind == "U" else y
    present = ~np.isnan(s)
    return (y, s) if present.all() else (y[present], s[present])


def scikit_learn(y, s, w=None):
    from sklearn.metrics import auc, roc_curve

    return lambda: auc(*roc_curve(*prepared(y, s), sample_weight=w)[:2])


def scors(y, s, w=None):
    from scors import roc_auc

    return lambda: roc_auc(*prepared(y, s), weights=w)


def scikit_survival(y, s, time):
    from sksurv.metrics import cumulative_dynamic_auc
    from sksurv.util import Surv

    outcome = Surv.from_arrays(y, time)
    return lambda: cumulative_dynamic_auc(outcome, outcome, s, [0.3, 0.6, 1.2], tied_tol=0)[0].mean()


def cross_val_predict(y, x):
    from sklearn import linear_model, metrics, model_selection

    model = linear_model.LogisticRegression()
    return lambda: metrics.roc_auc_score(
        y, model_selection.cross_val_predict(model, x, y, cv=10, method="decision_function")
    )


def roc_auc_score_ovr(y, p):
    from sklearn.metrics import roc_auc_score

    return lambda: roc_auc_score(y, p, multi_class="ovr")


def polars_ds(y, s):
    import polars as pl
    import polars_ds as pds

    def run():
        frame = pl.DataFrame(dict(zip("ys", prepared(y, s), strict=True)))
        return frame.select(pds.query_roc_auc("y", "s")).item()

    return run


def rapidstats(y, s):
    from rapidstats import Bootstrap

    return lambda: Bootstrap(iterations=2000, seed=0).roc_auc(y.astype(bool), s)[0]


def mlstatkit(y, a, b):
    from MLstatkit import Delong_test

    return lambda: Delong_test(y, a, b, return_ci=False, return_auc=False)[1]


def roc_auc_score_loop(y, columns):
    from sklearn.metrics import roc_auc_score

    return lambda: max(roc_auc_score(y, column) for column in columns)


if __name__ == "__main__":
    work = globals()[sys.argv[1].lower().replace("-", "_")](**np.load(sys.argv[2]))
    times = []
    while len(times) < 2 or (len(times) < 7 and sum(times) < 3):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    print(min(times), answer)
