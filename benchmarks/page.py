"""The page, in Chromium."""

import subprocess
import time
from pathlib import Path

from benchmarks.browsing import browser_and_server, redraw, slider, upload, visit_at_10_mbit
from benchmarks.files import pandas_and_scikit_learn
from benchmarks.shapes import FOLDER, csv_of, study
from benchmarks.timing import HERE, PEER_PYTHON, duration, heading, line, ratio, within
from tests.browser.visitor import DESKTOP, IMPORT, Visitor
from tests.servers import Server

SIZES = (1_000, 100_000, 10_000_000)
# Each change is three actions, none of which the server has seen before.
CHANGES = {
    "Score column": [[("score", [f"model{i}"])] for i in (2, 3, 1)],
    "Direction, rule": [[("direction", "lower")], [("strict", True)], [("direction", "higher"), ("strict", False)]],
    "Typed cutoff": [[("cutoff", text)] for text in ("0.2", "0.3", "")],
    "Goal": [[("goal", goal)] for goal in ("Minimum sensitivity 90%", "Highest F1 score", "Highest Youden index")],
    "Prevalence": [[("prevalence", text)] for text in ("1", "5", "")],
    "Interval method": [[("auc_interval", "wald")], [("proportion_interval", "exact")], [("confidence", "90")]],
    "Partial AUC": [[("partial", focus)] for focus in ("specificity", "sensitivity", "")],
    "Filter": [[("where-column", "site")], [("where-value", "3")], [("where-column", None)]],
    "A validation set": [[("test-column", "split")], [("test-value", "train")], [("test-column", None)]],
    "20 groups": [[("group", "site")], [("group", "site"), ("score", ["model2"])], [("score", ["model1"])]],
    "A second score": [[("group", None), ("score", ["model1", f"model{i}"])] for i in (2, 3, 2)],
}
UPLOADED = ("distinct", "tied", "sorted", "text labels", "many missing")
TABS = ("rows", "cutoff", "compare", "precision", "data")
TIME_POST = """async (route) => {
  const [{ post }, { settledRequest }] = await Promise.all(["requests.js", "view.js"].map(IMPORT));
  const start = performance.now();
  const reply = await post(route, settledRequest(), (request) => (request.responseType = "blob"));
  return [(performance.now() - start) / 1000, reply.size];
}""".replace("IMPORT", IMPORT)


