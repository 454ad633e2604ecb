from playwright.sync_api import expect

from roc_core.store.guesses import MOST_WRONG
from tests.browser.screens import SIZES, faults, resize
from tests.browser.visitor import DESKTOP
from tests.servers import Server, serving_files
from tests.ui.client import Client

PASSWORD = "Sésame, 開け"
SMALL = b"outcome,score\n0,1\n0,3\n1,2\n1,4\n"
OTHER = b"died,lactate\n0,1\n0,3\n1,2\n1,4\n"


def give(user, password):
    expect(user["password"]).to_be_focused()
    user.page.keyboard.insert_text(password)
    user.page.keyboard.press("Enter")


def lock(user):
    user.page.context.clear_cookies(name="roc_unlock")


def test_each_action_asks_for_the_password_and_then_carries_on(visit, tmp_path):
    with (
        Server(tmp_path, ROC_PASSWORD=PASSWORD, ROC_FETCH_PRIVATE="1") as server,
        serving_files({"/far.csv": OTHER}) as (address, asked),
    ):
        user = visit(server.url)
        expect(user["password"]).to_be_hidden()
        carrying = []
        user.page.on("request", lambda sent: "開け" in (sent.post_data or "") and carrying.append(sent.url))

        user["upload"].set_input_files({"name": "ward.csv", "mimeType": "text/csv", "buffer": SMALL})
        give(user, "wrong")
        user.reads("password-problem", "That is not the password")
        for size in SIZES:
            resize(user, *size)
            assert faults(user) == [], size
        resize(user, **DESKTOP)
        give(user, PASSWORD)
        user.reads("dataset", "ward.csv")

        lock(user)
        user["url"].fill(f"{address}/far.csv")
        user["fetch"].dblclick(delay=100)
        user["password-dialog"].get_by_text("Cancel").click()
        user.settle()
        assert (asked, user["url"].input_value(), user["message"].text_content()) == ([], f"{address}/far.csv", "")
        user["fetch"].click()
        user["password"].fill(PASSWORD)
        user["password-submit"].dblclick()
        user.reads("dataset", "far.csv")
        assert asked == ["/far.csv"]

        lock(user)
        user.settle()
        user["share"].click()
        user["share-expiry"].select_option("7")
        user["share-create"].click()
        user["password"].press("Escape")
        expect(user["share-expiry"]).to_have_value("7")
        user["share-create"].click()
        give(user, PASSWORD)
        expect(user["share-link"]).to_be_focused()
        expect(user["share-list"].locator("time")).to_have_count(2)  # One link: when it was made, and its expiry.
        assert set(carrying) == {f"{server.url}unlock"}

        lock(user)
        for _ in range(MOST_WRONG):
            Client(server.url).post("unlock", "guess")
        user["share-expiry"].select_option("30")
        user["share-create"].click()
        give(user, PASSWORD)
        user.reads("password-problem", "seconds and try again")
