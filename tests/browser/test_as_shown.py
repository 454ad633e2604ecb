"""What is shared, exported and deleted is what the screen shows at the click."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.network import Delay
from tests.browser.test_export import download
from tests.browser.test_sharing import make_link

A = "outcome,score\n0,1\n0,3\n1,2\n1,4\n"
B = "outcome,score\n0,1\n0,2\n1,3\n1,4\n"


@pytest.fixture
def questions(user):
    """The confirmations that the page asks for. Each is accepted."""
    asked = []

    def accept(question):
        asked.append(question.message)
        question.accept()

    user.page.on("dialog", accept)
    yield asked
    user.page.remove_listener("dialog", accept)


def record(server, link):
    return json.loads((server.store / f"links/{link.rpartition('/')[2]}.json").read_text())


def lifetime(server, link):
    stored = record(server, link)
    return stored["expires"] and round(stored["expires"] - stored["created"])


def press(user, id):
    """As a person does: at once, whether or not the button is ready."""
    user[id].click(force=True)


def filter_slowly(user):
    """Keeps the 577 men. The answer is held back."""
    user.add("where")
    delay = Delay(user, channel="view")
    user["where-column"].click()
    user.page.locator(".dash-dropdown-content").get_by_text("Sex", exact=True).click()
    user.page.wait_for_selector("body.awaits-view")
    return delay


def uploads(user):
    return [name for name in user["data"].locator("option").all_text_contents() if name.endswith(".csv")]


def test_deleting_a_link_names_it_and_the_expiry_shown_is_the_one_stored(user, server, questions):
    link = make_link(user)
    user.click("Delete")
    expect(user["share-list"]).to_be_hidden()
    assert [text in questions[0] for text in ("Survived by Fare", link, "stay public")] == [True] * 3
    expect(user["share-link"]).to_be_hidden()
    expect(user["share-create"]).to_be_enabled()

    user.select("share-expiry", "After a day")
    user.click("Close")
    assert lifetime(server, make_link(user)) == 86_400
    user.click("Close")
    user.upload(A)
    link = make_link(user)
    expect(user["share-expiry"]).to_have_value("1")
    assert lifetime(server, link) == 86_400

    user.select("share-expiry", "Never")
    expect(user["share-link"]).to_be_hidden()
    user["share-create"].click()
    expect(user["share-link"]).to_be_visible()
    assert lifetime(server, user["share-link"].input_value()) is None


def test_a_link_waits_for_a_filter_on_its_way(user, server):
    delay = filter_slowly(user)
    user["share"].click()
    press(user, "share-create")
    delay.release()
    user.reads("share-discloses", "577 rows")
    user["share-create"].click()
    expect(user["share-link"]).to_be_visible()
    user.settle()
    links = user["share-list"].locator("a").evaluate_all("links => links.map(link => link.href)")
    assert [record(server, link)["view"]["spec"]["where"] for link in links] == [[["Sex", "male"]]]
    user.reads("share-list", "Survived by Fare, where Sex = male")


def test_a_link_waits_for_the_text_that_describes_it(user):
    user["share"].click()
    user.reads("share-discloses", "891 rows")
    user.click("Close")
    user.upload(A)
    delay = Delay(user, channel="share")
    user["share"].click()
    assert (user["share-discloses"].is_visible(), user["share-create"].is_enabled()) == (False, False)
    delay.fail()
    user.click("Try again")
    user.reads("share-discloses", "4 rows")
    expect(user["share-create"]).to_be_enabled()


def test_a_late_link_is_not_shown_under_another_view(user):
    delay = Delay(user, route="share")
    user["share"].click()
    user["share-create"].click()
    user.click("Close")
    user.upload(A)
    user["share"].click()
    user.reads("share-discloses", "4 rows")
    delay.release()
    user.reads("share-list", "Survived by Fare")
    assert not user["share-link"].is_visible()


def test_a_double_click_makes_one_link_and_two_links_can_be_told_apart(user):
    user["share"].dblclick()
    user.settle()
    assert user["share-dialog"].is_visible()
    user["share-create"].dblclick()
    expect(user["share-link"]).to_be_visible()
    press(user, "share-create")  # A slow second click, after the reply.
    user.settle()
    assert sum(urlsplit(url).path == "/share" for url in user.requests) == 1
    user.click("Close")
    link = make_link(user)
    expect(user["share-list"].locator("tbody tr")).to_have_count(2)
    newer, older = user.rows("share-list")
    start = link.rpartition("/")[2][:6]
    assert (start in newer[0], start in older[0]) == (True, False)


def test_a_failing_change_leaves_nothing_to_share(user):
    delay = filter_slowly(user)
    user["share"].click()
    delay.fail()
    user.reads("message", "did not answer")
    expect(user["share-dialog"]).to_be_hidden()


def test_an_export_waits_for_a_filter_on_its_way_and_a_double_click_saves_one_file(user):
    delay = filter_slowly(user)
    user["export"].click()
    with user.page.expect_download() as first:
        press(user, "export-methods-txt")
        delay.release()
        user["export-methods-txt"].click()
    assert '314 where "Sex" is not "male"' in first.value.path().read_text("utf-8")

    download(user, "summary-csv")
    expect(user["export-summary-csv"]).to_be_enabled()
    user["export-summary-csv"].dispatch_event("click", {"detail": 2})
    download(user, "methods-txt")
    assert sum(url.endswith("summary.csv") for url in user.requests) == 1


def test_the_previous_table_cannot_be_copied_after_a_failed_request(user):
    user["export"].click()
    user.reads("export-summary", "0.692")
    user.click("Close")
    user.upload(A)
    delay = Delay(user, channel="export")
    user["export"].click()
    delay.fail()
    user.reads("export-dialog", "did not answer")
    assert (user["export-summary"].is_visible(), user["export-summary-copy"].is_enabled()) == (False, False)
    user.click("Try again")
    user.reads("export-summary", "0.750")
    expect(user["export-summary-copy"]).to_be_enabled()


def test_the_list_goes_back_to_the_open_upload_when_another_tab_has_deleted_the_chosen_one(user, server, questions):
    user.upload(A, "A.csv")
    gone = user["data"].input_value()
    user.upload(B, "B.csv")
    user.press("Replace")
    user.page.request.post(server.url + "delete", data=gone, headers={"X-Requested-With": "roc-explorer"})
    user.select("data", "A.csv")
    user.reads("message", "not here")
    assert (user["data"].locator("option:checked").text_content(), uploads(user)) == ("B.csv", ["B.csv"])
    user.click("Delete now")
    assert ("“B.csv”" in questions[0], "stay public" in questions[0]) == (True, True)


def test_nothing_is_deleted_while_an_upload_is_on_its_way_and_the_last_one_picked_opens(user, questions):
    user.upload(A, "A.csv")
    user.upload(B, "B.csv")
    user.press("Replace")
    delay = Delay(user, channel="view")
    user["data"].select_option(label="A.csv")
    press(user, "delete-upload")
    delay.release()
    user.sees(auc="0.750")
    assert (questions, sorted(uploads(user))) == ([], ["A.csv", "B.csv"])

    user.select("data", "B.csv")
    delay = Delay(user, channel="view")
    user["data"].select_option(label="Example: Two models")
    user["data"].select_option(label="A.csv")
    delay.release()
    user.reads("dataset", "A.csv")
    user.select("data", "B.csv")
    assert user["dataset"].inner_text().startswith("B.csv")
