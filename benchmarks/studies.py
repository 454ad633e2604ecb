"""Clusters, weights, follow-up and models on the page, in Chromium."""

from functools import cache

import numpy as np

from benchmarks.browsing import browser_and_server, redraw, slider, upload
from benchmarks.designs import followed
from benchmarks.page import peak_megabytes
from benchmarks.shapes import FOLDER, study, write_csv
from benchmarks.timing import duration, heading, line, within
from tests.browser.visitor import DESKTOP, Visitor
from tests.servers import Server

DESIGNS = {
    "Independent rows": [("score", ["other"])],
    "Clusters": [("cluster", "site")],
    "Weights": [("weight", "w")],
    "Follow-up": [("time", "span"), ("add-horizon", "0.6")],
}
CHANGES = [[("score", ["marker"])], [("goal", "Minimum sensitivity 90%")], [("prevalence", "5")], [("strict", True)]]


@cache
def table(rows):
    """Its columns' names suggest no design."""
    own, rng = followed(rows), np.random.default_rng(0)
    scores = {"score": own["s"], "other": own["s"] + rng.normal(size=rows), "marker": own["s"] + rng.random(rows)}
    design = {"span": own["time"].round(4), "w": rng.lognormal(size=rows).round(3)}
    columns = {"outcome": own["y"].astype(int), **scores, **design, "site": rng.integers(rows // 4, size=rows)}
    return write_csv(f"designs-{rows}", columns)


def opened(browser, server, path):
    user = Visitor(browser.new_context(viewport=DESKTOP), server.url)
    user.page.set_default_timeout(120_000)
    upload(user, path)
    return user


def under_design(browser, server, edits):
    user = opened(browser, server, table(100_000))
    slowest = max(redraw(user, action) for action in (edits, *CHANGES))
    move, rate = slider(user)
    user.page.context.close()
    with Server(FOLDER / "uploads") as fresh:
        user = opened(browser, fresh, table(10_000_000))
        large, peak = redraw(user, edits), peak_megabytes(fresh)
        user.page.context.close()
    memory = f"{peak:,.0f} MB" + " **missed**" * (peak > 1500)
    return within(slowest, 0.3), f"{within(move, 0.016)}, {rate:.0f}", duration(large), memory


def run():
    with browser_and_server() as (browser, server):
        columns = "Slowest of five changes, 100,000 rows", "Slider", "Choosing it, 10,000,000 rows", "Worker's peak"
        heading("A design on the page", "Design", *columns)
        for name, edits in DESIGNS.items():
            line(name, *under_design(browser, server, edits))
        user = opened(browser, server, study(10_000))
        user.edit(("combine", ""), ("model-add", "model1"), ("model-add", "model2"))
        added = redraw(user, *([("model-add", f"model{i}")] for i in (3, 4, 5)))
        print(f"\nAdding a column to a model, at 10,000 rows: {within(added, 0.3)}.")
