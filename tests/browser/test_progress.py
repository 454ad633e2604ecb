"""Slow work shows its progress, and the server stops what the user has left."""

import sys

from playwright.sync_api import expect

from tests.browser.network import Delay
from tests.browser.test_export import CLIPBOARD, download
from tests.servers import Server, wait_until


def test_slow_work_shows_its_step_and_stops_when_it_is_left(visit, tmp_path):
    def events():
        return (tmp_path / "events").read_text().split()

    def server_is_idle_after(times):
        wait_until(lambda: sorted(events()) == ["start"] * times + ["stop"] * times)
        expect(user["progress"]).to_be_empty()

    with Server(tmp_path, command=[sys.executable, "-m", "tests.browser.slow_app"]) as server:
        user = visit(server.url)
        user.tab("compare")
        user["rank-opener"].click()
        user.reads("progress", "Reading columns: 2 of 6")
        user.press("Stop")
        server_is_idle_after(1)
        user.press("Columns")  # The fold is not asked for again.
        expect(user["journal-columns"]).to_be_visible()

        user["rank-opener"].click()
        user.reads("progress", "2 of 6")
        user["rank-opener"].click()  # This request needs the same work, so the first goes on.
        wait_until(lambda: events() == ["start", "stop", "start", "start"])
        user.tab("curve")
        server_is_idle_after(3)

        user["export"].click()
        user.reads("progress", "2 of 6")
        expect(user["export-preview"]).to_be_visible()
        expect(user["export-command-copy"]).to_be_enabled()
        expect(user["export-summary-copy"]).to_be_disabled()
        assert download(user, "figure-svg").suggested_filename == "roc-Fare.svg"
        user.press("Stop")
        server_is_idle_after(4)
        user["export-summary-csv"].click()
        user.reads("progress", "Preparing the file")
        user.press("Stop")
        server_is_idle_after(5)
        user["export-dialog"].get_by_text("Try again").click()
        user.reads("progress", "2 of 6")
        user.press("Close")
        server_is_idle_after(6)


def test_a_stopped_change_can_be_taken_back_and_abridged_tables_are_copied_whole(user):
    user.page.context.grant_permissions(["clipboard-read"])
    Delay(user, channel="view")
    user.edit(("score", ["Age"]))
    user.reads("progress", "Working out the curve")
    user.press("Stop")
    user.reads("message", "Stopped")
    user.page.unroute_all(behavior="ignoreErrors")
    user.press("Go back to them")
    assert user.scores() == ["Fare"]

    scores = [f"s{number}" for number in range(16)]
    rows = [[row % 2, "abc"[row % 3], *((row * step) % 23 for step in range(1, 17))] for row in range(30)]
    user.upload("\n".join(",".join(map(str, row)) for row in [["outcome", "site", *scores], *rows]))
    user.edit(("outcome", "outcome"), ("score", scores[:7]), ("group", "site"), ("tab", "compare"))
    expect(user["journal"].locator("tbody tr")).to_have_count(7)
    user["rank-opener"].click()
    expect(user["ranking"].locator("tbody tr")).to_have_count(15)

    def copied(button):
        button.click()
        expect(button).to_have_text("Copied")
        return user.page.evaluate(CLIPBOARD, "text/plain").split("\n\n")[0].split("\n")[1:]

    assert len(copied(user["rank-body"].locator(".copy-rows"))) == 16
    journal = copied(user["journal-copy"])
    user.press("Show groups")
    assert (len(journal), journal) == (28, ["\t".join(row) for row in user.rows("journal")])
