import zipfile

from playwright.sync_api import expect

from tests.browser.test_sharing import make_link
from tests.report.test_exports import svg_texts

CLIPBOARD = "async type => (await (await navigator.clipboard.read())[0].getType(type)).text()"


def download(user, name):
    with user.page.expect_download() as started:
        user[f"export-{name}"].click()
    return started.value


def test_exports_show_the_current_view_also_on_a_shared_link(visit, server):
    maker = visit(server.url)
    *_, cutoff = maker.drag(0.6)
    tp = maker.counts()[0]
    user = visit(make_link(maker), permissions=["clipboard-read"])
    *_, moved = user.drag(0.2)
    for who, at in ((maker, cutoff), (user, moved)):
        who.page.keyboard.press("Escape")
        who["export"].click()
        who.reads("export-methods", f"called positive when Fare ≥ {at},")
    assert f"--cutoff Fare={cutoff}" in maker["export-command"].inner_text()
    assert ["True positives", str(tp)] in maker.rows("export-summary")

    before = user["export-preview"].get_attribute("src")
    user.choose("style", "Classic")
    expect(user["export-preview"]).not_to_have_attribute("src", before)
    figure = download(user, "figure-svg")
    assert figure.suggested_filename == "roc-Fare.svg"
    assert {"AUC = 0.692", f"≥ {moved}"} <= set(svg_texts(figure.path().read_bytes()))
    assert len(download(user, "table-csv").path().read_text().splitlines()) == 250
    assert zipfile.ZipFile(download(user, "reproduce-zip").path()).read("rows.csv").startswith(b'"Survived","Fare"\n')
    user["beforehand"].get_by_label(f"Fare ≥ {moved}").select_option(label="No, after seeing the data")
    user.settle()
    assert "set after seeing the data" in download(user, "report-html").path().read_text("utf-8")

    user["export-summary-copy"].click()
    assert "AUC\t0.692 (0.656–0.726)" in user.page.evaluate(CLIPBOARD, "text/plain")
    assert "<table" in user.page.evaluate(CLIPBOARD, "text/html")
    expect(user["chart"].locator("option[value=calibration]")).to_have_count(0)
    user.edit(("chart", "calibration"))  # As when it was chosen for another score.
    user.settle()
    user.reads("export-no-figure", "needs probabilities")
    user["export-figure-png"].click()
    expect(user["export-dialog"].get_by_role("alert")).to_contain_text("needs probabilities")
