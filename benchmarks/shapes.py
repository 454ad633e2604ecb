"""Seeded inputs of many shapes, as arrays and as files."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

SHAPES = ("distinct", "tied", "skewed", "sorted", "rare", "text labels", "many missing", "float32", "half zeros")
SCRATCH = tempfile.TemporaryDirectory(prefix="roc-benchmarks-")
FOLDER = Path(SCRATCH.name)


def sample(shape, rows, seed=0):
    rng = np.random.default_rng([seed, rows])
    y = rng.random(rows) < (max(0.001, 10 / rows) if shape == "rare" else 0.3)
    s = rng.normal(size=rows) + y
    if shape == "tied":
        s = s.round(1)
    if shape == "skewed":
        s = np.exp(3 * s)
    if shape == "float32":
        s = s.astype(np.float32)
    if shape == "half zeros":
        s = np.maximum(s - np.median(s), 0)
    if shape == "sorted":
        order = np.argsort(s)
        y, s = y[order], s[order]
    if shape == "many missing":
        s[rng.random(rows) < 0.4] = np.nan
    return np.where(y, "case", "control") if shape == "text labels" else y.astype(np.int64), s


def write_csv(name, columns, **options):
    path = FOLDER / f"{name}.csv"
    table = pa.table({key: pa.array(values, from_pandas=True) for key, values in columns.items()})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none", **options))
    return path


@cache
def csv_of(shape, rows):
    """An outcome, a score and an identifier; the "wide" shape has 20,000 more columns at most."""
    y, s = sample(shape, rows)
    rng = np.random.default_rng(1)
    extra = min(20_000, 20_000_000 // rows) if shape == "wide" else 0
    others = {f"other{i}": rng.normal(size=rows).round(3) for i in range(extra)}
    return write_csv(f"{shape}-{rows}", {"id": np.arange(rows), "outcome": y, "score": s, **others})


@cache
def study(rows, scores=8):
    """Several predicted probabilities, 20 sites and a train/test split."""
    y, s = sample("distinct", rows)
    rng = np.random.default_rng(2)
    models = {f"model{i}": 1 / (1 + np.exp(1.3 - s - rng.normal(size=rows) * i / 4)) for i in range(1, scores + 1)}
    split = np.where(rng.random(rows) < 0.3, "test", "train")
    return write_csv(
        f"study-{rows}-{scores}", {"outcome": y, **models, "site": rng.integers(20, size=rows), "split": split}
    )
