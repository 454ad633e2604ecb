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
    assert user.rows("auc-tests") == [["Fare − Pclass", "", "0.011 (-0.016 to 0.037)", "0.424"]]
    user.reads("auc-tests-footnotes", "the same 891 subjects")
    expect(user["cutoff-slider"]).to_be_hidden()
    user.tab("curve")
    user["cutoff-slider"].press("End")
    user.tab("compare")
    assert [row[3] for row in user.rows("journal")] == ["≥ 30", "≤ 3"]
    expect(user["sensitivity-tests"]).to_have_count(0)
    user.press("Differences in sensitivity and specificity")
    expect(user["sensitivity-tests"]).to_contain_text(f"{100 * (141 / 342 - 1):.1f}")
    user.press("Fare")
    user.reads("rule", "Fare ≥ 30.")
    user.press("Pclass")
    user.reads("rule", "Pclass ≤ 3.")


def test_groups_are_at_the_sliders_cutoff(user):
    user.add("group")
    user.pick("group", "Sex")
    user.tab("compare")
    user.press("Groups")
    survivors = pd.read_csv(TITANIC).query("Survived == 1")
    for place in (0.3, 0.7):
        user.tab("curve")
        (cutoff,) = user.drag(place)
        user.tab("compare")
        expected = (survivors["Fare"] >= float(cutoff)).groupby(survivors["Sex"]).mean()
        assert [row[1].split()[0] for row in user.rows("group-rates")] == [f"{rate:.1%}" for rate in expected]
    assert user.rows("group-tests")[0][4] == "0.560"


def test_ranking_sorts_and_adds_a_column(user):
    user.tab("compare")
    user.reads("compare-hint", "Add a score")
    user.press("Rank every numeric column")
    user.reads("ranking-note", "flatters")
    for expected in ("Fare", "Pclass"):
        user["ranking"].get_by_role("button", name="AUC").click()
        expect(user["ranking"].locator("tbody th").first).to_have_text(expected)
    user["ranking"].get_by_text("Pclass").click()
    user.reads("journal", "0.319")


def test_precision_and_calibration(user):
    user.tab("precision")
    user.reads("calibration-note", "not a probability")
    expect(user.page.locator("#calibration-chart-frame, #decision-chart-frame")).to_have_count(0)
    user.select("data", "Example: Two models")
    expect(user["decision-chart"]).to_contain_text("Treat all")
    held_out = user.rows("precision-figures")
    user.choose("judge-precision", "Training set")
    # A logistic model is calibrated on the rows that it was fitted to.
    assert [row[1].split()[0] for row in user.rows("precision-figures")[2:]] == ["1.00", "0.00"]
    assert user.rows("precision-figures") != held_out
    for _ in user.drag(0.4):
        tp, fp, _, fn = user.counts()
        grid = user["precision-chart"].locator(".nsewdrag").bounding_box()
        dot = user.page.locator("#precision-chart-frame .guided").evaluate("d => d.getBoundingClientRect().toJSON()")
        assert abs((dot["x"] - grid["x"]) / grid["width"] - tp / (tp + fn)) < 0.01
        assert abs((dot["y"] - grid["y"]) / grid["height"] - fp / (tp + fp)) < 0.01


def test_a_margin_and_further_columns(user):
    user.edit(("score", ["Fare", "Parch"]))
    user.tab("compare")
    user.press("Is one no worse than another?")
    user.type("margin", "0")
    user.reads("margin-verdict", "Fare was better than Parch")
    user.press("Reverse the scores' order")
    user.reads("margin-verdict", "Parch was not shown to be better than Fare")
    user.press("Columns")
    user.press("Gini")
    assert user.rows("journal")[1][-1].startswith("0.384")
    user.press("Gini")
    expect(user["journal"]).not_to_contain_text("Gini")


def copied(user, button):
    """By media type."""
    user.page.evaluate("""() => addEventListener("copy", ({ clipboardData: data }) => {
      globalThis.copied = Object.fromEntries(data.types.map((type) => [type, data.getData(type)]));
    }, { once: true })""")
    button.click()
    expect(button).to_have_text("Copied")
    return user.page.evaluate("() => globalThis.copied")


def test_tables_are_copied_with_names_as_text(user):
    user.upload("outcome,=1+1,<b>x\n0,1,1\n0,3,2\n0,5,4\n1,2,3\n1,4,5\n1,6,6\n")
    user.edit(("score", ["=1+1", "<b>x"]))
    user.tab("compare")
    journal = copied(user, user["journal-copy"])
    header, first, second, _, footnotes = journal["text/plain"].split("\n")
    assert [line.split("\t")[0] for line in (header, first, second)] == ["Score", "'=1+1", "<b>x"]
    assert footnotes.startswith("n = 3 positive and 3 negative")
    assert ">\u200b=1+1</td>" in journal["text/html"] and ">&lt;b&gt;x</td>" in journal["text/html"]
    _, gap, _ = copied(user, user["auc-tests-copy"])["text/plain"].split("\n")[1].split("\t")
    assert gap.startswith("−0.222 (−")
    user.tab("data")
    preview = copied(user, user.page.locator("[data-copies-table=preview]"))["text/plain"]
    assert preview.startswith("Row\toutcome\t'=1+1\t<b>x\n") and preview.endswith("\n6\t1\t6\t6")


def test_a_score_is_a_probability_only_while_it_is_declared(user):
    rows = "outcome,shape,size\n0,0.1,0.1\n0,0.3,0.2\n0,0.6,0.4\n1,0.2,0.3\n1,0.5,0.5\n1,0.9,0.6\n"
    user.upload(rows + "1,0.8,0.7\n", "other.csv")
    other = user["data"].input_value()
    user.select("data", "Example: Two models")
    user.upload(rows)
    user.edit(("score", ["shape"]))
    user.tab("precision")
    assert len(user.rows("gains")) == 10
    user.reads("gains-footnotes", "Decile 1")
    for take_back in (
        lambda: user.press("Undo"),
        lambda: user.edit(("score", ["size"])),
        lambda: user.edit(("data", other)),
    ):
        user.press("It is a predicted probability")
        user.reads("precision-figures", "Brier")
        take_back()
        expect(user["precision-figures"]).not_to_contain_text("Brier")
