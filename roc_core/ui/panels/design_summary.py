"""The side bar's sentence on what a row stands for."""

import re
from contextlib import suppress
from dataclasses import replace

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.subject_ids import repeated_id
from roc_core.common.formatting import counted, listed, shortened
from roc_core.problem import Problem
from roc_core.ui.controls import Layout, button
from roc_core.ui.state import PageState
from roc_core.ui.view import Props

_SUBJECT = re.compile("patient|subject|participant|user|customer|animal|donor|site|school|hospital")


def layout() -> Layout:
    return html.P(id="design-summary", className="small")


def props(state: PageState) -> Props:
    return {"design-summary": {"children": [] if state.problem else _sentence(state.analysis)}}


def _sentence(analysis: Analysis) -> list[Layout]:
    study, clustering = analysis.spec.study, analysis.flow.clustering
    if clustering:
        named = _SUBJECT.search(study.cluster[0].lower()) if len(study.cluster) == 1 else None
        count = counted(clustering.n_clusters, named[0] if named else "cluster")
        where = f"column{'s' if len(study.cluster) > 1 else ''} {listed(map(shortened, study.cluster))}"
        return [f"{count}, {'found' if analysis.is_cluster_assumed else 'named'} in {where}."]
    text = "One independent subject a row."
    if study.count:
        text = "Each row counts several independent subjects."
    elif study.weight:
        text = "One weighted subject a row."
    if not study.independent:
        return [text]
    with suppress(Problem):
        if name := repeated_id(analysis.table, replace(study, independent=False), analysis.spec.scores):
            return [f"{text} But {shortened(name)} repeats. ", button("Use it as clusters", ("independent", "false"))]
    return [text]
