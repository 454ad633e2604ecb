"""The Export dialog. assets/export.js downloads and copies."""

import base64

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.display import CHARTS
from roc_core.analysis.probabilities import is_probability
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import FORMATS, SIZES, rendered
from roc_core.problem import Problem
from roc_core.report.sections.journal import journal_table
from roc_core.report.writers.bundled_command import command_for_rows
from roc_core.report.writers.command import command_of
from roc_core.report.writers.methods import paragraphs
from roc_core.report.writers.summary import summary_table
from roc_core.ui.controls import Layout, checkbox, choice, data, dialog, native, options, select, shown
from roc_core.ui.panels import beforehand, names
from roc_core.ui.panels.journal import figure_cell
from roc_core.ui.set_names import set_choices
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props

PLAIN = ("chart", "style", "size", "dpi", "marks")
FOLLOW_UP_CHARTS = ("survival", "time")
PROBABILITY_CHARTS = ("calibration", "decision")
PREVIEW_PIXELS = 900


def layout() -> Layout:
    settings = [
        html.H3("Figure"),
        select("chart"),
        select("export-sets", "Sets"),
        choice("style"),
        html.Div([select("size"), select("dpi")], className="fields"),
        checkbox("export-band", "Confidence band"),
        checkbox("marks"),
        html.Div([_download(kind.upper(), f"figure.{kind}") for kind in FORMATS], className="buttons"),
        html.H3("Every cutoff"),
        html.Div([_download("CSV", "table.csv"), _download("Excel", "table.xlsx")], className="buttons"),
        html.H3("Every row, with its prediction"),
        html.Div(_download("CSV", "rows.csv"), className="buttons"),
    ]
    preview = [
        html.Img(id="export-preview", className="of-view", alt="The figure as it will be exported"),
        html.P(id="export-no-figure", className="caution of-view"),
    ]
    report = [
        html.P([html.B("Report"), html.Small("Methods, results, tables and figures in one file")]),
        names.opener("export-names"),
        html.Div([_download("Word", "report.docx", "primary"), _download("HTML", "report.html")], className="buttons"),
    ]
    return dialog(
        "export",
        "Export this view",
        html.Div(report, id="export-report"),
        beforehand.layout(),
        html.Div(
            [html.Div(settings, className="part"), html.Div(preview, className="preview-frame")], className="figure"
        ),
        _heading("Journal table", _copy("export-journal"), _download("Word", "summary.docx")),
        *_later(_table("export-journal", "Journal table")),
        _heading("Summary table", _copy("export-summary"), _download("CSV", "summary.csv")),
        *_later(_table("export-summary", "Summary table")),
        _heading("Methods and results", _copy("export-methods"), _download("Text", "methods.txt")),
        *_later(html.P(id="export-methods", className="quoted")),
        _heading(
            "Reproduce",
            _copy("export-command", "Copy the command"),
            _download("Rows and scripts (zip)", "reproduce.zip"),
        ),
        html.P("The zip file holds the rows as analysed, with scripts for Python and for R.", className="small"),
        html.Pre(id="export-command", className="quoted of-view"),
    )


def _heading(title: str, *buttons: Layout) -> Layout:
    return html.Header([html.H3(title), html.Div(buttons, className="buttons")])


def _later(content: Layout) -> list[Layout]:
    return [html.P("Being worked out…", className="small until-later"), html.Div(content, className="later")]


def _table(id: str, label: str) -> Layout:
    return native("Table", id, label=label, className="wrapped", header=[], rows=[], hasHeading=True)


def _download(label: str, name: str, className: str = "") -> Layout:
    return html.Button(label, id=f"export-{name.replace('.', '-')}", className=className, **data(downloads=name))


def _copy(id: str, label: str = "Copy") -> Layout:
    return html.Button(label, id=f"{id}-copy", **data(copies=id))


def control_props(spec: Spec) -> Props:
    return shown(spec, *PLAIN) | {
        "export-band": {"value": spec.inference.band},
        "export-sets": {"options": options(set_choices(spec, "Both, as panels A and B")), "value": spec.display.sets},
        "export-sets-field": {"hidden": not spec.study.validation or spec.display.chart != "roc"},
    }


def _charts(analysis: Analysis) -> dict[str, str]:
    """Those that apply. The chosen one stays in the list, beside the reason why it cannot be drawn."""
    absent: list[str] = []
    if not analysis.spec.study.time:
        absent += FOLLOW_UP_CHARTS
    if not any(is_probability(result) for result in analysis.results):
        absent += PROBABILITY_CHARTS
    return {name: title for name, title in CHARTS.items() if name not in absent or name == analysis.spec.display.chart}


def props(state: PageState) -> Props:
    analysis, spec = state.analysis, state.analysis.spec
    try:
        image = rendered(
            chart_of(analysis, spec.display.chart),
            spec,
            "png",
            dpi=round(PREVIEW_PIXELS * 25.4 / SIZES[spec.display.size][0]),
        )
        preview, why_not = {"src": "data:image/png;base64," + base64.b64encode(image).decode(), "hidden": False}, ""
    except Problem as problem:
        preview, why_not = {"hidden": True}, str(problem)
    is_link = state.dataset.kind == "link"
    return beforehand.props(analysis) | {
        "chart": {"options": options(_charts(analysis))},
        "export-preview": preview,
        "export-no-figure": {"children": why_not},
        "export-command": {"children": command_for_rows(analysis) if is_link else command_of(spec, state.dataset.name)},
    }


def later_props(state: PageState) -> Props:
    """The tables and the text cover every curve, and each of those may have to be resampled."""
    analysis = state.analysis
    header, *rows = summary_table(analysis).lines
    journal = journal_table(analysis)
    first = journal.name_columns
    cells = [[*row[:first], *map(figure_cell, row[first:])] for row in journal.rows]
    return {
        "export-journal": {"header": journal.header, "rows": cells, "footnotes": journal.footnotes},
        "export-summary": {"header": header, "rows": rows},
        "export-methods": {"children": str(paragraphs(analysis))},
    }


EDITORS: dict[str, Editor] = {
    "export-band": lambda state, value: changed(state.spec, band=value is True),
    "export-sets": lambda state, value: changed(state.spec, sets=value),
}
