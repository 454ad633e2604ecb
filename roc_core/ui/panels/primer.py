"""Explanations for a student."""

from dash import html

from roc_core.report.readout import AUC, CELLS, TERMS, Term
from roc_core.ui.controls import Layout, folded, following

YOUDEN = Term("Youden index", "Sensitivity + specificity − 1: the curve's height above the diagonal.")
INTERVAL = Term("CI", "Confidence interval: the values that these rows leave plausible.")


def layout() -> Layout:
    terms = [*TERMS.values(), *CELLS.values(), AUC, YOUDEN, INTERVAL]
    glossary = [html.Li([html.B(f"{t.name[0].upper()}{t.name[1:]}. "), t.meaning]) for t in terms]
    how = [
        html.P(
            [
                "Each cutoff gives one 2×2 table, and each table one point. Here sensitivity is ",
                *(
                    following("tp"),
                    " / (",
                    following("tp"),
                    " + ",
                    following("fn"),
                    ") = ",
                    following("sensitivity"),
                ),
                " and specificity is ",
                *(
                    following("tn"),
                    " / (",
                    following("tn"),
                    " + ",
                    following("fp"),
                    ") = ",
                    following("specificity"),
                ),
                ".",
            ]
        ),
        html.P(
            "Start with nobody called positive, at the bottom left, and ease the cutoff. The curve steps up for "
            "each positive that it passes, right for each negative, and diagonally for a tie."
        ),
        html.P(
            "Those steps cut the square into a grid, with one cell for each pair of a positive and a negative. A cell "
            "lies under the curve when the score ranks its pair the right way, so the area is the share of such pairs."
        ),
    ]
    notes = [folded("How the curve comes from the counts", *how), folded("What the terms mean", html.Ul(glossary))]
    return html.Div(notes, className="primer")
