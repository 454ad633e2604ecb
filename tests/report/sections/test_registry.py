"""A section that is added to the tuple reaches every view."""

import json

import numpy as np
import pytest
from plotly.io.json import to_json_plotly

from roc_core.charts.chart import Chart, Series, unit_axis
from roc_core.report import sections
from roc_core.report.blocks import Figure, Note, Text, TextTable
from roc_core.report.sections.base import Section
from roc_core.store.records import configured_store
from roc_core.ui import answers
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from
from tests.cli.test_analyze import FARE
from tests.report.page import element
from tests.servers import TITANIC


def boost(result):
    return 2 * result.summary.auc


class BoostSection(Section):
    tab = "compare"

    def json(self, comparisons):
        return {"best_boost": max(map(boost, comparisons.scores))}

    def curve_json(self, result):
        return {"boost": boost(result)}

    def summary_rows(self, result):
        return {"Boost row": f"{boost(result):.2f}"}

    def terminal_lines(self, analysis, result):
        yield f"Boost line {boost(result):.2f}"

    def blocks(self, context):
        chart = Chart(
            "Boost", unit_axis("Boost axis"), unit_axis("y"), [Series(np.array([0.0, 1]), np.array([0.0, 1]))]
        )
        yield TextTable(
            "boosts", "Boost table", ["Score", "Boost"], [["Fare", f"{boost(context.comparisons.active):.2f}"]]
        )
        yield Text("boost-text", "Boost text.")
        yield Text("boost-text", "More boost text.")
        yield Figure("boost", "Boost chart", "Boost caption.", lambda: chart)

    def methods(self, analysis, cite):
        yield f"Boost method {cite('holm')}."

    def results(self, comparisons):
        yield "Boost result."

    def cautions(self, analysis, result):
        yield Note("boost", "Boost caution.")


@pytest.fixture(autouse=True)
def added(monkeypatch):
    monkeypatch.setattr(sections, "SECTIONS", (*sections.SECTIONS, BoostSection()))


def missing(text, *parts):
    return [part for part in parts if part not in text]


def test_the_terminal(command):
    text = command.text(TITANIC, *FARE)
    assert missing(text, "Boost line 1.38", "Boost table", "Boost text.", "Note: Boost caution.") == []


def test_json_has_it_for_both_sets(command):
    found = command(TITANIC, *FARE, "--test", "Sex=male")
    (curve,) = found["curves"]
    assert found["best_boost"] == curve["boost"] == 2 * curve["auc"]["estimate"]
    assert found["test"]["best_boost"] == curve["test"]["boost"] == 2 * curve["test"]["auc"]["estimate"]
    assert "Boost caution." in found["notes"]


def test_the_report(command, tmp_path):
    command.text(TITANIC, *FARE, "--report", tmp_path / "r.html")
    parts = [f"Boost {part}" for part in ("row", "table", "text", "caption", "axis", "method [", "result", "caution")]
    assert missing((tmp_path / "r.html").read_text("utf-8"), *parts, "Holm S.") == []


def ask(answerer, tab):
    spec = {"format": 2, "outcome": "Survived", "score": ["Fare"], "tab": tab}
    request = request_from({"view": {"data": f"file:{TITANIC.name}", "spec": spec}})
    return to_json_plotly(answerer(request, Datasets(configured_store(), "nobody", TITANIC)))


def test_the_page():
    answer = json.loads(ask(answers.tab, "compare"))
    assert element(answer, "boosts")["rows"] == [["Fare", "1.38"]]
    assert element(answer, "boost-text")["children"] == "Boost text."
    assert element(answer, "boost-text-2")["children"] == "More boost text."
    assert element(answer, "boost-chart")["figure"]["layout"]["xaxis"]["title"]["text"] == "Boost axis"
    assert "Boost" not in ask(answers.tab, "precision")
    assert "Boost caution." in ask(answers.view, "curve")
