import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.servers import Server


def serious(user, **options):
    # Axe.run would load the script again each time, and bring back every rule that passed.
    if not user.page.evaluate("'axe' in window"):
        user.page.evaluate(Axe().axe_script)
    run = "async options => (await axe.run(options)).violations"
    violations = user.page.evaluate(run, {"resultTypes": ["violations"], **options})
    return [
        (v["id"], v["nodes"][0]["html"][:150], v["nodes"][0]["failureSummary"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.long
def test_every_tab_and_dialog_is_accessible_in_light_and_dark(user):
    def check():
        user.page.emulate_media(color_scheme="light")
        assert serious(user) == []
        user.page.emulate_media(color_scheme="dark")
        assert serious(user, runOnly=["color-contrast", "link-in-text-block"]) == []

    user.select("data", "Example: Two models")
    user.page.evaluate("() => document.querySelectorAll('details').forEach(section => (section.open = true))")
    user.edit(("group", "Sex"), ("rule-in", "90"), ("local:ranking", "q"))
    for tab in ("cutoff", "compare", "precision", "data", "curve"):
        user.tab(tab)
        check()
    user["tp-rows"].click()
    user.settle()
    check()
    for dialog in ("share", "export"):
        user[dialog].click()
        user.settle()
        check()
        user.page.keyboard.press("Escape")
    user.upload("status,marker\n1,1\n2,2\n")
    check()


def test_the_page_recovers_when_its_worker_dies(visit, tmp_path):
    with Server(tmp_path) as server:
        user = visit(server.url)
        user.upload("outcome,score\n0,1\n0,3\n1,2\n1,4\n")
        lost = []
        user.page.route("**/answer/*", lambda route: (lost.append(server.kill_workers()), route.abort()), times=1)
        user.switch_direction()
        user.waits_until(lambda: lost)
        user.sees(auc="0.250", message="")


def test_the_main_job_by_keyboard_alone(user):
    def tab_to(id):
        for _ in range(40):
            user.page.keyboard.press("Tab")
            if user.page.evaluate("() => document.activeElement.id") == id:
                return
        pytest.fail(f"Tab never reaches {id}")

    tab_to("score")
    user.page.keyboard.press("Enter")
    user.settle()
    user.page.keyboard.type("Parch")
    for key in ("ArrowDown", "Space", "Escape"):
        user.settle()
        user.page.keyboard.press(key)
    user.reads("rule", "Parch ≥ 1.")
    tab_to("cutoff-slider")
    user.page.keyboard.press("ArrowRight")
    user.reads("rule", "Parch ≥ 2.")
