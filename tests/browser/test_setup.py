from playwright.sync_api import expect

from tests.browser.test_finish import serious
from tests.tables.formats.test_formats import workbook
from tests.ui.test_setup import WARD


def test_an_untidy_workbook_from_drop_to_curve(user):
    rows = [line.split(",") for line in WARD.split()]
    user.upload(workbook(Data=[["Ward 4"], *rows]), "ward.xlsx")
    user.sees(setup_title="Two questions about ward.xlsx")
    expect(user["roc-chart"]).to_be_hidden()
    assert [row[0] for row in user.rows("sheet-rows")[:3]] == ["1 · title", "2 · names", "3"]
    user.press("age")
    assert serious(user) == []
    user.press("Use as a score")
    assert user.scores() == ["age"]
    user.press("ill (20 rows)")
    user.sees(auc="0.525")
    user.select("data", "Example: Titanic")
    user.open()
    user.select("data", "ward.xlsx")
    user.sees(auc="0.525")
    user.pick("score", "marker")
    user.press("Back to the last result")
    assert user.scores() == ["age"]


def test_a_split_and_a_formula_are_added_and_removed(user):
    user.add("where")
    user.pick("where-column", "Age")
    user.type("split-at", "18")
    user.reads("rule", "601 of 891 rows")
    user.press("Remove the column Age ≥ 18")
    user.reads("rule", "All 891 rows")
    user.add("derived")
    user.type("derive-formula", "Fare / Pclas")
    user.reads("derive-alert", 'Did you mean "Pclass"')
    user.type("derive-formula", "Fare / Pclass")
    assert user.scores() == ["Fare", "Fare / Pclass"]
    user.press("Remove Fare / Pclass")
    user.sees(auc="0.692")


def test_a_typed_two_by_two_table(user):
    user.press("Type counts")
    user.press("Draw the curve")
    user.reads("counts-alert", "whole number")
    for position, count in {1: "40", 2: "10", 4: "5", 5: "45"}.items():
        user["counts-grid"].locator("input").nth(position).fill(count)
    user.press("Draw the curve")
    user.sees(tp="40", fp="10", fn="5", tn="45")
