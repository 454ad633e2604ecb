"""Scripts that tell when the page has finished with what was done to it."""

# A short timer is work to come, as when the slider rests. A long one only tidies up, or is under a flag of its own.
WATCH_TIMERS = """(() => {
  const {setTimeout, clearTimeout} = window, pending = (window.pendingTimers = new Set());
  window.setTimeout = (work, wait, ...rest) => {
    if (wait >= 300) return setTimeout(work, wait, ...rest);
    const timer = setTimeout(() => (pending.delete(timer), work(...rest)), wait);
    pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), clearTimeout(timer));
})()"""

# One piece of work may hand over to the next through a frame, so two in a row must be quiet.
SETTLE = """async () => {
  const busyWith = () =>
    document.body.className.match(/awaits\\S*|transfers/)?.[0] ??
    (window.pendingTimers?.size ? 'a timer' : null) ??
    (document.querySelector('script[data-webpack]') ? 'a script that Dash loads late' : null);
  const deadline = performance.now() + 120_000;
  for (let quiet = 0; quiet < 2; quiet = busyWith() ? 0 : quiet + 1) {
    while (busyWith()) {
      if (performance.now() > deadline) throw new Error(`The page is still busy with ${busyWith()}.`);
      await scheduler.postTask(() => {}, {delay: 10});
    }
    await new Promise((done) => requestAnimationFrame(() => scheduler.postTask(done)));
  }
}"""
