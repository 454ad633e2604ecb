"""The curve and its area, through the Python API."""

import roc_core
from benchmarks.shapes import SHAPES, sample
from benchmarks.timing import best, duration, heading, line, peer, ratio

TARGETS = {"scikit-learn": 10, "scors": 2, "polars-ds": 2}


def run():
    heading("Curve and AUC", "Rows", "Shape", "Time", *(f"{name} (target {t}×)" for name, t in TARGETS.items()))
    for rows in (1_000_000, 10_000_000):
        for shape in SHAPES:
            y, s = sample(shape, rows)
            ours, area = best(lambda y=y, s=s: roc_core.roc(y, s).auc), roc_core.roc(y, s).auc
            cells = []
            for name, target in TARGETS.items():
                theirs, their_area = peer(name, y=y, s=s)
                assert abs(area - their_area) < 1e-6, (name, area, their_area)
                cells.append(ratio(ours, theirs, target))
            line(f"{rows:,}", shape, duration(ours), *cells)
