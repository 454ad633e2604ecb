import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests import oracles
from tests.browser.visitor import PHONE
from tests.servers import TITANIC, serving_files, wait_until

FARES = list(pd.read_csv(TITANIC)[["Survived", "Fare"]].itertuples(index=False))
SMALL = "outcome,score\n0,1\n0,3\n1,2\n1,4\n"


def test_it_opens_on_the_titanic_curve_and_data(user):
    user.sees(auc="0.692", sensitivity="77.8%", specificity="52.5%", tp="266", fp="261", tn="288", fn="76")
    user.sees(rule="Predicts Survived = 1 when Fare ≥ 11.1333. All 891 rows used: 342 positive, 549 negative.")
    assert user.overflow() == [0, 0]
    grid = user["roc-chart"].locator(".nsewdrag").bounding_box()
    assert grid["width"] == pytest.approx(grid["height"], abs=1)
    assert user["roc-chart"].locator(".modebar-btn").count() == 1  # None that sends the chart away.

    user.tab("data")
    user.reads("about", "CC0")
    kinds, missing, first, *_ = user.rows("preview")
    assert (kinds[4:7], missing[6], first[4]) == (["text", "text", "numbers"], "177", "Braund, Mr. Owen Harris")


def test_upload_drag_and_resize(user):
    rng = np.random.default_rng(1)
    pairs = [(int(y), float(rng.normal() + y)) for y in rng.random(5000) < 0.3]
    user.upload("outcome,score\n" + "".join(f"{y},{s!r}\n" for y, s in pairs))
    user.reads("rule", "All 5,000 rows used")
    before, cutoffs = len(user.requests), []
    for cutoff in user.drag(0.3, 0.02, 0.45, 0.6, 0.95, 0.5):
        cutoffs.append(cutoff)
        assert user.counts() == oracles.table_at(pairs, float(cutoff), ">=")
        user.reads("rule", f"score ≥ {cutoff}.")
        assert user.marker_distance() < 1.5
    user.settle()
    assert (len(set(cutoffs)), user.requests[before:]) == (6, [])
    width = user["roc-chart"].locator(".nsewdrag").bounding_box()["width"]
    user.page.set_viewport_size({"width": 1700, "height": 1000})
    wait_until(lambda: user["roc-chart"].locator(".nsewdrag").bounding_box()["width"] > width + 50)
    user.settle()
    assert user.marker_distance() < 1.5


def test_fetch(user):
    with serving_files({"/small.csv": SMALL.encode(), "/page": b"<!doctype html><p>Sign in"}) as (address, _):
        user.type("url", f"{address}/page")
        user.reads("message", "web page")
        user.sees(auc="0.692")
        user["url"].fill(f"{address}/small.csv")
        user["fetch"].click()
        user.sees(auc="0.750", message="", dataset="small.csv · 4 rows · 2 columns")


def test_arrow_keys_step_through_observed_scores(user):
    fares = sorted({fare for _, fare in FARES})
    start = fares.index(11.1333)
    for key, expected in [("ArrowRight", fares[start + 1]), ("ArrowLeft", 11.1333), ("Home", 0), ("End", np.inf)]:
        user["cutoff-slider"].press(key)
        assert float(user["cutoff"].input_value()) == expected
        assert user.counts() == oracles.table_at(FARES, expected, ">=")
    assert "sensitivity 0.0%" in user["cutoff-slider"].get_attribute("aria-valuetext")
    user.select("goal", "Highest Youden index")
    expect(user["cutoff"]).to_have_value("11.1333")


def test_typed_cutoffs_rules_and_directions_survive_a_reload(user):
    user.switch_direction()
    user.settle()
    user.type("cutoff", "26")
    assert user.counts() == oracles.table_at(FARES, 26, "<=")
    user.select("strict", "<")
    assert user.counts() == oracles.table_at(FARES, 26, "<")
    user.type("cutoff", "cheap")
    user.reads("message", '"cheap" is not a plain number')
    expect(user["cutoff"]).to_have_value("26")
    *_, dragged = user.drag(0.7)
    user.tab("data")
    user.open()
    expect(user["pane-data"]).to_be_visible()
    user.tab("curve")
    user.reads("rule", f"Fare < {dragged}.")
    assert user.counts() == oracles.table_at(FARES, float(dragged), "<")


