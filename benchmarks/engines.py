"""Counting 200 million generated rows inside an engine."""

import time

import dask.dataframe
import duckdb
import pandas as pd
from distributed import Client, LocalCluster

import roc_core
from benchmarks.shapes import sample
from benchmarks.timing import duration, heading, line

ROWS = 200_000_000
PARTS = 100
GENERATED = f"""
SELECT outcome, sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()) + outcome AS score
FROM (SELECT (random() < 0.3)::INT AS outcome FROM range({ROWS}))
"""


def part(seed):
    outcome, score = sample("distinct", ROWS // PARTS, seed)
    return pd.DataFrame({"outcome": outcome, "score": score})


def measure(name, frame):
    start = time.perf_counter()
    table = roc_core.count_table(frame, "outcome", "score", bin_width=0.001)
    curve = roc_core.roc(table["outcome"], table["score"], counts=table["count"])
    assert curve.n_positive + curve.n_negative == ROWS
    line(
        name, duration(time.perf_counter() - start), f"{len(table):,}", f"{curve.auc:.5f} ± {curve.auc_error_bound:.5f}"
    )


def run():
    heading(
        f"{ROWS:,} rows in bins of 0.001, generating them included",
        "Engine",
        "Time",
        "Table's rows",
        "AUC (0.76025 in theory)",
    )
    measure("DuckDB", duckdb.sql(GENERATED))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster):
        measure("Dask, two workers", dask.dataframe.from_map(part, range(PARTS), meta=part(0).head(0)))
