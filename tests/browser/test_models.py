from playwright.sync_api import expect

from tests.ui.test_models import ANIMALS, predictions


def test_combining_columns_by_keyboard_gives_a_formula_to_copy(user):
    user.page.context.grant_permissions(["clipboard-read"])
    expect(user["tab-model"]).to_be_hidden()
    user["combine"].click()
    user["model-columns"].get_by_text("Sex").press("Enter")
    user.settle()
    user.page.keyboard.press("Tab")
    user.page.keyboard.press("Enter")
    user.sees(auc_name="Cross-validated AUC", auc="0.736")
    user.type("model-name", "<b>Basics")
    user.press("Done")
    assert user.scores() == ["Fare", "<b>Basics"]
    user.tab("model")
    assert [row[0] for row in user.rows("odds-ratios")] == ["Sex = male, vs female", "Age, per unit"]
    user["model-formula-copy"].click()
    assert user.page.evaluate("navigator.clipboard.readText()").startswith("1 / (1 + exp(-(1.277")
    user.press("Remove <b>Basics")
    expect(user["tab-model"]).to_be_hidden()
    expect(user["pane-curve"]).to_be_visible()


def test_the_slider_follows_the_chosen_class_and_its_column(user):
    user.upload(predictions(ANIMALS))
    user.press("p_dog")
    user.sees(rule_positive="kind = dog", roc_title="dog against the rest")
    user.press("Match columns")
    user.select("class-column-0", "p_dog")
    user.sees(rule_positive="kind = cat")
    expect(user["class-column-1"]).to_have_value("p_cat")
    user.press("See the confusion matrix")
    assert [sum(map(int, row[1:])) for row in user.rows("confusion-matrix")] == [20, 20, 20]


def test_gaps_between_groups_follow_the_cutoff(user):
    user.edit(("group", "Sex"))
    user.tab("compare")
    user.press("Groups")
    before = user.rows("group-gaps")
    user.tab("curve")
    user.type("cutoff", "50")
    user.tab("compare")
    assert len(before[0]) == 4 and user.rows("group-gaps") != before
