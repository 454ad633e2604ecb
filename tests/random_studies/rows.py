"""Works the result out again from the exported rows, the slow and obvious way."""

import operator

import numpy as np
import pytest

from roc_core.report.readout import CELLS

DIFFER = "The rows and JSON differ"
RULES = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def check_rows(rows, curve, table, options):
    """`curve` is the JSON of the active score."""
    cells = np.array([row[_cell_column(rows[0], curve)] for row in rows])
    is_held = np.array(table.cells["set"]) == "test" if "test" in options else np.zeros(len(rows), bool)
    scores = _scores(rows, curve["score"], table)
    is_plain = curve["score"] not in (table.names["grade"], table.names["limited"])  # Its cells are its values.
    _check_set(curve, np.where(is_held, "", cells), scores, is_plain, table, options)
    if curve["test"]:
        _check_set(curve["test"], np.where(is_held, cells, ""), scores, is_plain, table, options)


def _cell_column(row, curve):
    """With several scores or horizons, each has a column of its own."""
    if "cell" in row:
        return "cell"
    names = [name for name in row if name.startswith(f"cell ({curve['score']}")]
    (name,) = names if len(names) == 1 else [own for own in names if own.endswith(f" {curve['horizon']:g})")]
    return name


def _scores(rows, name, table):
    for column, values in table.scores.items():
        if table.names[column] == name:
            return values
    return np.array([float(row[name] or "nan") for row in rows])  # A model's.


def _check_set(curve, cells, scores, is_plain, table, options):
    tp, fp, fn, tn = (cells == term.name for term in CELLS.values())
    sizes = _column(table, "count") if "count" in options else np.ones(len(cells))
    assert (sizes[tp | fn].sum(), sizes[fp | tn].sum()) == (curve["n_positive"], curve["n_negative"]), DIFFER
    cutoff = curve["cutoff"]
    if is_plain:
        is_called = RULES[cutoff["rule"]](scores, float(cutoff["value"]))
        assert is_called[tp | fp].all() and not is_called[fn | tn].any(), DIFFER
    if "time" in options:  # The weights for censoring are not exported.
        return
    weights = sizes
    if "weight" in options:
        weights = _column(table, "weight")  # The 2x2 table scales them to average 1.
        weights /= weights[tp | fp | fn | tn].mean() if (tp | fp | fn | tn).any() else 1
    totals = [weights[cell].sum() for cell in (tp, fp, fn, tn)]
    assert totals == pytest.approx([cutoff[cell] for cell in CELLS]), DIFFER
    if curve["auc"]["estimate"] is not None:
        keys = scores if cutoff["rule"].startswith(">") else -scores
        assert _auc(keys, weights, tp | fn, fp | tn) == pytest.approx(curve["auc"]["estimate"]), DIFFER


def _column(table, name):
    return np.array([float(cell or 0) for cell in table.cells[name]])


def _auc(scores, weights, is_positive, is_negative):
    positives, negatives = scores[is_positive, None], scores[is_negative]
    wins = (positives > negatives) + 0.5 * (positives == negatives)
    return np.average(wins, weights=np.outer(weights[is_positive], weights[is_negative]))
