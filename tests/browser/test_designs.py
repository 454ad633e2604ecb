from playwright.sync_api import expect

from roc_core.examples import path_of
from tests.browser.test_finish import serious


def test_follow_up_from_its_questions_to_its_tab(user):
    expect(user["tab-follow-up"]).to_be_hidden()
    user.upload(path_of("simulated_relapse").read_bytes())
    user.type("other-horizon", "30")
    user.page.get_by_role("button", name="relapse (").click()
    user.press("censored is censored; death is a competing event")
    user.type("add-horizon", "60")
    expect(user["add-horizon"]).to_have_value("")
    user.choose("active_horizon", "60")
    user.reads("rule", "by 60 months")
    user.reads("cells-note", "Weighted")
    *_, cutoff = user.drag(0.5, 0.7)
    user.reads("survival-beside", cutoff)
    user.tab("follow-up")
    user.reads("pane-follow-up", "Harrell")
    assert serious(user) == []
    user.press("Remove follow-up")
    expect(user["roc-chart"]).to_be_visible()
    for gone in ("tab-follow-up", "survival-card"):
        expect(user[gone]).to_be_hidden()
