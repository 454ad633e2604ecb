"""Simulated studies for models, folds and several classes, and the command without a default score."""

import json

import numpy as np
import pandas as pd

from roc_core.cli.main import main
from tests.cli.cohort import cohort

CLASSES = ("--outcome", "kind", *(f"--class-score={name}=p_{name}" for name in ("cat", "dog", "eel")))


def markers():
    rng, rows = np.random.RandomState(1), cohort()
    kind = rng.randint(3, size=160)
    rows["kind"] = np.array(["cat", "dog", "eel"])[kind]
    for position, name in enumerate(("cat", "dog", "eel")):
        rows[f"p_{name}"] = (rng.normal(size=160) + (kind == position)).round(2)
    rows["fold"] = np.arange(160) % 4
    rows["split"] = np.array(["train", "train", "valid", "test", ""])[np.arange(160) % 5]
    rows['a `b` "c"'] = rng.choice(["=x", 'say "y"', "z's"], 160)
    rows["crp"] = np.where(rows.t < -1, "<2", (rows.t + 3).round(1).astype(str))
    return rows


def run(command, rows, *options):
    """The status, and the JSON or else the message."""
    if isinstance(rows, pd.DataFrame):
        rows.to_csv(command.folder / "rows.csv", index=False)
        rows = command.folder / "rows.csv"
    outcome = () if "--outcome" in options else ("--outcome", "y")
    status = main(["analyze", str(rows), *outcome, *map(str, options), "--json"])
    out, err = command.capsys.readouterr()
    return status, err or json.loads(out)


def analysed(command, rows, *options):
    status, result = run(command, rows, *options)
    assert status == 0, result
    return result
