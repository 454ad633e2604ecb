"""Each feature through the Python API and the command line, and each shape through the command line."""

import os

import pandas as pd

import roc_core
from benchmarks.shapes import FOLDER, SHAPES, csv_of, study
from benchmarks.timing import analyze, best, duration, heading, line

SIZES = (1_000, 100_000, 10_000_000)
COLUMNS = [f"{rows:,} rows" for rows in SIZES]
MODELS = ["model1", "model2", "model3"]
DISCARDED = FOLDER / "discarded.csv"  # Gigabytes would time the disk.


def curve(frame):
    return roc_core.roc(frame["outcome"], frame["model1"])


def held_out(frame):
    is_test = frame["split"] == "test"
    return curve(frame[is_test]).at(curve(frame[~is_test]).best().value)


# What each does in Python, from the frame; and its options.
FEATURES = {
    "AUC, interval and best cutoff": (lambda f: ((c := curve(f)).auc_interval(), c.best()), []),
    "Cost and a limit": (
        lambda f: curve(f).best("cost", cost_ratio=5, max_flagged=0.1),
        ["--criterion", "cost", "--cost-ratio", 5, "--max-flagged", 0.1],
    ),
    "Validation": (lambda f: curve(f).validate(), ["--validate"]),
    "Partial AUC": (
        lambda f: curve(f).partial_auc_interval("specificity", 0.8, 1),
        ["--partial", "specificity", 0.8, 1],
    ),
    "A validation set": (held_out, ["--test", "split=test"]),
    "Three scores": (lambda f: roc_core.compare(f["outcome"], f[MODELS]), ["--score", "model2", "--score", "model3"]),
    "20 groups": (lambda f: roc_core.compare_groups([curve(g) for _, g in f.groupby("site")]), ["--group", "site"]),
    "Precision and calibration": (lambda f: ((c := curve(f)).average_precision(), c.calibration()), ["--json"]),
    "Rank all columns": (lambda f: roc_core.rank(f["outcome"], f), ["--rank"]),
    "Figure": (None, ["--figure", FOLDER / "figure.pdf"]),
    "Report": (None, ["--report", FOLDER / "report.html"]),
    "Report of three scores, 20 groups and a validation set": (
        None,
        ["--score=model2", "--score=model3", "--group=site", "--test=split=test", "--report", FOLDER / "report.html"],
    ),
    "Every cutoff as CSV": (None, ["--table", DISCARDED]),
    "Every row with its cell": (None, ["--rows", DISCARDED]),
    "Rows and scripts": (None, ["--reproduce", FOLDER / "reproduce.zip"]),
}


def run():
    DISCARDED.symlink_to(os.devnull)
    frames = {rows: pd.read_csv(study(rows, 3), engine="pyarrow") for rows in SIZES}
    heading("Features: the Python API / the whole command", "Feature", *COLUMNS)
    for name, (work, options) in FEATURES.items():
        cells = []
        for rows, frame in frames.items():
            api = duration(best(lambda work=work, frame=frame: work(frame), budget=1)) if work else "–"
            seconds, _ = analyze(study(rows, 3), "--score", "model1", *options, runs=1)
            cells.append(f"{api} / {duration(seconds)}")
        line(name, *cells)

    for rows, ending in ((10_000_000, "csv"), (400_000, "xlsx")):
        path = FOLDER / f"cutoffs.{ending}"
        seconds, _ = analyze(study(rows, 3), "--score", "model1", "--table", path, runs=1)
        print(f"\n{rows:,} cutoffs to a .{ending} file of {path.stat().st_size / 1e6:,.0f} MB: {duration(seconds)}.")
        path.unlink()

    heading("Shapes: the whole command", "Shape", *COLUMNS)
    for shape in (*SHAPES, "wide"):
        line(shape, *(duration(analyze(csv_of(shape, rows), "--score", "score", runs=1)[0]) for rows in SIZES))
