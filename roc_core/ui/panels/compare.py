"""The Compare tab: the verdict, the curves, their differences and the journal table. The rest is folded."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from dash import html

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.roc import roc_chart
from roc_core.common.progress import step
from roc_core.report import sections
from roc_core.report.blocks import Block, Context
from roc_core.report.differences import reversed_words
from roc_core.report.sections.base import Section
from roc_core.report.sections.folds import FoldsSection
from roc_core.report.sections.forest import ForestSection
from roc_core.report.sections.groups import GroupsSection
from roc_core.report.sections.margin import MarginSection
from roc_core.report.sections.multiclass import MulticlassSection
from roc_core.report.sections.paired_tests import PairedTestsSection
from roc_core.report.sections.validation import ValidationSection
from roc_core.report.sets import which_rows
from roc_core.report.verdict import verdict
from roc_core.ui.controls import Layout, box, button, graph, shown
from roc_core.ui.panels import blocks, differences, folding, journal, judged_set, ranking
from roc_core.ui.state import PageState
from roc_core.ui.stops import chart_props
from roc_core.ui.view import Props, merged


@dataclass(frozen=True)
class Fold:
    """It holds a section's blocks: those of these `kinds`, or else all."""

    title: str
    section: Section
    applies: Callable[[Comparisons], object]
    kinds: tuple[str, ...] = ()


FOLDS = {
    "one-sided": Fold("Is one no worse than another?", MarginSection(), lambda found: found.has_pairs),
    "rates": Fold(
        "Differences in sensitivity and specificity",
        PairedTestsSection(),
        lambda found: found.has_pairs,
        ("sensitivity-tests", "specificity-tests"),
    ),
    "partial-areas": Fold(
        "Differences in partial AUC",
        PairedTestsSection(),
        lambda found: found.has_pairs and found.analysis.spec.inference.partial_range,
        ("partial-auc-tests",),
    ),
    "by-group": Fold("Groups", GroupsSection(), lambda found: found.analysis.spec.study.group),
    "by-fold": Fold("Within the folds", FoldsSection(), lambda found: found.analysis.spec.study.fold),
    "by-class": Fold(
        "Confusion matrix",
        MulticlassSection(),
        lambda found: found.analysis.spec.scores.classes,
        ("multiclass-answer", "confusion-matrix"),
    ),
    "held-cells": Fold(
        "Counts in the validation set", ValidationSection(), lambda found: found.analysis.spec.study.validation
    ),
    "all-areas": Fold("Each AUC with its interval", ForestSection(), lambda found: len(found.curves) > 1),
}


def layout() -> Layout:
    margin = [
        box("margin", "Margin, in AUC", "Such as 0.05"),
        html.P(id="margin-help", className="small"),
    ]
    folds = [
        folding.layout(name, fold.title, *(margin if name == "one-sided" else ()), blocks.layout(name))
        for name, fold in FOLDS.items()
    ]
    curves = [html.H2("ROC curves", id="compare-title"), graph("compare-chart", "ROC curves, with their cutoffs")]
    tests = [html.Div(id="differences", className="part"), html.Div([*folds, ranking.layout()], id="compare-folds")]
    return [
        html.Header([html.P(id="verdict"), judged_set.switch("compare")]),
        html.P(id="reversed-caution", className="note caution"),
        html.Div([html.Div(curves, className="card"), html.Div(tests, className="card")], id="compare-top"),
        journal.layout(),
        html.Div(id="compare-blocks", className="card part"),
    ]


def tab_props(state: PageState) -> Props:
    context = Context.of(state.analysis, "page", state.stops)
    found, placed = context.comparisons, {type(fold.section) for fold in FOLDS.values()}
    said = verdict(found)
    others = (own for own in sections.SECTIONS if own.tab == "compare" and type(own) not in placed)
    return merged(
        {
            "verdict": {"children": [said.opening, html.B(said.subject), said.rest]},
            "reversed-caution": {"children": reversed_words(found) if found.has_pairs else ""},
            "margin-help": {"children": _margin_help(state)},
        },
        shown(state.spec, "margin"),
        _curves(found),
        _differences(context),
        journal.props(state),
        *(_fold(state, context, name, fold) for name, fold in FOLDS.items()),
        {"held-cells-opener": {"children": f"Counts in the {state.spec.names.of_set(True)}"}},
        ranking.props(state),
        blocks.filled("compare-blocks", (block for own in others for block in own.blocks(context))),
    )


def _curves(found: Comparisons) -> Props:
    spec = found.analysis.spec
    judged = spec.with_options(sets="validation" if found.is_validation else "training", band=False)
    analysis = replace(found.analysis, spec=judged)
    chart = roc_chart(analysis, np.array([analysis.active.cutoff]), resampled=False, on_page=True)
    # With no slider in sight, no curve is the main one, and a click must not move a cutoff.
    chart = replace(
        chart,
        series=[replace(series, cutoffs=None) for series in chart.series],
        cursors=[replace(cursor, is_main=False) for cursor in chart.cursors],
    )
    title = "ROC curves" if len(found.curves) > 1 else "ROC curve"
    if spec.study.group:
        title += f" of {found.active.name} by group"
    return chart_props("compare-chart", chart) | {"compare-title": {"children": title + which_rows(found)}}


def _differences(context: Context) -> Props:
    found = context.comparisons
    if found.analysis.spec.scores.classes:
        return blocks.filled("differences", _of_kinds(MulticlassSection().blocks(context), ("multiclass",)))
    if found.has_pairs:
        content = differences.between_scores(found)
    else:
        content = differences.between_groups(found) if found.between_groups else differences.hint()
    return {"differences": {"children": content}}


def _fold(state: PageState, context: Context, name: str, fold: Fold) -> Props:
    found = context.comparisons
    at_first = name == "by-class" or (name == "one-sided" and state.spec.inference.margin is not None)
    applies = bool(fold.applies(found))
    is_open = applies and folding.is_open(state, name, at_first=at_first)
    with step(fold.title):
        content = _of_kinds(fold.section.blocks(context), fold.kinds) if is_open else []
    if not (found.has_pairs or state.spec.scores.classes):  # The groups' tests then stand above the folds.
        content = [block for block in content if block.kind != "group-tests"]
    return folding.props(name, applies=applies, is_open=is_open) | blocks.filled(f"{name}-blocks", content)


def _of_kinds(found: Iterable[Block], kinds: tuple[str, ...]) -> list[Block]:
    return [block for block in found if not kinds or block.kind in kinds]


def _margin_help(state: PageState) -> list[Layout]:
    return [
        "How much worse the first score of a pair may be. Enter 0 for a one-sided test that it is better. ",
        button("Reverse the scores' order", ("score", list(reversed(state.spec.scores.columns)))),
    ]
