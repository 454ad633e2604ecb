"""The journal table on the Compare tab, and the choice of its further columns."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.display import EXTRAS
from roc_core.analysis.result import Result
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.charts.chart import style
from roc_core.report.blocks import TextTable
from roc_core.report.sections.journal import journal_table
from roc_core.report.sets import all_results
from roc_core.ui.controls import Layout, aria, button
from roc_core.ui.panels import blocks, folding
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

MOST_ROWS_UNFOLDED = 24  # With more, the groups' rows are left to a fold.


def layout() -> Layout:
    return html.Div(id="journal-card", className="card")


def props(state: PageState) -> Props:
    analysis, results = state.analysis, all_results(state.analysis)
    has_fold = bool(state.spec.study.group) and len(results) > MOST_ROWS_UNFOLDED
    is_abridged = has_fold and not folding.is_open(state, "journal-groups")
    if is_abridged:
        results = [result for result in results if result.group is None]
    table = journal_table(analysis, results)
    rows = [
        [_name(analysis, result, row[0]), *row[1 : table.name_columns], *map(figure_cell, row[table.name_columns :])]
        for result, row in zip(results, table.rows, strict=True)
    ]
    is_choosing = folding.is_open(state, "columns")
    openers = [folding.link("columns", "Columns", is_open=is_choosing)]
    if has_fold:
        title = "Show groups" if is_abridged else "Hide groups"
        openers.insert(0, folding.link("journal-groups", title, is_open=not is_abridged))
    classes = {"open": True, "stacked": state.spec.display.extras, "abridged": is_abridged}
    part = blocks.titled_table(
        "journal",
        table.title,
        table.header,
        rows,
        footnotes=table.footnotes,
        refreshed=True,
        className=" ".join(name for name, applies in classes.items() if applies),
        action=html.Div(openers, id="journal-openers"),
        above=_toggles(state.spec) if is_choosing else None,
    )
    return {"journal-card": {"children": part}}


def whole_table(state: PageState) -> TextTable:
    return journal_table(state.analysis)


def _name(analysis: Analysis, result: Result, text: str) -> Layout:
    # The chart gives groups and further horizons colours of their own.
    if analysis.spec.study.group or result.horizon != analysis.active.horizon:
        return text
    return {"text": text, "colour": style(analysis.spec.scores.columns.index(result.score))[0]}


def figure_cell(text: str) -> Layout:
    """An estimate is set in bold, and its interval small."""
    value, bracket, ends = text.partition(" (")
    return {"text": value, "ends": f"({ends}"} if bracket and " " not in value else text


def _toggles(spec: Spec) -> Layout:
    toggles = [
        button(label, ("toggle-extra", name), className="", **aria(pressed=str(name in spec.display.extras).lower()))
        for name, label in EXTRAS.items()
    ]
    return html.Div(toggles, id="journal-columns", className="toggles", role="group", **aria(label="Further columns"))


def _toggle(state: PageState, name: Value) -> Spec:
    chosen = set(state.spec.display.extras) ^ {str(name)}
    return changed(state.spec, extra=[own for own in EXTRAS if own in chosen])


EDITORS: dict[str, Editor] = {"toggle-extra": _toggle}
