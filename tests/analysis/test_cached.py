"""A warm cache answers as a cold one, whatever the option."""

import numpy as np
import pandas as pd
import pytest

from roc_core.analysis import cached
from roc_core.analysis.sample import Sample
from roc_core.analysis.spec import OPTIONS
from roc_core.common import cache
from roc_core.store.records import configured_store
from roc_core.ui import answers
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from

BASE = {
    **{"outcome": "y", "positive": ["a"], "negative": ["b"], "score": ["p", "q", "grade"], "tab": "compare"},
    **{"levels": [["grade", level] for level in ("low", "mid", "high")], "group": "site", "test": [["split", "1"]]},
    **{"criterion": "cost", "cost_ratio": 2, "grey_zone": [0.8, 0.8], "partial": ["specificity", 0.5, 1]},
    **{"validate": True, "band": True, "resamples": 20, "independent": True},
}
# Another value for every option that can change a number.
CHANGES = {
    **{"outcome": "z", "positive": ["a", "c"], "negative": ["c"], "count": "n", "where": [["site", "1"]]},
    **{"test": [["split", "0"]], "group": "sex", "score": ["q", "p", "grade"], "lower": ["q"], "active": "q"},
    **{"levels": [["grade", level] for level in ("mid", "low", "high")], "cutoff": [["p", "0.5"]], "strict": True},
    **{"criterion": "f1", "min_sensitivity": 0.99, "min_specificity": 0.95, "min_ppv": 0.9, "max_flagged": 0.1},
    **{"cost_ratio": 0.3, "prevalence": 0.1, "grey_zone": [0.99, 0.99], "validate": False, "band": False},
    **{"partial": ["sensitivity", 0.5, 1], "auc_interval": "wald", "proportion_interval": "exact"},
    **{"confidence": 0.8, "resamples": 30, "seed": 1, "judge_on": "choosing", "axis": "fpr"},
    **{"delimiter": ";", "decimal": ",", "encoding": "utf-16", "header_row": 2},
    **{"derive": [["r", "p * q"]], "missing": [["grade", "low"]], "percent": ["p"]},
    **{"measured": [["n", "1"]], "below": [["n", "3"]], "above": [["n", "1"]]},
    **{"footer_rows": 3, "transpose": True, "class_columns": ["p", "q"]},
    **{"cluster": ["ward"], "independent": False, "weight": "n", "band_interval": "bootstrap"},
    **{"time": "q", "horizon": [0.7], "competing": ["c"], "active_horizon": 0.6},
    **{"model": [["m", "p"], ["m", "t"]], "fold": "site", "train": [["ward", "0"], ["ward", "1"], ["ward", "2"]]},
    "class_score": [["a", "q"], ["b", "p"], ["c", "t"]],
}
FOLLOW_UP = {"time": "t", "horizon": [0.4, 0.6], "score": ["p", "grade"], "group": None}
# What else an option needs, to have any effect.
NEEDS = dict.fromkeys(["time", "horizon", "competing", "active_horizon"], FOLLOW_UP) | {
    "cluster": {"independent": False},
    "model": {"model": [["m", "p"], ["m", "q"]]},
    "fold": {"fold": "sex", "group": None},
    "train": {"test": [["ward", str(ward)] for ward in range(20, 30)]},
    "class_score": {"class_score": [["a", "p"], ["b", "q"], ["c", "t"]], "score": [], "levels": []},
}
WITHOUT_NUMBERS = {
    "chart",
    "style",
    "size",
    "dpi",
    "marks",
    *("prespecified", "fixed_before", "fixed_after", "label", "unit", "title", "sets", "extra", "probability"),
    *("smooth", "margin"),
    "tab",
    "sheet",
    "ignore_weights",
    "all_tables",
    "test_file",  # It makes another table, which has a cache of its own.
}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rng, size = np.random.default_rng(0), 240
    y = rng.choice([*"abc"], size)
    p, q = (1 / (1 + np.exp(rng.normal(size=size) - 2 * (y == "a"))) for _ in "pq")
    columns = {"y": y, "z": np.roll(y, 1), "p": p.round(4), "q": q.round(4), "n": rng.integers(1, 4, size)}
    columns["grade"] = np.array(["low", "mid", "high"])[rng.integers(2, size=size) + (y == "a")]
    columns |= {name: rng.integers(2, size=size) for name in ("site", "sex", "split")}
    columns |= {"t": rng.random(size).round(3), "ward": np.arange(size) % 30, "patient": np.arange(size) // 2}
    path = tmp_path_factory.mktemp("cached") / "table.csv"
    pd.DataFrame(columns).to_csv(path, index=False)
    return path


def ask(table, channel, edits=(), **options):
    view = {"data": f"file:{table.name}", "spec": {"format": 2, **options}}
    request = request_from({"view": view, "edits": edits, "local": {"ranking": "high"}})
    try:
        return repr(answers.channels()[channel](request, Datasets(configured_store(), "nobody", table)))
    except ValueError as problem:
        return str(problem)


def whole_page(table, **options):
    tabs = [ask(table, "tab", **options | {"tab": tab}) for tab in ("cutoff", "compare", "precision", "data")]
    return [ask(table, "resampled", **options), *tabs]


def forget_everything():
    for key in cache.source_keys():
        cache.forget(key)


def test_every_option_is_tried():
    assert CHANGES.keys() | WITHOUT_NUMBERS == OPTIONS.keys()


@pytest.mark.parametrize("name", CHANGES)
def test_a_warm_cache_answers_as_a_cold_one(table, name):
    options = BASE | NEEDS.get(name, {})
    before = whole_page(table, **options)
    warm = whole_page(table, **options | {name: CHANGES[name]})
    forget_everything()
    assert whole_page(table, **options | {name: CHANGES[name]}) == warm != before


def test_a_typed_cutoff_counts_no_other_score_again(table, monkeypatch):
    options = {"outcome": "y", "positive": ["a"], "negative": ["b"], "score": ["p", "q", "n"], "band": True}
    ask(table, "view", **options)
    # As on long columns: the table, its columns, the samples and the curves have all been pushed out.
    is_long = lambda value: hasattr(value, "keys") or hasattr(value, "values") or isinstance(value, Sample)  # noqa: E731
    small, large = cache._tiers()
    large.clear()
    for key in [key for key, value in small.items() if is_long(value)]:
        del small[key]
    counted, count = [], cached.Sample.curve
    monkeypatch.setattr(Sample, "curve", lambda self, score, *rest: counted.append(score) or count(self, score, *rest))
    assert "'drawn': True" in ask(table, "view", [("cutoff", "0.5")], **options)
    assert counted == ["p"]
