"""What follows the slider: the rule in words, the 2x2 table and the rates."""

from itertools import zip_longest

import numpy as np
from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE, SIGNS
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, fixed, percent, share, shortened, told_apart
from roc_core.report.goal import limits_verdict
from roc_core.report.readout import AUC, CELLS, TERMS, cell_text, interval, with_intervals
from roc_core.report.sections.study import rows_used
from roc_core.stats.curve.precision import prevalence_of
from roc_core.ui.controls import Layout, button, following
from roc_core.ui.panels import extras
from roc_core.ui.set_names import set_heading
from roc_core.ui.stops import FOLLOWING, following_texts
from roc_core.ui.view import Props, merged

LONGEST_HEADING = 28


def sentence() -> Layout:
    rule: list[Layout] = ["Predicts ", html.B(id="rule-positive"), " when ", following("condition", html.B), ". "]
    return html.P([*rule, html.Span(id="rows-used")], id="rule", className="result")


def layout() -> Layout:
    headline = [_headline("sensitivity", "tp", "positive"), _headline("specificity", "tn", "negative")]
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
            html.Div([_cells(""), html.Table(html.Tbody(rates), className="rates")], className="pair"),
            html.Div([html.P(id="assumed", className="small"), extras.layout()], id="readout-foot"),
            _validation_set(),
        ],
        className="card readout",
    )


def _cells(prefix: str) -> Layout:
    """The 2x2 table. Both sets have one, told apart by a prefix."""

    def row(side: str, *names: str) -> Layout:
        called = html.Th(id=f"{prefix}row-{side}", title=f"Called {side}")
        return html.Tr([called, *(_cell(prefix, name) for name in names)])

    classes = [html.Th(id=f"{prefix}column-{side}") for side in ("positive", "negative")]
    parts = [
        html.Caption(id=f"{prefix}cells-note", className="small"),
        html.Thead(html.Tr([html.Td(className="corner"), *classes])),
        html.Tbody([row("positive", "tp", "fp"), row("negative", "fn", "tn")]),
    ]
    return html.Table(parts, className="cells")


def _validation_set() -> Layout:
    auc = [
        html.Abbr("AUC", title=AUC.meaning),
        html.B(id="held-auc"),
        html.Span(id="held-auc-range", className="small"),
    ]
    rates = ["At this cutoff, sensitivity is ", following("held_sensitivity")]
    rates += [" and specificity ", following("held_specificity"), ". ", following("held_limits")]
    about = [html.H2(id="held-heading"), html.P(auc, className="auc"), html.P(rates, id="held-note", className="note")]
    return html.Div([_cells("held-"), html.Div(about)], id="held-readout", className="pair", hidden=True)


def _headline(name: str, hits: str, side: str) -> Layout:
    ends = html.Span(["CI ", following(f"{name}_interval")], className="unbroken")
    detail = [following(hits), " of ", html.Span(id=f"n-{side}"), " · ", ends]
    return html.Div(
        [
            html.Abbr(TERMS[name].name, title=TERMS[name].meaning),
            html.Small(id=f"{name}-set", className="of-training"),
            following(name, html.Div, id=name, className=f"headline {side}"),
            html.Div(detail, className="small"),
        ]
    )


def _cell(prefix: str, name: str) -> Layout:
    content = [following(prefix + name, html.B, id=prefix + name), html.Small(CELLS[name].name)]
    edits = ("local:rows-cell", prefix + name), ("local:rows-page", "1"), ("tab", "rows")
    opener = button(content, *edits, className="", id=f"{prefix}{name}-rows")
    return html.Td(opener, className=name, title=f"{CELLS[name].meaning} Click to list these rows.")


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


def class_headings(analysis: Analysis) -> tuple[str, str]:
    """The positive and the negative class, short, and different however alike their names begin."""
    positive, negative = analysis.brief_classes
    if analysis.spec.scores.classes:
        return positive, "the rest"
    if not analysis.spec.study.time and max(len(positive), len(negative)) > LONGEST_HEADING:
        positive, negative = told_apart(analysis.class_names, LONGEST_HEADING)
        if positive == negative:  # They differ only late in one long word.
            names = analysis.class_names
            differs_at = next((at for at, (one, other) in enumerate(zip_longest(*names)) if one != other), 0)
            start = max(0, differs_at - LONGEST_HEADING // 3)
            positive, negative = (shortened(f"…{name[start:]}", LONGEST_HEADING) for name in names)
    return positive, negative


def _cell_labels(analysis: Analysis, result: Result, prefix: str) -> dict[str, str]:
    classes = ("Event", "No event") if analysis.spec.study.time else class_headings(analysis)
    return {
        f"{prefix}column-positive": classes[0],
        f"{prefix}column-negative": classes[1],
        f"{prefix}row-positive": SIGNS[result.rule],
        f"{prefix}row-negative": SIGNS[OPPOSITE[result.rule]],
        f"{prefix}cells-note": _about_cells(result),
    }


def _validation_props(analysis: Analysis, stops: Array) -> Props:
    if (held := analysis.on_validation_set(analysis.active)) is None:
        return {"held-readout": {"hidden": True}}
    table, rates, inference = held.table_at(stops), held.rates_at(stops), analysis.spec.inference
    moving = {f"held-{cell}": list(map(cell_text, getattr(table, cell).tolist())) for cell in CELLS}
    moving |= {f"held_{name}": with_intervals(rates[name]) for name in ("sensitivity", "specificity")}
    moving["held_limits"] = limits_verdict(held, stops)
    # The readout never waits for resampling. The Cutoff tab has that interval.
    ends = "" if inference.auc_interval == "bootstrap" else f"CI {interval(held.auc)}"
    texts = _cell_labels(analysis, held, "held-") | {"held-auc": fixed(held.summary.auc), "held-auc-range": ends}
    texts["held-heading"] = set_heading(analysis.spec, is_validation=True)
    texts |= dict.fromkeys(("sensitivity-set", "specificity-set"), analysis.active.in_set)
    shown: Props = {"held-readout": {"hidden": False}, FOLLOWING: following_texts(moving)}
    return shown | {id: {"children": text} for id, text in texts.items()}


def props(analysis: Analysis, stops: Array) -> Props:
    result = analysis.active
    curve = result.curve
    spec = analysis.spec
    prevalence = (
        f"a prevalence of {share(spec.cutoffs.prevalence)}"
        if spec.cutoffs.prevalence
        else f"these rows' prevalence, {percent(prevalence_of(curve))}"
    )
    texts = {
        "rule-positive": analysis.positive,
        "rows-used": rows_used(analysis, result),
        **_cell_labels(analysis, result, ""),
        "n-positive": cell_text(np.asarray(curve.total_positive).item()),
        "n-negative": cell_text(np.asarray(curve.total_negative).item()),
        "assumed": f"{share(spec.inference.confidence)} CIs. PPV and NPV assume {prevalence}.",
    }
    shown = {id: {"children": text} for id, text in texts.items()}
    # The headings cut a long name short.
    negative = texts["column-negative"] if spec.scores.classes else analysis.negative
    whole = {"column-positive": {"title": analysis.positive}, "column-negative": {"title": negative}}
    return merged(shown, whole, _validation_props(analysis, stops))
