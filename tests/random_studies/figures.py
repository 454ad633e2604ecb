"""The figures that all views must agree on, as each view states them."""

import csv
import html
import io
import math
import re

from roc_core.common.formatting import UNDEFINED, fixed, span
from roc_core.report.readout import CELLS, cell_text, joined


def curves_in_json(found):
    """In the order of the summary table: each curve, and then the same on the validation set."""
    return [own for curve in found["curves"] for own in (curve, curve["test"]) if own]


def active_in_json(found, options):
    horizon = options.get("active_horizon")
    whole = [curve for curve in found["curves"] if curve["group"] is None and curve["horizon"] == horizon]
    (active,) = [curve for curve in whole if curve["score"] == options["active"]]
    return active


def of_json(curve):
    auc, cutoff = curve["auc"], curve["cutoff"]
    ends = span(*(fixed(_number(end)) for end in auc["interval"])) if auc["interval"] else UNDEFINED
    cells = {cell: cell_text(_number(cutoff[cell])) for cell in CELLS}
    return {"AUC": joined(fixed(_number(auc["estimate"])), ends), **cells}


def _number(value):
    return math.nan if value is None else value


def of_page(page):
    """Of the training set, for which the page states them all."""
    props = page.props("resampled") if page.view["spec"]["sets"] != "validation" else _on_training_set(page)
    ends = props["auc-range"]["children"].partition(" CI ")[2]
    return {"AUC": joined(props["auc"]["children"], ends), **{cell: page.at_cutoff(cell) for cell in CELLS}}


def _on_training_set(page):
    view = page.view | {"spec": page.view["spec"] | {"sets": "training"}}
    return page.post("answer/resampled", view=view).json["props"]


def of_summary(rows):
    """For each curve in the summary table. `rows` has the cells of each row by its heading."""
    cells = {}
    for cell, term in CELLS.items():
        (cells[cell],) = [row for name, row in rows.items() if name.lower().startswith(term.name)]
    return [{"AUC": auc, **{cell: cells[cell][at] for cell in CELLS}} for at, auc in enumerate(rows["AUC"])]


def summary_in_report(report):
    """A wide table is printed in several parts."""
    rows = {}
    for part in re.findall(r"<caption>Table \d+\. Summary.*?</table>", report, re.DOTALL):
        for name, cells in re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', part):
            rows.setdefault(html.unescape(name), []).extend(map(html.unescape, re.findall("<td>(.*?)</td>", cells)))
    return rows


def text_of(report):
    return html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", report, flags=re.DOTALL))


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
