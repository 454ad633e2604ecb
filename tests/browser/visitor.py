"""What a person does on the page."""

import shutil

from playwright.sync_api import expect

from tests.browser.settling import SETTLE, WATCH_TIMERS
from tests.servers import wait_until

DESKTOP = {"width": 1366, "height": 768}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)

MARKER_TO_CURVE = """() => {
  const dot = document.querySelector('#roc-chart-frame .dot').getBoundingClientRect();
  const path = [...document.querySelectorAll('#roc-chart .js-line')].at(-1), screen = path.getScreenCTM();
  let nearest = Infinity;
  for (let along = 0; along <= path.getTotalLength(); along += 0.5) {
    const point = path.getPointAtLength(along).matrixTransform(screen);
    nearest = Math.min(nearest, Math.hypot(point.x - dot.x, point.y - dot.y));
  }
  return nearest;
}"""

# A JavaScript function that gives one of the page's own modules.
IMPORT = "(name => import(new URL(name, document.querySelector('script[type=module]').src)))"


def launch(playwright):
    """The headless shell draws no window of its own, so it opens the page with half the work."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(
        executable_path=path, args=["--disable-background-networking", "--disable-quic", "--disable-gpu"]
    )


class Visitor:
    def __init__(self, profile, url):
        self.page = profile.new_page()
        self.page.add_init_script(WATCH_TIMERS)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.open(url)

    def _hear(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def __getitem__(self, id):
        return self.page.locator(f"#{id}")

    def open(self, url=None):
        self.page.goto(url) if url else self.page.reload()
        self.page.wait_for_selector("[aria-selected=true]:visible, body.says, body.setup")
        self.settle()

    def settle(self):
        self.page.evaluate(SETTLE)

    def waits_until(self, condition):
        """For what routes and listeners gather: Playwright runs them only during a call to the page."""
        wait_until(lambda: self.page.evaluate("0") or condition())

    def edit(self, *edits):
        """Several edits in one request, with no wait for its answer."""
        self.page.evaluate(f"async edits => (await {IMPORT}('view.js')).edit(...edits)", [list(one) for one in edits])

    def post(self, route, body):
        return self.page.evaluate(f"async sent => (await {IMPORT}('requests.js')).post(...sent)", [route, body])

    def sees(self, **texts):
        for id, text in texts.items():
            expect(self[id.replace("_", "-")]).to_have_text(text)

    def reads(self, id, text):
        expect(self[id]).to_contain_text(text)

    def upload(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        self["upload"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        self.settle()

    def pick(self, id, text):
        """Choose in a dropdown, or take the choice back in one that holds several."""
        self[id].click()
        menu = self.page.locator(".dash-dropdown-content")
        menu.locator("input[type=search]").fill(text.split(" (")[0])
        menu.get_by_text(text, exact=True).click()
        self.page.keyboard.press("Escape")
        self.settle()

    def add(self, option):
        """From the side bar's menu."""
        self["add"].locator("summary").click()
        self[f"add-{option}"].click()
        self.settle()

    def switch_direction(self):
        """Of the active score, with no wait for the answer."""
        self["score-rows"].locator(".active .direction").click()

    def scores(self):
        return self["score-rows"].locator(".name").all_text_contents()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def choose(self, id, label):
        self[id].get_by_label(label).click()
        self.settle()

    def select(self, id, label):
        self[id].select_option(label=label)
        self.settle()

    def type(self, id, text):
        self[id].fill(text)
        self[id].press("Enter")
        self.settle()

    def click(self, text):
        self.page.get_by_text(text, exact=True).locator("visible=true").first.click()
        self.settle()

    def tab(self, name):
        self[f"tab-{name}"].click()
        self.settle()

    def drag(self, *shares):
        """Yields at each place on the slider, with the button still down."""
        box = self["cutoff-slider"].bounding_box()
        for index, share in enumerate(shares):
            self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
            if index == 0:
                self.page.mouse.down()
            yield self["cutoff"].input_value()
        self.page.mouse.up()

    def counts(self):
        return tuple(int(self[cell].inner_text().replace(",", "")) for cell in ("tp", "fp", "tn", "fn"))

    def rows(self, id):
        cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return self[id].locator("tbody tr").evaluate_all(cells)

    def marker_distance(self):
        return self.page.evaluate(MARKER_TO_CURVE)

    def overflow(self):
        sizes = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        return self.page.locator("html").evaluate(sizes)
