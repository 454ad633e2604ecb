from playwright.sync_api import expect


def test_planning_from_a_phone(user):
    page = user.page
    page.set_viewport_size({"width": 360, "height": 740})
    link = page.get_by_role("link", name="Plan a study")
    expect(link).to_be_in_viewport(ratio=1)
    expect(user["share"]).to_be_in_viewport(ratio=1)
    page.goto(link.evaluate("link => link.href") + "?aim=sensitivity&width=0.1")
    expect(user["headline"]).to_contain_text("139 positive")
    expect(user["auc"]).to_be_hidden()

    user["aim"].select_option("auc")
    user["auc"].fill("0.5")
    expect(user["message"]).to_contain_text("higher than the null")
    expect(user["auc"]).to_have_attribute("aria-invalid", "true")
    expect(user["protocol"]).to_be_hidden()

    user["auc"].fill("0.7")
    expect(user["caution"]).to_contain_text("31 positive")
    expect(user["plan-chart"]).to_contain_text("64 subjects")
    assert "auc=0.7" in page.url
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.evaluate("addEventListener('copy', () => window.copied = String(getSelection()))")
    user["copy"].click()
    expect(user["copy"]).to_have_text("Copied")
    assert page.evaluate("copied").strip() == user["protocol"].inner_text()
