import pandas as pd
from playwright.sync_api import expect

from tests.servers import TITANIC


def test_each_score_keeps_its_direction_and_cutoff(user):
    user.type("cutoff", "30")
    user.pick("score", "Pclass")
    user.switch_direction()
    user.settle()
    user.sees(auc="0.681")
    dashes = (
        user["roc-chart"].locator(".scatterlayer .js-line").evaluate_all("ls => ls.map(l => l.style.strokeDasharray)")
    )
    assert dashes[-2] != dashes[-1]
    user.tab("compare")
    assert user.rows("auc-tests") == [["Fare − Pclass", "891", "0.011", "-0.016 to 0.037", "0.424", "0.424"]]
    user["cutoff-slider"].press("End")
    expect(user["sensitivity-tests"]).to_contain_text(f"{100 * (141 / 342 - 1):.1f}")
    user.press("Fare")
    user.reads("rule", "Fare ≥ 30.")
    user.press("Pclass")
    user.reads("rule", "Pclass ≤ 3.")


def test_groups_follow_the_slider(user):
    user.add("group")
    user.pick("group", "Sex")
    user.tab("compare")
    survivors = pd.read_csv(TITANIC).query("Survived == 1")
    for cutoff in user.drag(0.3, 0.7):
        expected = (survivors["Fare"] >= float(cutoff)).groupby(survivors["Sex"]).mean()
        assert [row[1].split()[0] for row in user.rows("group-rates")] == [f"{rate:.1%}" for rate in expected]
    assert user.rows("group-tests")[0][4] == "0.560"


def test_ranking_sorts_and_adds_a_column(user):
    user.tab("compare")
    user.click("Rank all columns")
    user.reads("ranking-note", "flatters")
    for expected in ("Fare", "Pclass"):
        user["ranking"].get_by_role("button", name="AUC").click()
        expect(user["ranking"].locator("tbody th").first).to_have_text(expected)
    user["ranking"].get_by_text("Pclass").click()
    user.reads("areas", "0.319")


def test_precision_and_calibration(user):
    user.tab("precision")
    user.reads("calibration-note", "not a probability")
    expect(user.page.locator("#calibration-chart-frame, #decision-chart-frame")).to_have_count(0)
    user.select("data", "Example: Two models")
    expect(user["decision-chart"]).to_contain_text("Treat all")
    held_out = user.rows("precision-figures")
    user.choose("judge-precision", "Choosing rows")
    # A logistic model is calibrated on the rows that it was fitted to.
    assert [row[1].split()[0] for row in user.rows("precision-figures")[2:]] == ["1.00", "0.00"]
    assert user.rows("precision-figures") != held_out
    for _ in user.drag(0.4):
        tp, fp, _, fn = user.counts()
        grid = user["precision-chart"].locator(".nsewdrag").bounding_box()
        dot = user.page.locator("#precision-chart-frame .guided").evaluate("d => d.getBoundingClientRect().toJSON()")
        assert abs((dot["x"] - grid["x"]) / grid["width"] - tp / (tp + fn)) < 0.01
        assert abs((dot["y"] - grid["y"]) / grid["height"] - fp / (tp + fp)) < 0.01
