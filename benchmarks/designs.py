"""Weights, clusters and follow-up, through the Python API and the command."""

import numpy as np
import pyarrow as pa
import pyarrow.csv

import roc_core
from benchmarks.inference import race
from benchmarks.shapes import FOLDER, sample
from benchmarks.timing import analyze, duration, heading, line

HORIZONS = [0.3, 0.6, 1.2]


def followed(rows):
    rng = np.random.default_rng(rows)
    s = rng.normal(size=rows)
    event, censor = rng.exponential(size=rows) / np.exp(s), rng.exponential(2, rows)
    return {"y": event < censor, "s": s, "time": np.minimum(event, censor)}


def run():
    heading("Study designs", "What", "Time", "Peer", "Faster by", "Target")
    y, s = sample("distinct", 1_000_000)
    w, targets = np.random.default_rng(0).lognormal(size=len(y)), {"scikit-learn": 4, "scors": 1}
    race("Weighted AUC, 1,000,000 rows", lambda: roc_core.roc(y, s, weights=w).auc, targets, 1e-9, y=y, s=s, w=w)

    def curves(study):
        return roc_core.time_roc(study["y"], study["s"], study["time"], horizons=HORIZONS)

    large, small = followed(1_000_000), followed(100_000)
    what = "Three horizons, 1,000,000 rows"
    race(what, lambda: np.mean([own.auc for own in curves(large)]), {"scikit-survival": 10}, 1e-5, **large)
    what = "The same with intervals, 100,000 rows"
    race(what, lambda: np.mean([own.auc_interval() for own in curves(small)]), {"riskRegression": 10}, 1e-4, **small)

    heading("The whole command, on 10,000,000 rows", "Design", "Time", "Peak memory")
    study, path = followed(10_000_000), FOLDER / "designs.csv"
    rng, rows = np.random.default_rng(0), len(study["y"])
    columns = {"outcome": study["y"].astype(int), "score": study["s"], "time": study["time"].round(4)}
    columns |= {"w": rng.lognormal(size=rows).round(3), "site": rng.integers(rows // 4, size=rows)}
    pyarrow.csv.write_csv(pa.table(columns), path)
    designs = {"Independent rows": [], "Clusters": ["--cluster", "site"], "Weights": ["--weight", "w"]}
    for name, options in (designs | {"Follow-up": ["--time", "time", "--horizon", "0.6"]}).items():
        seconds, megabytes = analyze(path, "--score", "score", *options, runs=1)
        line(name, duration(seconds), f"{megabytes:,.0f} MB")
