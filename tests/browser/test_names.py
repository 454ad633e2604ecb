from playwright.sync_api import expect

from tests.browser.test_export import download


def test_names_are_typed_from_export_and_outlast_a_reload(user):
    user.tab("precision")
    user["export"].click()
    expect(user["chart"]).to_have_value("precision")
    user["export-names"].click()
    user["name-boxes"].get_by_label("Name for Fare").fill("<i>运费")
    user.page.keyboard.press("Tab")
    user.page.keyboard.type("po")
    user.settle()  # The name's answer arrives while the unit is half typed.
    user.page.keyboard.type("unds")
    user.page.keyboard.press("Escape")
    user.reads("export-journal", "pounds")
    assert download(user, "summary-docx").suggested_filename.endswith(".docx")
    user.page.keyboard.press("Escape")
    user.settle()
    expect(user.page.locator("#pane-precision.outdated")).to_have_count(0)
    user.open()
    user.reads("rule", "<i>运费 ≥ 11.1333 pounds")


def test_further_figures_are_fetched_once_and_follow_the_slider(user):
    user.click("More figures")
    for _cutoff in user.drag(0.3, 0.6):
        tp, fp, _, fn = user.counts()
        assert dict(user.rows("extras"))["F1"] == f"{2 * tp / (2 * tp + fp + fn):.3f}"
    user.settle()
    assert sum(url.endswith("answer/extras") for url in user.requests) == 1
