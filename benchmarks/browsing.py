"""Clocks inside the page."""

import time
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.shapes import FOLDER
from tests.browser.visitor import DESKTOP, IMPORT, Visitor, launch
from tests.servers import Server

# From an action until its answers have come and the frame after the last change to the page.
TIME_ACTION = """async ([action, awaits]) => {
  const { edit } = await IMPORT("view.js");
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  let changed = true, last;
  const watcher = new MutationObserver(() => (changed = true));
  watcher.observe(document.querySelector("main"), { subtree: true, childList: true, characterData: true });
  // The band arrives later and is timed apart, so its answer is held back until the clock has stopped.
  const plainFetch = window.fetch, stopped = Promise.withResolvers();
  window.fetch = (url, options) =>
    plainFetch(url, options).then((reply) => (url.endsWith("/resampled") ? stopped.promise.then(() => reply) : reply));
  edit(...action);
  while (new RegExp(awaits).test(document.body.className)) await frame();
  for (let quiet = 0; quiet < 3; quiet = changed ? 0 : quiet + 1) {
    if (changed) last = performance.now();
    changed = false;
    await frame();
  }
  watcher.disconnect();
  window.fetch = plainFetch;
  stopped.resolve();
  return (last - start) / 1000;
}""".replace("IMPORT", IMPORT)

# One move a frame. A move's time runs until its frame has been painted.
TIME_SLIDER = """async () => {
  const slider = document.getElementById("cutoff-slider"), times = [];
  slider.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  const start = performance.now();
  for (let move = 0; move < 120; move++) {
    await new Promise((done) => requestAnimationFrame(() => {
      const before = performance.now();
      slider.value = slider.max * (0.2 + 0.005 * move);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      setTimeout(() => done(times.push(performance.now() - before)));
    }));
  }
  return [times.sort((a, b) => a - b)[114] / 1000, 120_000 / (performance.now() - start)];
}"""


@contextmanager
def browser_and_server():
    with sync_playwright() as playwright, Server(FOLDER / "store") as server:
        yield launch(playwright), server


def redraw(user, *actions, awaits="awaits-view"):
    """The median time of these actions, each a list of edits."""
    times = []
    for edits in actions:
        user.settle()
        times.append(user.page.evaluate(TIME_ACTION, [edits, awaits]))
    user.settle()
    assert not user["message"].inner_text(), user["message"].inner_text()
    return median(times)


def slider(user):
    """The 95th percentile of a move's time, and updates a second."""
    user.settle()
    before = len(user.requests)
    found = user.page.evaluate(TIME_SLIDER)
    assert len(user.requests) == before, "the slider called the server"
    user.page.evaluate("document.dispatchEvent(new MouseEvent('mouseup'))")
    user.settle()
    return found


def upload(user, path):
    """Seconds from choosing the file to seeing its numbers."""
    start = time.perf_counter()
    user["upload"].set_input_files(path)
    user.page.wait_for_function(
        f"() => document.getElementById('dataset').textContent.startsWith({path.name[:30]!r})", timeout=120_000
    )
    user.page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return time.perf_counter() - start


def visit_at_10_mbit(browser, url):
    """Seconds to the curve, and bytes, for a first visit and the next."""
    user = Visitor(browser.new_context(viewport=DESKTOP), url)
    network = user.page.context.new_cdp_session(user.page)
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    speed = {"downloadThroughput": 1_250_000, "uploadThroughput": 1_250_000}
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 20, **speed})
    sizes = []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    for _ in range(2):
        user.page.goto("about:blank")
        sizes.clear()
        user.page.goto(url, wait_until="commit")
        seen = user.page.wait_for_function("() => document.querySelector('#roc-chart .js-line') && performance.now()")
        seconds = seen.json_value() / 1000
        user.settle()
        yield seconds, sum(sizes)
