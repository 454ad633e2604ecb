from playwright.sync_api import expect

from roc_core.ui.panels.lesson_code import BY_LOOP

SCREENS = [(1366, 768), (320, 568), (568, 320), (844, 390)]

# How far the tip of the newest segment is from the curve's point, in pixels.
GAP = """async board => {
  await Promise.all(board.getAnimations({subtree: true}).map(animation => animation.finished));
  const box = part => board.querySelector(part).getBoundingClientRect();
  const bar = box(".segment[data-when=now]"), dot = box(".point");
  return Math.hypot(bar.right - (dot.left + dot.right) / 2, bar.top - (dot.top + dot.bottom) / 2);
}"""


def test_a_student_steps_from_the_counts_to_the_auc(user):
    def filled(share):
        return user.page.locator(f".pair-cell.{share}:not([data-when=future])")

    user.page.route("**/answer/lesson", lambda route: route.fulfill(status=500), times=1)
    user["lesson-open"].click()
    user["lesson-retry"].click()
    user.sees(lesson_rule="nobody", lesson_pairs="0 of 35")
    user.reads("lesson-own", "sensitivity is 266 / (266 + 76) = 77.8%")
    user.requests.clear()

    for key in ["ArrowLeft", "Enter", "Space", *["ArrowRight"] * 4]:
        user.page.keyboard.press(key)
    user["lesson-back"].click()
    user.sees(lesson_rule="score ≥ 66", lesson_tp="4", lesson_fp="2", lesson_fn="1", lesson_tn="5")
    user.sees(lesson_sensitivity="4/5 = 80.0%", lesson_specificity="5/7 = 71.4%", lesson_pairs="5½ of 35")
    expect(user["lesson-sentences"].locator("p:visible")).to_contain_text("tie at 66")
    expect(user["lesson-board"].get_by_role("status")).to_contain_text("Step 5 of 11. E (positive) and F (negative)")
    expect(filled("whole")).to_have_text(["D>F", "B>C", "B>F", "A>C", "A>F"])
    expect(filled("half")).to_have_text("E=F")
    assert user["lesson-board"].evaluate(GAP) < 4

    for width, height in SCREENS:
        user.page.set_viewport_size({"width": width, "height": height})
        user["lesson-restart"].click()
        user["lesson-dialog"].evaluate("dialog => dialog.scrollTo(0, 0)")
        for part in (".subjects", ".pair-grid", "#lesson-step"):
            expect(user.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert user["lesson-dialog"].evaluate("dialog => dialog.scrollWidth - dialog.clientWidth") == 0
        # The pointer stays where it is, and presses once too often.
        place = user["lesson-step"].bounding_box()
        user.page.mouse.click(place["x"] + 9, place["y"] + 9, click_count=12)
        user.sees(lesson_pairs="27½ of 35", lesson_area_name="AUC", lesson_area="0.786")
        assert user["lesson-step"].bounding_box() == place
    expect(filled("whole")).to_have_count(27)
    assert user.requests == []

    user.page.context.grant_permissions(["clipboard-read"])
    user["lesson-loop-copy"].click()
    assert user.page.evaluate("navigator.clipboard.readText()") == BY_LOOP

    # It opens even while the analysis fails, but says nothing of figures that are out of date.
    user.page.keyboard.press("Escape")
    user.edit(("min_sensitivity", "99"), ("min_specificity", "99"))
    expect(user.page.locator("body")).to_contain_class("stale")
    user["lesson-open"].click()
    expect(user["lesson-step"]).to_be_focused()
    expect(user["lesson-own"]).to_be_hidden()
