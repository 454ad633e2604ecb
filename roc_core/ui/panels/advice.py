"""Cautions about the result."""

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.printing import counted
from roc_core.report.notes import cautions, tied
from roc_core.ui.controls import Layout, button
from roc_core.ui.view import Props


def layout() -> Layout:
    return html.Section(
        [html.Div(id="cautions"), html.P(id="choice-note", className="of-choice")], className="card advice"
    )


def props(analysis: Analysis) -> Props:
    result = analysis.active
    warned = [
        html.P(
            [c.text, " ", c.switch_to and button(f"Use {c.switch_to} values", ("direction", c.switch_to))],
            className="caution",
        )
        for c in cautions(result)
    ]
    left_out = result.curve.n_dropped
    guessed = [
        *analysis.table.notes,
        *(note for score in analysis.rows.scores.values() for note in score.numbers.notes),
    ]
    if left_out or guessed:
        said = [f"Left out {counted(left_out, 'row')}."] * bool(left_out) + guessed[-2:]
        warned.append(html.P([" ".join(said), " ", button("See the Data tab", ("tab", "data"))]))
    flatters = "This cutoff was chosen on these rows, which flatters it."
    note = " ".join(filter(None, [tied(result), flatters])) if result.choice else ""
    return {"cautions": {"children": warned}, "choice-note": {"children": note}}
