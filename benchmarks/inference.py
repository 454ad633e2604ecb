"""Resampling and tests, through the Python API."""

import numpy as np
import pandas as pd

import roc_core
from benchmarks.shapes import sample
from benchmarks.timing import best, duration, heading, line, peer, ratio


def race(what, work, targets, within, **arrays):
    """Each peer's answer must be `within` ours, so that both did the same job."""
    ours, answer = best(work), work()
    for name, target in targets.items():
        theirs, their_answer = peer(name, **arrays)
        assert abs(answer - their_answer) <= within, (name, answer, their_answer)
        line(what, duration(ours), name, ratio(ours, theirs, target), f"{target}×")


def run():
    heading("Resampling and tests", "What", "Time", "Peer", "Faster by", "Target")
    for rows, targets in [(10_000, {"pROC ci.auc": 30, "rapidstats": 5}), (1_000, {"rapidstats": 2})]:
        y, s = sample("distinct", rows)
        what = f"2,000-resample AUC interval, {rows:,} rows"
        race(what, lambda y=y, s=s: roc_core.roc(y, s).auc_interval("bootstrap")[0], targets, 0.01, y=y, s=s)

    def validate():
        return roc_core.roc(y, s).validate(n_resamples=1000).sensitivity.estimate

    race("Out-of-bag validation, 1,000 × 1,000 rows", validate, {"cutpointr": 150}, 0.02, y=y, s=s)

    y, a = sample("distinct", 1_000_000)
    b = a + np.random.default_rng(1).normal(size=len(a)) / 50
    targets = {"pROC roc.test": 15, "MLstatkit": 10}
    what = "Paired DeLong test, 1,000,000 rows"
    race(what, lambda: roc_core.compare(y, {"a": a, "b": b}).pairs[0].p, targets, 1e-6, y=y, a=a, b=b)

    y, columns = sample("distinct", 200)[0], np.random.default_rng(1).normal(size=(20_000, 200))
    frame, targets = pd.DataFrame(columns.T), {"roc_auc_score_loop": 20}
    what = "Ranking 20,000 columns of 200 rows"
    race(what, lambda: roc_core.rank(y, frame)["auc"].max(), targets, 1e-9, y=y, columns=columns)
