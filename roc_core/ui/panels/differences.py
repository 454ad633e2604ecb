"""The Compare tab's differences in AUC, with a bar for each interval: of the scores or, with only one, its groups."""

import math
from collections.abc import Sequence

from dash import html

from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import UNDEFINED, counted
from roc_core.report.differences import ci_heading, differences_table, with_shared_areas
from roc_core.report.sections.paired_tests import overall_words
from roc_core.report.variances import auc_test_name
from roc_core.stats.inference.differences import Difference
from roc_core.ui.controls import Layout
from roc_core.ui.panels import blocks


def between_scores(found: Comparisons) -> Layout:
    tests = found.between_scores
    table = with_shared_areas(differences_table("auc-tests", "", found, tests), found, tests)
    # Censoring also gives each horizon its own n.
    has_gaps = found.on_common_rows != found.scores or len({test.n_rows for test in tests}) > 1
    unit = "row" if found.analysis.spec.study.cluster else "subject"
    rows = f"the {unit}s with both scores" if has_gaps else f"the same {counted(tests[0].n_rows, unit)}"
    notes = [f"Paired {auc_test_name(found.analysis)}, on {rows}.", overall_words(found)]
    if any(map(found.is_apparent, found.scores)):
        notes.append("A model is not tested on the rows that it was fitted on.")
    lines = table.lines if has_gaps else [[pair, *rest] for pair, _, *rest in table.lines]
    return _table(found, table.kind, "Differences in AUC", lines, tests, notes, is_adjusted=len(found.scores) > 2)


def between_groups(found: Comparisons) -> Layout:
    tests, is_adjusted = found.between_groups, len(found.analysis.flow.groups) > 2
    table = differences_table("group-tests", "", found, tests)
    notes = [f"Unpaired {auc_test_name(found.analysis)}."]
    title = "Differences in AUC between groups"
    return _table(found, table.kind, title, table.lines, tests, notes, is_adjusted=is_adjusted)


def _table(
    found: Comparisons,
    id: str,
    title: str,
    lines: list[list[str]],
    tests: Sequence[Difference],
    notes: list[str],
    *,
    is_adjusted: bool,
) -> Layout:
    """Each of `lines` ends with the difference, its interval, p and Holm's p. The first is the header."""
    bars = _bars(tests)
    header: list[Layout] = [*lines[0][:-4], "", f"Difference ({ci_heading(found)})", "Holm p" if is_adjusted else "p"]
    rows: list[list[Layout]] = [
        [*about, bar, gap if ends == UNDEFINED else {"text": gap, "ends": f"({ends})"}, holm if is_adjusted else p]
        for (*about, gap, ends, p, holm), bar in zip(lines[1:], bars, strict=True)
    ]
    if not any(bars):
        header, *rows = ([*line[:-3], *line[-2:]] for line in (header, *rows))
    elif is_adjusted:
        notes = [*notes, "The intervals are not adjusted."]
    return blocks.titled_table(id, title, header, rows, footnotes=tuple(filter(None, notes)), className="open")


def _bars(tests: Sequence[Difference]) -> list[Layout]:
    """All on one scale, which includes zero."""
    places = [(0.0, test.difference.low, test.difference.estimate, test.difference.high) for test in tests]
    known = [own for own in places if all(map(math.isfinite, own))]
    start, end = min(map(min, known), default=0), max(map(max, known), default=0)
    return [
        {"bar": [round(100 * (place - start) / (end - start), 1) for place in own]}
        if own in known and end > start
        else ""
        for own in places
    ]


def hint() -> Layout:
    """In place of the table, where there is nothing to compare."""
    text = (
        "To compare scores, choose another with “+ Add a score” among the options, or pick one from the ranking below. "
        "To compare groups, add them under “Study design”."
    )
    return [html.H2("Nothing to compare yet"), html.P(text, id="compare-hint", className="note")]