def test_hover_and_click_on_the_curve_under_the_other_axis(user):
    user.click("Chart")
    user.choose("axis", "1 − specificity")
    user.reads("roc-chart", "1 − specificity")
    tp, fp, tn, fn = oracles.table_at(FARES, 52, ">=")
    grid = user["roc-chart"].locator(".nsewdrag").bounding_box()
    user.page.mouse.move(grid["x"] + fp / (fp + tn) * grid["width"], grid["y"] + fn / (tp + fn) * grid["height"])
    hovered = user["roc-chart"].locator(".hovertext tspan").first.text_content()
    user.page.mouse.down()
    user.page.mouse.up()
    user.reads("rule", hovered)
    assert abs(user.counts()[0] - tp) < 8
    assert user.marker_distance() < 1.5


def test_a_failed_change_keeps_the_last_good_view_of_the_same_table(user):
    user.upload("status,marker,n,site\n1,3,2,a\n1,1,1,a\n2,2,1,a\n2,0,5,a\n2,9,1,b\n9,5,1,b\n")
    user.reads("message", "1 (2 rows), 2 (3 rows) and 9 (1 row)")
    expect(user["setup"]).to_be_visible()
    expect(user["auc"]).to_be_hidden()
    user.pick("positive", "1 (2)")
    user.pick("negative", "2 (3)")
    user.sees(auc="0.500", message="")
    expect(user["stale"]).to_be_hidden()
    user.add("where")
    user.pick("where-column", "site")
    user.sees(auc="0.750")
    user.add("count")
    user.pick("count", "n")
    user.sees(auc="0.944", rows_used="4 of 6 rows used: 3 positive, 6 negative subjects.")
    user.pick("outcome", "site")
    user.click("Go back to them")
    user.sees(auc="0.944", message="", outcome="status")


def test_a_backwards_score_is_offered_the_switch_but_not_switched(user):
    user.upload("outcome,score\n1,1\n1,3\n0,2\n0,4\n")
    user.sees(auc="0.250")
    user.click("Use lower values")
    user.sees(auc="0.750")


def test_a_failed_request_is_announced_and_can_be_repeated(user):
    user.page.route("**/answer/*", lambda route: route.fulfill(status=500))
    user.switch_direction()
    user.settle()
    user.reads("message", "did not answer")
    expect(user["stale"]).to_be_visible()
    user.page.unroute_all()
    user.click("Try again")
    user.sees(auc="0.308", message="")


def test_an_upload_shows_progress_and_can_be_cancelled(visit, server):
    user = visit(server.url)
    session = user.page.context.new_cdp_session(user.page)
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 200_000}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", slow)
    user["upload"].set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": b"0,1\n1,2\n" * 500_000})
    user.reads("transfer-text", "%")
    user.click("Cancel")
    expect(user["drop"]).to_be_visible()
    user.sees(auc="0.692", message="")


def test_names_stay_text(user):
    name = "<a href='http://a.test'>$x$</a> score"
    user.upload(f"outcome,{name}\n<b>no</b>,1\n<b>no</b>,3\n<img src=x>,2\n<img src=x>,4\n")
    user.choose("positive-one", "<img src=x>")
    user.reads("rule", f"outcome = <img src=x> when {name} ≥ 2")
    dot = user.page.locator("#roc-chart-frame .dot").evaluate("dot => dot.getBoundingClientRect().toJSON()")
    user.page.mouse.move(dot["x"], dot["y"] + 2)
    expect(user["roc-chart"].locator(".hovertext")).to_contain_text(name)
    assert user.page.locator("#page img[src=x], #roc-chart svg a").count() == 0


def test_on_a_phone_in_the_dark(visit, server):
    user = visit(server.url, color_scheme="dark", **PHONE)
    assert user.overflow()[0] == 0
    expect(user.page.locator("body")).to_have_css("background-color", "rgb(15, 19, 27)")
    user["cutoff-slider"].tap(position={"x": 250, "y": 14})
    cutoff = float(user["cutoff"].input_value())
    assert cutoff > 50
    assert user.counts() == oracles.table_at(FARES, cutoff, ">=")
