"""Every panel, listed by when the server fills it. docs/architecture.md says how to add one."""

from collections.abc import Callable
from dataclasses import dataclass

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.spec import Spec
from roc_core.common.arrays import Array
from roc_core.report.blocks import TextTable
from roc_core.ui.controls import Layout
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels import (
    advice,
    beforehand,
    classes,
    combine,
    compare,
    counts,
    curve,
    cutoffs,
    data,
    derived,
    design,
    export,
    follow_up,
    journal,
    layouts,
    lesson,
    model,
    names,
    outcome,
    precision,
    questions,
    ranking,
    reading,
    readout,
    rows,
    scores,
    second_file,
    settings,
    setup,
    share,
    slider,
    source,
    split_values,
    splitting,
    survival,
)
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props


@dataclass(frozen=True)
class Tab:
    """`props` is called while the tab is open. One that does not need an analysis stays usable when that fails.

    The tab is there only for a view that it `applies` to.
    """

    title: Layout
    layout: Callable[[], Layout]
    props: Callable[[PageState], Props] | None = None
    needs_analysis: bool = True
    applies: Callable[[Spec], bool] = lambda _: True


@dataclass(frozen=True)
class Dialog:
    """`props` is called while the dialog is open. `later_props` then fills its slow parts, of the class `later`."""

    layout: Callable[[], Layout]
    props: Callable[[PageState, Datasets], Props]
    later_props: Callable[[PageState], Props] | None = None


TABS = {
    "curve": Tab("Curve", curve.layout),
    "cutoff": Tab("Cutoff", cutoffs.layout, cutoffs.tab_props),
    "compare": Tab("Compare", compare.layout, compare.tab_props),
    "model": Tab("Model", model.layout, model.tab_props, applies=lambda spec: bool(spec.scores.models)),
    "precision": Tab(
        ["Precision", html.Span(" and calibration", className="wide-only")], precision.layout, precision.tab_props
    ),
    "follow-up": Tab("Follow-up", follow_up.layout, follow_up.tab_props, applies=lambda spec: bool(spec.study.time)),
    "data": Tab("Data", data.layout, data.tab_props, needs_analysis=False),
    "rows": Tab("Rows", rows.layout, rows.tab_props),
}

DIALOGS = {
    "share": Dialog(share.layout, lambda state, datasets: share.props(state, datasets.links.listed(datasets.owner))),
    "export": Dialog(export.layout, lambda state, _: export.props(state), export.later_props),
    "names": Dialog(names.layout, lambda state, _: names.props(state)),
    "lesson": Dialog(lesson.layout, lambda *_: lesson.props()),
}

# Dialogs that only collect what is typed or chosen.
FORMS = (derived.layout, counts.layout, second_file.offer_layout)

# Filled at every change, even when the analysis fails.
CONTROLS: list[Callable[[PageState], Props]] = [
    source.props,
    reading.props,
    outcome.props,
    scores.props,
    combine.props,
    classes.props,
    design.props,
    second_file.props,
    split_values.props,
    derived.props,
    layouts.props,
    setup.props,
    lambda state: settings.props(state.spec),
    lambda state: cutoffs.control_props(state.spec),
    lambda state: export.control_props(state.spec),
]

# Filled at every change that gives an analysis, from it and the slider's stops.
RESULTS: list[Callable[[Analysis, Array], Props]] = [
    lambda analysis, stops: curve.props(analysis, stops, resampled=False),
    slider.props,
    readout.props,
    advice.props,
    lambda analysis, _: survival.props(analysis),
]

# Filled by a later request, so that the curve does not wait for resampling.
RESAMPLED: list[Callable[[Analysis, Array], Props]] = [
    lambda analysis, stops: curve.props(analysis, stops, resampled=True),
    lambda analysis, _: advice.resampled_props(analysis),
]

# Filled by a later request, and again whenever the slider rests. Only views with follow-up ask.
RESTED: list[Callable[[Analysis], Props]] = [survival.rested_props]

# By id, the tables that may show only some rows. They then have the class `abridged`, and Copy asks for all.
WHOLE_TABLES: dict[str, Callable[[PageState], TextTable]] = {
    "journal": journal.whole_table,
    "ranking": ranking.whole_table,
}

# By control id, for controls that do more than set the option of their name.
EDITORS: dict[str, Editor] = (
    outcome.EDITORS
    | scores.EDITORS
    | combine.EDITORS
    | classes.EDITORS
    | design.EDITORS
    | second_file.EDITORS
    | split_values.EDITORS
    | derived.EDITORS
    | splitting.EDITORS
    | layouts.EDITORS
    | questions.EDITORS
    | setup.EDITORS
    | reading.editors("")
    | slider.EDITORS
    | cutoffs.EDITORS
    | settings.EDITORS
    | export.EDITORS
    | journal.EDITORS
    | beforehand.EDITORS
    | names.EDITORS
)
