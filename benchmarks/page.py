"""The page, in Chromium."""

from benchmarks.browsing import browser_and_server, redraw, slider, upload, visit_at_10_mbit
from benchmarks.shapes import study
from benchmarks.timing import duration, heading, line, within
from tests.browser.visitor import Visitor


def run():
    with browser_and_server() as (browser, server):
        heading("Opening the page at 10 Mbit/s", "Visit", "Curve on screen", "Target", "Transferred")
        for name, limit, (seconds, size) in zip(
            ("first", "next"), (3, 1), visit_at_10_mbit(browser, server.url), strict=True
        ):
            line(name, within(seconds, limit), duration(limit), f"{size / 1e6:.2f} MB")
        user = Visitor(browser, server.url)
        for rows in (1000, 100_000):
            print(
                upload(user, study(rows)),
                duration(redraw(user, *([("score", [f"model{i}"])] for i in range(2, 9)))),
                slider(user),
            )
