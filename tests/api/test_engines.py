import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest

import roc_core

rng = np.random.default_rng(0)
ILL = rng.random(20_000) < 0.3
RAW = pd.DataFrame(
    {
        "the outcome": np.where(rng.random(len(ILL)) < 0.01, None, np.where(ILL, "yes", "no")),
        "score": np.append((rng.normal(size=len(ILL)) + ILL).round(3)[3:], [np.inf, -np.inf, np.nan]),
        "site": rng.integers(3, size=len(ILL)),
    }
)


@pytest.fixture(scope="module", params=["duckdb", "dask", "polars", "pandas"])
def frame(request):
    if request.param != "dask":
        yield {
            "duckdb": duckdb.from_df,
            "polars": lambda raw: pl.from_pandas(raw, nan_to_null=False).lazy(),
            "pandas": pd.DataFrame,
        }[request.param](RAW)
        return
    import dask.dataframe
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster),
    ):
        yield dask.dataframe.from_pandas(RAW, npartitions=4)


def test_counts_give_the_raw_curve_and_bins_keep_their_promises(frame, command):
    table = roc_core.count_table(frame, "the outcome", "score", by="site")
    assert (list(table), table["count"].sum()) == (["the outcome", "score", "site", "count"], len(RAW))
    raw = roc_core.roc(RAW["the outcome"], RAW["score"])
    options = ("--outcome", "the outcome", "--score", "score", "--group", "site")
    counted, plain = (
        command(table.to_csv(index=False), *options, "--count", "count"),
        command(RAW.to_csv(index=False), *options),
    )
    assert [(c["auc"], c["cutoff"]) for c in counted["curves"]] == [(c["auc"], c["cutoff"]) for c in plain["curves"]]
    assert '"count" may say how many' in command.notes(table.to_csv(index=False), *options)

    for direction in ("higher", "lower"):
        raw = roc_core.roc(RAW["the outcome"], RAW["score"], direction=direction)
        table = roc_core.count_table(frame, "the outcome", "score", bin_width=0.1, direction=direction)
        binned = roc_core.roc(table["the outcome"], table["score"], counts=table["count"], direction=direction)
        assert (len(table) < 300, table["count"].sum()) == (True, len(RAW))
        assert 0 < abs(binned.auc - raw.auc) <= binned.auc_error_bound < 0.02
        for cutoff in binned.cutoffs:
            assert binned.at(cutoff).tp == raw.at(cutoff).tp and binned.at(cutoff).fp == raw.at(cutoff).fp


def test_the_bound_is_reached_when_each_bin_separates_the_classes():
    raw = pd.DataFrame({"y": [0, 1, 0, 1], "s": [0.1, 0.9, 1.1, 1.9]})
    table = roc_core.count_table(raw, "y", "s", bin_width=1)
    binned = roc_core.roc(table["y"], table["s"], counts=table["count"])
    assert binned.auc + binned.auc_error_bound == roc_core.roc(raw["y"], raw["s"]).auc == 0.75


@pytest.mark.parametrize(
    ("arguments", "keywords", "said"),
    [
        (([1], "y", "s"), {}, "data frame"),
        ((RAW, "y", "score"), {}, 'no column "y"'),
        ((RAW, "site", "the outcome"), {}, "must hold numbers"),
        ((RAW, "site", "site"), {}, "must differ"),
        ((RAW, "site", "score"), {"bin_width": 0}, "above zero"),
        ((RAW, "site", "score"), {"direction": "up"}, "higher"),
    ],
)
def test_bad_input(arguments, keywords, said):
    with pytest.raises(roc_core.Problem, match=said):
        roc_core.count_table(*arguments, **keywords)
