"""The page that plans a study. It needs no data, so it is a plain form and not part of the dashboard."""

from typing import Any

from dash import Dash
from flask import Blueprint, render_template, request

from roc_core.charts import plotly_renderer
from roc_core.charts.planning import planning_chart
from roc_core.problem import Problem
from roc_core.report import planning
from roc_core.stats.planning.assumptions import AIMS, OPTIONS, USES, Assumptions
from roc_core.stats.planning.solving import solve
from roc_core.ui.answers import failure
from roc_core.ui.controls import typed_number
from roc_core.ui.server.static import plotly_url

# Options with no default start with these, so that every aim opens on an answer.
EXAMPLE = {"auc": 0.8, "against": 0.7, "margin": 0.05, "width": 0.1, "sensitivity": 0.9, "specificity": 0.9}


def routes(app: Dash) -> Blueprint:
    blueprint = Blueprint("planning", __name__, template_folder="templates")

    @blueprint.get("/plan")
    def page() -> str:
        root = app.config.requests_pathname_prefix
        return render_template("plan.html", root=root, plotly=plotly_url(app), aims=AIMS, fields=_fields())

    @blueprint.post("/plan")
    def answer() -> dict[str, Any]:
        try:
            solution = solve(_assumptions(request.get_json()))
        except Problem as problem:
            return failure(problem)
        chart = planning_chart(solution)
        return {
            "texts": {
                "headline": planning.headline(solution),
                "evidence": planning.evidence(solution),
                "caution": planning.caution(solution),
                "protocol": planning.protocol(solution),
                "chart-title": chart.title,
            },
            "lists": {"notes": planning.notes(solution), "references": planning.references(solution.assumed)},
            "figure": plotly_renderer.figure(chart),
        }

    return blueprint


def _fields() -> list[dict[str, Any]]:
    fields = []
    for name, option in OPTIONS.items():
        value = EXAMPLE.get(name, getattr(Assumptions, name))
        text = f"{100 * value if option.takes == 'percent' else value:g}"
        fields.append({"name": name, "option": option, "text": text, "aims": [a for a in AIMS if name in USES[a]]})
    return fields


def _assumptions(form: Any) -> Assumptions:
    """Only the boxes of the chosen aim are read."""
    if not isinstance(form, dict) or form.get("aim") not in list(AIMS):
        raise Problem("Choose an aim.", "aim")
    values: dict[str, Any] = {}
    for name in USES[form["aim"]]:
        option, text = OPTIONS[name], str(form.get(name, "")).strip()
        if option.takes == "flag":
            values[name] = bool(text)
        elif not text:
            raise Problem(f"{option.label} is empty. Enter a number.", name)
        else:
            values[name] = typed_number(text, name, option.label, percent=option.takes == "percent")
    return Assumptions(**values)
