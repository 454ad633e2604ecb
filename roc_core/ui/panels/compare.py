"""The Compare tab: scores against each other, groups against each other, and all columns ranked."""

from dash import html

from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.forest import forest_chart
from roc_core.common.arrays import Array
from roc_core.report import comparing
from roc_core.report.readout import with_intervals
from roc_core.ui.controls import Layout, data, graph, table
from roc_core.ui.panels import ranking
from roc_core.ui.panels.rows import judged_switch
from roc_core.ui.state import PageState
from roc_core.ui.stops import FOLLOWING, chart_props, following_texts
from roc_core.ui.view import Props, merged

HINT = "Add a second score, or choose a group column, to compare curves."
MOST_TESTS = 5


def layout() -> Layout:
    tests = [
        html.Div(
            [html.H2(id=f"tests{i}-title"), table(f"tests{i}", f"Tests {i + 1}", "wrapped")],
            id=f"tests{i}-part",
            className="part",
            hidden=True,
        )
        for i in range(MOST_TESTS)
    ]
    groups = [html.H2("Each group at the cutoff"), table("group-rates", "Each group at the cutoff", "wrapped")]
    return [
        judged_switch("compare"),
        html.P(HINT, id="compare-hint", className="note"),
        graph("forest-chart", "Each AUC with its interval"),
        html.Div(groups, id="group-part", className="part", hidden=True),
        table("areas", "AUCs", "wrapped"),
        html.P(id="overall", className="note"),
        *tests,
        html.Div(id="compare-refresh", hidden=True),
        *ranking.layout(),
    ]


def tab_props(state: PageState) -> Props:
    found = Comparisons.shown(state.analysis)
    forest, areas, tests = forest_chart(found), comparing.areas(found), comparing.tests(found)
    props: Props = {
        "compare-hint": {"hidden": len(found.curves) > 1},
        "forest-chart-frame": {"style": {"height": 60 + 26 * len(forest.y.ticks or ())}},
        "areas": {"header": areas.header, "rows": areas.rows},
        "overall": {"children": comparing.overall(found)},
        # McNemar's test needs the rows, so it is asked for again once the slider rests.
        "compare-refresh": {"children": html.Span(**data(refreshed="")) if found.at_cutoffs else None},
    }
    for i in range(MOST_TESTS):
        props[f"tests{i}-part"] = {"hidden": i >= len(tests)}
    for i, grid in enumerate(tests):
        props[f"tests{i}-part"]["className"] = "part at-cutoff" if "McNemar" in grid.title else "part"
        props |= {f"tests{i}-title": {"children": grid.title}, f"tests{i}": {"header": grid.header, "rows": grid.rows}}
    return merged(props, chart_props("forest-chart", forest), _groups(found, state.stops), ranking.props(state))


def _groups(found: Comparisons, stops: Array) -> Props:
    rows, texts = [], {}
    for index, result in enumerate(found.analysis.groups(found.active)):
        rates = result.rates_at(stops)
        for name in ("sensitivity", "specificity"):
            texts[f"group{index}_{name}"] = with_intervals(rates[name])
        rows.append([result.name, *({"follows": f"group{index}_{name}"} for name in ("sensitivity", "specificity"))])
    return {
        "group-part": {"hidden": not rows},
        "group-rates": {"header": [str(found.analysis.spec.study.group), "Sensitivity", "Specificity"], "rows": rows},
        FOLLOWING: following_texts(texts),
    }
