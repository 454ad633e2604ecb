"""From a file to the result, whole process against whole process."""

import gzip
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyreadstat

from benchmarks.shapes import FOLDER, csv_of, sample, write_csv
from benchmarks.timing import PEER_PYTHON, analyze, duration, heading, line, process, ratio

ROWS = 10_000_000
SCRIPT = """
import sys
import pandas as pd
from sklearn.metrics import roc_auc_score
frame = pd.read_csv(sys.argv[1], usecols=["outcome", "score"]).dropna()
print(roc_auc_score(frame["outcome"], frame["score"]))
"""


def pandas_and_scikit_learn(path, runs=2):
    return process(PEER_PYTHON, "-c", SCRIPT, path, runs=runs)


def messy_files():
    y, s = sample("distinct", ROWS)
    ids, text = np.arange(ROWS), pc.cast(pa.array(s), pa.string())

    def write(name, score, **options):
        return write_csv(name, {"id": ids, "outcome": y, "score": score}, **options)

    yield "semicolons, decimal commas", write("messy", pc.replace_substring(text, ".", ","), delimiter=";")
    worded = pc.binary_join_element_wise("P", pc.cast(pa.array(ids), pa.string()), "")
    yield "IDs with letters", write_csv("messy", {"id": worded, "outcome": y, "score": s})
    yield "percent signs", write("messy", pc.binary_join_element_wise(text, "%", ""))
    yield "detection limits and words", write("messy", pc.if_else(s < -2, "<-2", pc.if_else(s > 4, "lost", text)))
    with (path := write("messy", s)).open("a") as file:
        file.write("End of report\n")
    yield "a footer row", path
    write("messy", pc.ascii_lpad(text, 24), delimiter="\t")
    path.write_bytes(path.read_bytes().replace(b"\t", b" "))
    yield "aligned spaces", path
    path.write_text(csv_of("distinct", ROWS).read_text(), "utf-16")
    yield "UTF-16", path


def write_gzip(frame, path):
    frame.to_csv(FOLDER / "plain.csv", index=False)
    with (FOLDER / "plain.csv").open("rb") as plain, gzip.open(path, "wb", 1) as packed:
        shutil.copyfileobj(plain, packed)


FORMATS = {
    "csv": (100_000, lambda frame, path: frame.to_csv(path, index=False)),
    "csv.gz": (100_000, write_gzip),
    "parquet": (100_000, pd.DataFrame.to_parquet),
    "xlsx": (20_000, lambda frame, path: frame.to_excel(path, index=False, engine="xlsxwriter")),
    "ods": (2_000, lambda frame, path: frame.to_excel(path, index=False)),
    "json": (100_000, lambda frame, path: frame.to_json(path, orient="records")),
    "jsonl": (100_000, lambda frame, path: frame.to_json(path, orient="records", lines=True)),
    "sav": (100_000, pyreadstat.write_sav),
    "dta": (100_000, pyreadstat.write_dta),
    "xpt": (100_000, pyreadstat.write_xport),
}


def run():
    heading("A CSV file to its result", "Rows", "Shape", "Time", "Memory", "pandas and scikit-learn (target 2×)")
    for rows, shape in [(1_000, "distinct"), (100_000, "distinct"), (ROWS, "tied"), (ROWS, "distinct")]:
        runs = 2 if rows == ROWS else 7
        clean, memory = analyze(csv_of(shape, rows), "--score", "score", runs=runs)
        theirs, _ = pandas_and_scikit_learn(csv_of(shape, rows), runs)
        line(f"{rows:,}", shape, duration(clean), f"{memory:.0f} MB", ratio(clean, theirs, 2))

    heading("Messy files of 10,000,000 rows", "Mess", "Time", "Memory", "Against the clean file (target 3× at most)")
    for name, path in messy_files():
        seconds, memory = analyze(path, "--score", "score")
        line(
            name,
            duration(seconds),
            f"{memory:.0f} MB",
            f"{seconds / clean:.1f}×" + " **missed**" * (seconds > 3 * clean),
        )

    heading("Formats", "Format", "Rows", "Time, memory", "With ten times the rows")
    for ending, (usual, write) in FORMATS.items():
        cells = []
        for rows in (usual, 10 * usual):
            y, s = sample("distinct", rows)
            write(pd.DataFrame({"id": np.arange(rows), "outcome": y, "score": s}), FOLDER / f"t.{ending}")
            seconds, memory = analyze(FOLDER / f"t.{ending}", "--score", "score")
            cells.append(f"{duration(seconds)}, {memory:.0f} MB")
        line(ending, f"{usual:,}", *cells)