def peak_megabytes(server):
    (worker,) = server.workers()
    return int(Path(f"/proc/{worker}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def opening(browser, server):
    heading("Opening the page at 10 Mbit/s", "Visit", "Curve on screen", "Target", "Transferred")
    visits = visit_at_10_mbit(browser, server.url)
    for name, limit, (seconds, size) in zip(("first", "next"), (3, 1), visits, strict=True):
        line(name, within(seconds, limit), duration(limit), f"{size / 1e6:.2f} MB")


def uploads(browser):
    columns = "Upload to curve", "Band and validation after it", "Worker's peak", "pandas and scikit-learn (target 1×)"
    heading("Uploading", "Rows", "Shape", *columns)
    cases = [(rows, shape) for rows in SIZES[:2] for shape in ("distinct", "wide")] + [(SIZES[2], s) for s in UPLOADED]
    for rows, shape in cases:
        path = csv_of(shape, rows)
        with Server(FOLDER / "uploads") as server:
            user = Visitor(browser.new_context(viewport=DESKTOP), server.url)
            seconds, start = upload(user, path), time.perf_counter()
            user.page.wait_for_function("() => !document.body.className.includes('awaits')")
            later, peak = time.perf_counter() - start, peak_megabytes(server)
            assert f"{rows:,} rows" in user["rows-used"].inner_text()
            user.page.context.close()
        theirs, _ = pandas_and_scikit_learn(path, 1)
        line(
            f"{rows:,}",
            shape,
            duration(seconds),
            within(later, 2),
            f"{peak:.0f} MB" + " **missed**" * (peak > 1000),
            ratio(seconds, theirs, 1),
        )
        if rows == SIZES[2]:
            path.unlink()
            csv_of.cache_clear()


def export_time(user, name):
    user.page.evaluate(TIME_POST, f"export/{name}")  # The target is for an analysis that is cached.
    seconds, size = user.page.evaluate(TIME_POST, f"export/{name}")
    return f"{within(seconds, 2)}, {size / 1000:.0f} kB"


def changes(browser, server):
    found = {}
    for rows in SIZES:
        user = Visitor(browser.new_context(viewport=DESKTOP), server.url)
        upload(user, study(rows, 3))
        for name, actions in CHANGES.items():
            limit = {1_000: 0.2 if name == "Score column" else 0.3, 100_000: 0.3}.get(rows, float("inf"))
            found.setdefault(name, []).append(within(redraw(user, *actions), limit))
        for tab in TABS:
            found.setdefault(f"Open the {tab} tab, two scores", []).append(
                duration(redraw(user, [("tab", tab)], awaits="awaits-tab"))
            )
        user.tab("compare")
        found.setdefault("Rank all columns", []).append(
            duration(redraw(user, [("local:ranking", "q")], awaits="awaits-tab"))
        )
        for name in ("figure.pdf", "figure.svg", "report.html", "report.docx"):
            found.setdefault(f"Export {name}", []).append(export_time(user, name))
        seconds, _ = user.page.evaluate(TIME_POST, "share")
        found.setdefault("Create a link", []).append(duration(seconds))
        user.page.context.close()
    heading("From an action to its redraw", "Action", *(f"{rows:,} rows" for rows in SIZES))
    for name, cells in found.items():
        line(name, *cells)


def crowded(browser, server):
    heading("Eight scores, 20 groups, a validation set and a partial AUC, on 40,000 rows", "View", "Time")
    user = Visitor(browser.new_context(viewport=DESKTOP), server.url)
    upload(user, study(40_000))
    scores = ("score", [f"model{i}" for i in range(1, 9)])
    edits = [scores, ("group", "site"), ("test-column", "split"), ("partial", "specificity")]
    line("Choosing it all", within(redraw(user, edits), 1))
    for tab in TABS:
        line(f"The {tab} tab", within(redraw(user, [("tab", tab)], awaits="awaits-tab"), 1))
    start = time.perf_counter()
    user["export"].click()
    user.page.wait_for_function("() => document.getElementById('export-preview').naturalWidth")
    line("Export, with its preview", within(time.perf_counter() - start, 1))
    user.page.context.close()


def sliding(browser, server):
    heading("The slider: a move's time (95th percentile), and updates a second", "View", "Curve", "Cutoff", "Precision")
    eight = [f"model{i}" for i in range(1, 9)]
    views = [("1,000 rows", 1_000, []), ("100,000 rows", 100_000, []), ("10,000,000 rows", SIZES[2], [])]
    views += [("Eight scores", 100_000, [("score", eight)]), ("20 groups", 100_000, [("group", "site")])]
    moves = {}
    for name, rows, edits in views:
        user = Visitor(browser.new_context(viewport=DESKTOP), server.url)
        upload(user, study(rows, 3 if rows == SIZES[2] else 8))
        user.edit(*edits)
        cells = []
        for tab in ("curve", "cutoff", "precision"):
            user.tab(tab)
            move, rate = slider(user)
            moves.setdefault(name, move)
            cells.append(f"{within(move, 0.016)}, {rate:.0f}" + " **missed**" * (rate < 55))
        line(name, *cells)
        user.page.context.close()
    theirs = float(subprocess.check_output([PEER_PYTHON, HERE / "explainer.py"], stderr=subprocess.DEVNULL).split()[-1])
    faster = ratio(moves["100,000 rows"], theirs, 10)
    print(f"\nAgainst explainerdashboard's server time for a move at 100,000 rows: {faster}.")


def run():
    with browser_and_server() as (browser, server):
        opening(browser, server)
        changes(browser, server)
        crowded(browser, server)
        sliding(browser, server)
        uploads(browser)
