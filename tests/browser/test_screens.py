import pytest
from playwright.sync_api import expect

from tests.browser.screens import SIZES, faults, resize, views
from tests.browser.test_finish import serious


@pytest.mark.long
def test_every_view_fits_every_screen(user):
    found = {}
    sizes = list(SIZES)
    for view in views(user):
        # At 1150 px, the readout only just has room.
        for width, height in [(1150, 700), *sizes] if view == "curve" else sizes:
            resize(user, width, height)
            found[view, width] = faults(user)
            if view == "cutoff":
                assert user["zones"].evaluate("table => table.scrollWidth - table.clientWidth") == 0, width
        sizes.reverse()  # The next view starts at the size that this one ends with.
    assert {place: own for place, own in found.items() if own} == {}


def test_the_check_finds_each_kind_of_fault(user):
    resize(user, 1280, 720)
    assert faults(user) == []
    for rule, fault in {
        ".top { width: 1400px }": "the page scrolls sideways",
        ".advice { width: 900px }": "div in #beside scrolls sideways",
        "#sensitivity { width: 30px; overflow: hidden }": "77.8% is clipped, div in #sensitivity",
        "#auc { width: 30px; overflow: hidden; text-overflow: ellipsis }": "0.692 is clipped, b in #auc",
        "#tp { width: 20px; overflow-wrap: anywhere }": "266 is split, b in #tp",
        "#page #cutoff { max-width: 40px }": "11.1333 is clipped, input in #cutoff",
    }.items():
        style = user.page.add_style_tag(content=rule)
        assert fault in faults(user)
        style.evaluate("style => style.remove()")


def test_the_curve_and_the_slider_are_in_sight_together(user):
    for size in [*SIZES, (1120, 700), (1000, 700), (768, 1024), (721, 600), (667, 375)]:
        resize(user, *size)
        user["roc-chart-frame"].evaluate("chart => chart.scrollIntoView({block: 'nearest'})")
        for id in ("roc-chart-frame", "cutoff-slider"):
            expect(user[id], f"{id} at {size}").to_be_in_viewport(ratio=0.99)


def test_help_messages_and_advice_on_a_phone(user):
    resize(user, 320, 568)
    for name in ("Help", "Plan a study"):
        expect(user.page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)

    for typed in ("high", "low"):
        user.type("cutoff", typed)
        expect(user["message"]).to_be_in_viewport(ratio=1)
        user.press("Dismiss the message")
        expect(user["notice"]).to_be_hidden()

    # A message that says why the figures are old is put out of the way, but kept.
    user.edit(("min_sensitivity", "90"), ("min_specificity", "90"))
    user.settle()
    assert serious(user) == []
    user.press("Dismiss the message")
    expect(user["notice"]).to_have_css("position", "static")
    user.press("Go back to them")

    user.switch_direction()
    user.reads("urgent", "switch the direction")
    user["urgent"].get_by_role("button", name="Use higher values").click()
    user.sees(auc="0.692")
