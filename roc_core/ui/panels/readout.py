"""What follows the slider: the rule in words, the 2x2 table and the rates."""

import numpy as np
from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE, SIGNS
from roc_core.common.formatting import counted, percent, share
from roc_core.report.readout import CELLS, TERMS, cell_text
from roc_core.report.sections.study import rows_used
from roc_core.stats.curve.precision import prevalence_of
from roc_core.ui.controls import Layout, following
from roc_core.ui.view import Props


def sentence() -> Layout:
    rule: list[Layout] = ["Predicts ", html.B(id="rule-positive"), " when ", following("condition", html.B), ". "]
    return html.P([*rule, html.Span(id="rows-used")], id="rule", className="result")


def layout() -> Layout:
    headline = [_headline("sensitivity", "tp", "positive"), _headline("specificity", "tn", "negative")]
    cells = html.Table(
        [
            html.Caption(id="cells-note", className="small"),
            html.Thead(
                html.Tr(
                    [
                        html.Td(className="corner"),
                        html.Th(id="column-positive"),
                        html.Th(id="column-negative"),
                    ]
                )
            ),
            html.Tbody(
                [
                    html.Tr([html.Th(id="row-positive", title="Called positive"), _cell("tp"), _cell("fp")]),
                    html.Tr([html.Th(id="row-negative", title="Called negative"), _cell("fn"), _cell("tn")]),
                ]
            ),
        ],
        className="cells",
    )
    rates = [
        html.Tr(
            [
                html.Th(html.Abbr(term.name, title=term.meaning)),
                following(name, html.Td, id=name),
                following(f"{name}_interval", html.Td, className="small"),
            ]
        )
        for name, term in list(TERMS.items())[2:]
    ]
    return html.Section(
        [
            *headline,
            cells,
            html.Table(html.Tbody(rates), className="rates"),
            html.P(id="assumed", className="small"),
        ],
        className="card readout",
    )


def _headline(name: str, hits: str, side: str) -> Layout:
    detail = [following(hits), " of ", html.Span(id=f"n-{side}"), " · CI ", following(f"{name}_interval")]
    return html.Div(
        [
            html.Abbr(TERMS[name].name, title=TERMS[name].meaning),
            following(name, html.Div, id=name, className=f"headline {side}"),
            html.Div(detail, className="small"),
        ]
    )


def _cell(name: str) -> Layout:
    content = [following(name, html.B, id=name), html.Small(CELLS[name].name)]
    return html.Td(content, className=name, title=CELLS[name].meaning)


def _about_cells(result: Result) -> str:
    """Weighted cells can be far larger than the study, so its real size stays beside them."""
    summary = result.summary
    size = counted(summary.n_positive + summary.n_negative, "row")
    if summary.n_clusters:
        size += f" in {counted(summary.n_clusters, 'cluster')}"
    if summary.n_censored:
        size += f", {summary.n_censored:,} censored"
    if summary.is_weighted:
        return f"Weighted: {size}"
    return size if summary.n_clusters else ""


def props(analysis: Analysis) -> Props:
    result = analysis.active
    curve = result.curve
    spec = analysis.spec
    prevalence = (
        f"a prevalence of {share(spec.cutoffs.prevalence)}"
        if spec.cutoffs.prevalence
        else f"these rows' prevalence, {percent(prevalence_of(curve))}"
    )
    rows = "Choosing rows; " if spec.study.validation else ""
    classes = ("Event", "No event") if spec.study.time else analysis.brief_classes
    texts = {
        "rule-positive": analysis.positive,
        "rows-used": rows_used(analysis, result),
        "column-positive": classes[0],
        "column-negative": classes[1],
        "row-positive": SIGNS[result.rule],
        "row-negative": SIGNS[OPPOSITE[result.rule]],
        "n-positive": cell_text(np.asarray(curve.total_positive).item()),
        "n-negative": cell_text(np.asarray(curve.total_negative).item()),
        "cells-note": _about_cells(result),
        "assumed": f"{rows}{share(spec.inference.confidence)} CIs. PPV and NPV assume {prevalence}.",
    }
    return {id: {"children": text} for id, text in texts.items()}
