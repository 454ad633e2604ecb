import pandas as pd
from playwright.sync_api import expect

from tests import oracles
from tests.browser.test_curve import FARES
from tests.servers import TITANIC


def test_the_out_of_bag_sentence_belongs_to_the_criterion(user):
    user.reads("validation", "2,000 resamples")
    expect(user["roc-chart"].locator(".scatterlayer .js-fill")).to_have_count(1)
    list(user.drag(0.6))
    expect(user["validation"]).to_be_hidden()
    user.select("goal", "Minimum sensitivity 90%")
    assert user.counts()[0] >= 0.9 * 342
    user.reads("binding", "The limit on sensitivity binds. At the highest Youden index, the cutoff would be 11.1333")
    expect(user["validation"]).to_be_visible()
    user.type("cutoff", "20")
    expect(user["validation"]).to_be_hidden()


def test_the_curve_does_not_wait_for_resampling_and_a_stale_answer_is_dropped(user):
    held = []
    user.page.route(
        "**/answer/*",
        lambda route: held.append(route) if route.request.url.endswith("/resampled") else route.continue_(),
    )
    for count, goal in enumerate(["Minimum sensitivity 95%", "Maximum 10% flagged"], 1):
        user["goal"].select_option(label=goal)
        user.waits_until(lambda count=count: len(held) == count)
    expect(user.page.get_by_text("Resampling…")).to_be_visible()
    assert sum(user.counts()[:2]) <= 89
    held[1].continue_()
    user.reads("validation", "averaged")
    newer = user["validation"].inner_text()
    held[0].continue_()
    if stale := held[0].request.response():  # None if the page has given the request up.
        stale.finished()
    user.settle()
    assert user["validation"].inner_text() == newer


def test_the_cutoff_tab_follows_the_slider(user):
    user.tab("cutoff")
    user.type("prevalence", "10")
    user.type("cost_ratio", "5")
    expect(user["criterion"]).to_have_value("cost")
    line = user.page.locator("#cutoffs-chart-frame .upright")
    before = line.bounding_box()["x"]
    *_, cutoff = user.drag(0.3)
    tp, fp, *_ = oracles.table_at(FARES, float(cutoff), ">=")
    user.reads("pane-cutoff", f"100 are positive: {100 * tp / 342:.0f} are found")
    user.sees(ppv=f"{tp / 342 / (tp / 342 + 9 * fp / 549):.1%}")
    assert line.bounding_box()["x"] < before - 20
    expect(user["all-cutoffs"].locator(".marked th")).to_have_text(cutoff)
    user["all-cutoffs-pager"].get_by_label("First page").click()
    user["all-cutoffs"].get_by_text("4.0125").click()
    user.reads("rule", "Fare ≥ 4.0125")
    user.type("rule-out", "90")
    assert sum(int(row[3]) for row in user.rows("zones")) == 342
    user.reads("zones-footnotes", "raw counts. Share and Risk are reweighted to a prevalence of 10%.")


def test_conflicting_limits_and_bad_values_keep_the_view(user):
    user.tab("cutoff")
    user.type("min_sensitivity", "150")
    user.reads("message", "150%")
    expect(user["min_sensitivity"]).to_have_value("")
    user.type("min_sensitivity", "90")
    counts = user.counts()
    user.type("min_specificity", "90")
    user.reads("message", "the highest specificity is")
    assert user.counts() == counts
    user.type("min_sensitivity", "")
    user.sees(message="", broken_limits="")

    expect(user["goal"]).to_be_hidden()
    user.type("cutoff", "20")
    _, fp, tn, _ = oracles.table_at(FARES, 20, ">=")
    user.sees(broken_limits=f"The minimum specificity of 90% is broken, at {tn / (tn + fp):.1%}.")
    user["cutoff-slider"].press("End")
    expect(user["broken-limits"]).to_be_hidden()
    user.press("Choose it for this goal")
    expect(user["use-goal"]).to_be_hidden()
    assert 0.9 * 549 <= user.counts()[2] < 549


def test_held_out_rows_side_by_side(user):
    user.add("test")
    user.pick("test-column", "Embarked")
    user.press("Train on “Q” and “S”, validate on “C”")
    user.select("goal", "Maximum 10% flagged")
    user.tab("cutoff")
    frame = pd.read_csv(TITANIC).query("Embarked == 'C'")
    flagged = (frame["Fare"] >= float(user["cutoff"].input_value())).mean()
    rows = {name: cells for name, *cells in user.rows("held-table")}
    assert rows["Called positive"][1].startswith(f"{flagged:.1%} (")
    assert rows["Limit: flagged share at most 10%"] == ["✓ holds", f"✗ broken, at {100 * flagged:.3g}%"]
    user["cutoff-slider"].press("End")
    expect(user["held-table"]).not_to_contain_text("broken")


def test_intervals_and_partial_area_on_request(user):
    user.click("Intervals")
    user.select("auc_interval", "Wald, as pROC, SAS and Stata")
    user.sees(auc_range="95% CI 0.657–0.728")
    user.type("confidence", "90")
    user.reads("auc-range", "90% CI 0.662")
    user.click("Chart")
    user.select("partial", "A range of specificity")
    user.reads("partial-auc", "specificity 80% to 100%: 0.0562 (")
    expect(user["roc-chart"].locator(".scatterlayer .js-fill")).to_have_count(2)


def test_limits_that_conflict_can_be_relaxed_after_a_reload(user):
    user.edit(("min_sensitivity", "90"), ("min_specificity", "90"))
    user.settle()
    user.open()
    user.click("Show me where")
    user.type("min_sensitivity", "")
    user.sees(message="", auc="0.692")


def test_a_move_made_while_waiting_is_kept(user):
    held = []
    user.page.route("**/answer/*", lambda route: held.append(route), times=1)
    user["goal"].select_option(label="Maximum 10% flagged")
    *_, cutoff = user.drag(0.3)
    held[0].continue_()
    user.settle()
    user.reads("rule", f"Fare ≥ {cutoff}.")


def test_flagging_nobody_is_said_in_words(user):
    user.upload("outcome,score\n0,3\n1,2\n0,1\n")
    user.select("goal", "Minimum specificity 95%")
    user.reads("rule", "when score is above all its values (nobody)")
