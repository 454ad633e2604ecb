"""Explanations for a student."""

from dash import html

from roc_core.report.readout import AUC, CELLS, TERMS, Term
from roc_core.ui.controls import Layout, folded
from roc_core.ui.panels import lesson

YOUDEN = Term("Youden index", "Sensitivity + specificity − 1: the curve's height above the diagonal.")
INTERVAL = Term("CI", "Confidence interval: the values that these rows leave plausible.")


def layout() -> Layout:
    terms = [*TERMS.values(), *CELLS.values(), AUC, YOUDEN, INTERVAL]
    glossary = [html.Li([html.B(f"{t.name[0].upper()}{t.name[1:]}. "), t.meaning]) for t in terms]
    return html.Div([lesson.opener(), folded("What the terms mean", html.Ul(glossary))], className="primer")
