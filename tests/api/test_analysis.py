import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from matplotlib.figure import Figure

import roc_core
from roc_core.analysis.display import CHARTS
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.common import cache
from roc_core.report.exports import EXPORTS

LIBRARIES = [pd.DataFrame, pl.from_pandas, pa.table]


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    y = rng.random(60) < 0.5
    grade = pd.Categorical.from_codes(y + rng.integers(2, size=60), ["low", "mid", "high"], ordered=True)
    s = (0.3 * y + 0.6 * rng.random(60)).round(1).astype("float32")
    return pd.DataFrame({"y": y, "s": s, "t": rng.random(60), "grade": grade, "site": [1, 2, 3] * 20, "x": [[1]] * 60})


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_frame_gives_what_the_command_gives_for_parquet(library, frame, command):
    flags = "--score s --score t --group site --where site=1 --where site=2 --cutoff 0.7 --cutoff 0.5 --rank"
    options = {"score": ["s", "t"], "group": "site", "where": {"site": [1, 2]}, "cutoff": [0.7, 0.5], "rank": True}
    analysis = roc_core.analyze(library(frame), outcome="y", positive=1, **options)
    assert analysis.to_dict() == command(frame.to_parquet(), *flags.split(), "--positive", "true")
    assert analysis.summary()["auc"].tolist() == [curve["auc"]["estimate"] for curve in analysis.to_dict()["curves"]]


def test_ordered_categoricals_and_mixed_columns(frame):
    expected = roc_core.roc(frame["y"], frame["grade"].cat.codes).auc
    enum = pl.from_pandas(frame).with_columns(pl.col("grade").cast(pl.String).cast(pl.Enum(["low", "mid", "high"])))
    binned = frame.assign(grade=pd.cut(frame["grade"].cat.codes, 3))
    mixed = frame.assign(grade=[code or "<0.5" for code in frame["grade"].cat.codes])
    for data in (frame, pa.table(frame), enum, binned, mixed):
        assert roc_core.analyze(data, outcome="y", score="grade").summary()["auc"][0] == expected


def test_later_changes_alter_nothing(frame, tmp_path):
    values = frame["t"].to_numpy(copy=True)
    frame.to_parquet(path := tmp_path / "t.parquet")
    made = [roc_core.analyze(d, outcome="y", score="t") for d in (frame, path, pa.table({"y": frame.y, "t": values}))]
    expected = roc_core.roc(frame["y"], values).auc
    frame.loc[:, "t"], values[:] = 0.0, 0
    path.write_bytes(b"gone")
    for key in cache.source_keys():
        cache.forget(key)
    assert [analysis.to_dict()["curves"][0]["auc"]["estimate"] for analysis in made] == [expected] * 3


def test_every_option_is_a_keyword(frame):
    defaults = {name: Spec().value_of(name) for name in OPTIONS}
    assert len(roc_core.analyze(frame, **defaults | {"outcome": "y", "score": "s"}).summary()) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"groups": "site"}, 'Did you mean "group"'),
        ({"auc_interval": "delong"}, "auc_interval"),
        ({"group": ["site"]}, "not a list"),
        ({"where": {"site": []}}, "No value"),
        ({"confidence": "high"}, "confidence"),
    ],
)
def test_refusals(frame, options, said):
    with pytest.raises(roc_core.Problem, match=said):
        roc_core.analyze(frame, outcome="y", score="s", **options)


def test_charts_exports_and_html(frame, tmp_path):
    analysis = roc_core.analyze(
        frame.rename(columns={"s": "<s>"}), outcome="y", score="<s>", test={"site": 3}, probability="<s>"
    )
    assert analysis.summary()["set"].tolist() == ["training", "validation"]
    timed = roc_core.analyze(frame, outcome="y", score="s", positive=True, negative=False, time="t", horizon=0.5)
    for name in CHARTS:
        ax = Figure().add_subplot()
        assert (timed if name in ("time", "survival") else analysis).plot(name, ax=ax) is ax and ax.has_data()
    for what, export in EXPORTS.items():
        assert analysis.save(tmp_path / f"{what}.{next(iter(export.writers))}").stat().st_size
    assert (tmp_path / "summary.csv").read_bytes() == analysis.save(tmp_path / "a.csv", "summary").read_bytes()
    html = analysis._repr_html_()
    assert "<img" in html and "&lt;s&gt;" in html and "<s>" not in html
