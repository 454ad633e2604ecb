"""Take the manual's pictures of the bundled examples, into docs/pictures/.

From the repository's root, with the `dev` extra installed: python -m scripts.take_pictures
"""

import io
import tempfile

from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

from tests.browser.visitor import DESKTOP, Visitor, launch
from tests.servers import ROOT, Server

PICTURES = ROOT / "docs/pictures"


def save(name: str, shown: Page | Locator) -> None:
    """A palette makes the file a third of the size, and the page has few colours."""
    picture = Image.open(io.BytesIO(shown.screenshot(animations="disabled"))).convert("RGB")
    picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1000)
    picture.save(PICTURES / f"{name}.png", optimize=True)


def first_screen(user: Visitor) -> None:
    user.reads("validation", "resamples")
    save("first-screen", user.page)


def lesson(user: Visitor) -> None:
    user["lesson-open"].click()
    for _ in range(5):
        user["lesson-step"].click()
    save("lesson", user["lesson-dialog"])


def compare(user: Visitor) -> None:
    user.select("data", "Example: Breast cancer")
    user.edit(("score", ["mean_radius", "mean_texture", "mean_smoothness"]))
    user.settle()
    user.tab("compare")
    save("compare", user.page)


def cutoff_and_rows(user: Visitor) -> None:
    user.select("data", "Example: Two models")
    user.tab("cutoff")
    user.type("cost_ratio", "5")
    user.type("max_flagged", "30")
    user["max_flagged"].blur()
    save("cutoff", user.page)
    user["fn"].click()
    user.reads("rows-title", "false negatives")
    user.settle()
    save("rows", user.page)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as store, Server(store) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for scene in (first_screen, lesson, compare, cutoff_and_rows):
            with browser.new_context(viewport=DESKTOP, color_scheme="light") as profile:
                scene(Visitor(profile, server.url))


if __name__ == "__main__":
    main()
