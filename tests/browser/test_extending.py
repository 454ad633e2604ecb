import sys

from tests.servers import Server


def test_new_panels_and_ordinary_callbacks_need_no_script(visit, tmp_path):
    command = [sys.executable, "-m", "tests.browser.extended_app"]
    with Server(tmp_path, command=command, ROC_PATH_PREFIX="/roc/") as server:
        user = visit(server.url + "roc/")
        assert "[native code]" in user.page.evaluate("() => String(fetch)")
        user.tab("extra")
        user.sees(clicks="0 clicks", echo="Fare 0.692", extra_tp=user["tp"].inner_text())
        user.click("Count")
        user.sees(clicks="1 clicks")

        user.pick(r"local\:peek", "Sex")
        assert user.rows("peeked") == [["Sex"]]
        user.click("Use Age")
        user.sees(echo=f"Age {user['auc'].inner_text()}")
        user.click("Plan")
        user.sees(planned="Age")
