"""How far the result can be trusted: cautions, the spread over folds and the out-of-bag figures."""

from dataclasses import replace

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed
from roc_core.report.blocks import Note
from roc_core.report.goal import binding
from roc_core.report.sections.cutoff import per_thousand, tied
from roc_core.report.sections.folds import FoldsSection
from roc_core.report.sections.out_of_bag import validation_parts
from roc_core.report.sections.study import n_used
from roc_core.report.writers.notes import cautions, data_notes
from roc_core.ui.controls import Layout, button, following, to_manual
from roc_core.ui.stops import FOLLOWING, following_texts
from roc_core.ui.view import Edit, Props


def layout() -> Layout:
    judged = [
        html.Span(id="choice-note"),
        html.Span(id="validation"),
        html.Span("Resampling…", className="resampling"),
    ]
    content = [
        html.Div(id="cautions"),
        html.P(judged, className="of-choice"),
        html.P(id="binding", className="of-choice"),
        following("in_use", html.P),
        html.P(
            "This cutoff is your own. If you picked it by looking at these rows, they flatter it.",
            id="own-note",
            className="of-own",
        ),
        html.P(id="reading-note", className="small"),
    ]
    return html.Section(content, className="card advice")


def props(analysis: Analysis, stops: Array) -> Props:
    result, spec = analysis.active, analysis.spec
    warned = _of_every_score(analysis)
    # A caution with a remedy may mean that every number is wrong, so it goes above the results.
    urgent = [html.P([c.text, " ", button(c.remedy, *edits)], className="caution") for c, edits in warned if c.remedy]
    urgent += [html.P([note.text, " ", button(note.remedy, note.edit)]) for note in data_notes(analysis) if note.remedy]
    texts = {"in_use": per_thousand(result, stops)} if spec.cutoffs.prevalence else {}
    if folds := FoldsSection().summary_rows(result):
        urgent.append(html.P([part for name, text in folds.items() for part in (f"{name}: ", html.B(text), ". ")]))
    rows = f"the {result.set_name}" if result.set_name else "these rows"
    flatters = f"This cutoff was chosen on {rows}, which flatters it. "
    return {
        "urgent": {"children": urgent},
        "cautions": {"children": [html.P(c.text, className="caution") for c, _ in warned if not c.remedy]},
        "binding": {"children": " ".join(filter(None, [binding(result), tied(result)]))},
        "choice-note": {"children": flatters},
        "validation": {"children": []},
        "reading-note": {"children": _about_reading(analysis)},
        FOLLOWING: following_texts(texts),
    }


def _of_every_score(analysis: Analysis) -> list[tuple[Note, list[Edit]]]:
    """Each caution once, with its remedy's edits. One that is not of all scores says whose it is."""
    owners: dict[Note, list[Result]] = {}
    for result in sorted(analysis.results, key=lambda own: own is not analysis.active):
        for note in dict.fromkeys(cautions(analysis, result)):
            if note.edit[0] != "active":  # That one only points to another score, which tells its own.
                owners.setdefault(note, []).append(result)
    found = []
    for note, results in owners.items():
        edits: list[Edit] = [note.edit]
        if len(results) < len(analysis.results):
            edits.insert(0, ("active", results[0].score))  # A remedy acts on the score under the slider.
            if not all(f'"{own.scale.name}"' in note.text for own in results):
                note = replace(note, text=f"{listed(own.name for own in results)}: {note.text}")
        found.append((note, edits))
    return found


def resampled_props(analysis: Analysis) -> Props:
    parts = [html.B(part) if position % 2 else part for position, part in enumerate(validation_parts(analysis.active))]
    return {"validation": {"children": parts and [*parts, " ", to_manual("How is this found?", "methods")]}}


def _about_reading(analysis: Analysis) -> list[Layout]:
    result = analysis.active
    left_out = analysis.flow.n_total - analysis.flow.n_filtered - n_used(analysis, result)
    # The rule above the chart already names the positive class, and rows left out are summed up here.
    notes = [note for note in data_notes(analysis) if not note.remedy]
    said = [note.text for note in notes if note.kind not in ("positive-class", "left-out")][-2:]
    if left_out:
        said.insert(0, f"Left out {counted(left_out, 'row')}.")
    return [" ".join(said), " ", button("See the Data tab", ("tab", "data"))] if said else []
