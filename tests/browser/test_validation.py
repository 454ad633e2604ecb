import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from tests.browser.test_finish import serious
from tests.ui.cohorts import FIRST, SECOND, cells_at, csv


@pytest.mark.long
def test_two_files_from_drop_to_a_validated_model(user):
    user.upload(csv(FIRST), "ward.csv")
    user.pick("score", "marker")
    chosen = user["cutoff"].input_value()
    user.upload(csv(SECOND), "<b>later.csv")
    assert serious(user) == []
    user.press("Use as the validation set")
    user.open()
    expect(user["test_file-name"]).to_have_text("<b>later.csv")
    expect(user["cutoff"]).to_have_value(chosen)

    user.tab("cutoff")
    user.type("min_sensitivity", "95")
    user.press(f"Keep {chosen}")
    expect(user["cutoff"]).to_have_value(chosen)
    *_, cutoff = user.drag(0.5, 0.7)
    held = tuple(int(user[f"held-{cell}"].inner_text()) for cell in ("tp", "fp", "tn", "fn"))
    assert held == cells_at(SECOND, float(cutoff))

    user["combine"].click()
    user["model-all"].click()
    columns = ["marker", "other"]
    risks = LogisticRegression(C=1e9, tol=1e-8).fit(FIRST[columns], FIRST.outcome).decision_function(SECOND[columns])
    user.sees(held_auc=f"{roc_auc_score(SECOND.outcome, risks):.3f}")
    assert serious(user) == []

    user.press("Remove the validation file")
    expect(user["held-readout"]).to_be_hidden()
    assert user.scores() == ["marker", "Model 1"]
