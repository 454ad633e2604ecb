"""No answer overwrites what is being typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Delay


@pytest.mark.parametrize(("before", "after"), [("", "90"), ("9", "0"), ("90", "")])
def test_the_second_zone_box_keeps_its_keys_whenever_the_answer_comes(user, before, after):
    user.tab("cutoff")
    delay = Delay(user, channel="view")
    user["rule-out"].press_sequentially("95")
    user.page.keyboard.press("Tab")
    user.page.keyboard.type(before)
    delay.release()
    user.settle()
    user.page.keyboard.type(after)
    user.page.keyboard.press("Enter")
    user.settle()
    assert user.page.evaluate("() => ['rule-out', 'rule-in'].map(id => document.getElementById(id).value)") == [
        "95",
        "90",
    ]
    user["export"].click()
    user.reads("export-command", "--grey-zone 0.95 0.9")


def test_the_cutoff_box_keeps_its_keys(user):
    delay = Delay(user, channel="view")
    user.switch_direction()
    user["cutoff"].select_text()
    user.page.keyboard.type("2")
    delay.release()
    user.settle()
    user.page.keyboard.type("6\n")
    user.settle()
    assert "Fare ≤ 26." in user["rule"].inner_text()


def test_a_box_whose_typing_was_taken_back_catches_up(user):
    user.tab("cutoff")
    delay = Delay(user, channel="view")
    user["rule-out"].press_sequentially("95")
    for key in ("Tab", "9", "Backspace"):
        user.page.keyboard.press(key)
    delay.release()
    user.settle()
    assert user["rule-in"].input_value() == ""
    user.page.keyboard.press("Tab")
    expect(user["rule-in"]).to_have_value("95")
