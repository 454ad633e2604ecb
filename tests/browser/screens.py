"""Every view of the page, with long names and large counts, and what can be wrong with its layout."""

import numpy as np
import pandas as pd

from roc_core.ui.registry import DIALOGS, TABS

SIZES = [(1920, 1080), (1280, 720), (1024, 768), (844, 390), (390, 844), (320, 568)]

OUTCOME = "Diagnosis at the final adjudication by the endpoint committee"
CLASSES = [f"Acute myocardial infarction of any type {verdict}" for verdict in ("confirmed", "excluded")]
SCORE = "high_sensitivity_cardiac_troponin_T_at_presentation_ng_per_litre"
OTHER = "N-terminal pro-B-type natriuretic peptide, three hours after arrival"
SITE = "Hospital at which the patient was first seen"
SITES = [f"University Hospital of the {side} Metropolitan Region" for side in ("Northern", "Southern")]
COHORT = "Period of recruitment to the study"
COHORTS = ["Derivation cohort, January 2019 to June 2021", "Validation cohort, July 2021 to December 2023"]
COUNT = "Number of patients with these results"
TIME = "Days from presentation to the event or the last contact"

# Names may be cut short, and a table may scroll in its own frame. Plotly keeps its ticks in sight.
FAULTS = r"""() => {
  const faults = new Set(), page = document.documentElement;
  const name = (element) => `${element.localName} in #${element.closest('[id]')?.id}`;
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
  const isShown = (element) => element.checkVisibility({visibilityProperty: true, opacityProperty: true});
  const root = document.querySelector('dialog[open]') ?? document.body;
  if (page.scrollWidth > page.clientWidth) faults.add('the page scrolls sideways');
  for (const part of document.querySelectorAll('main, aside, .pane, #beside, dialog[open]')) {
    if (scrolls(part) && part.scrollWidth > part.clientWidth + 1) faults.add(`${name(part)} scrolls sideways`);
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!/\d/.test(text.data) || !isShown(holder)) continue;
    if (holder.closest('svg') && !holder.closest('.legend, .annotation')) continue;
    const isName = /\p{L}{3}/u.test(text.data) && getComputedStyle(holder).textOverflow === 'ellipsis';
    if (isName || holder.closest('.dash-dropdown, .sheet')) continue;
    for (const number of text.data.matchAll(/(?<![\w-])\d[\d,.]*\d%?/g)) {
      range.setStart(text, number.index);
      range.setEnd(text, number.index + number[0].length);
      const {left, right} = range.getBoundingClientRect();
      const isProse = holder.closest('code, pre, a');
      if (range.getClientRects().length > 1 && !isProse) faults.add(`${number[0]} is split, ${name(holder)}`);
      for (let frame = holder; frame && !frame.matches('.table, pre'); frame = frame.parentElement) {
        const bounds = frame.matches('td, th, .card, .chart') || getComputedStyle(frame).overflowX !== 'visible';
        const box = frame.getBoundingClientRect();
        if (bounds && (left < box.left - 1 || right > box.right + 1)) {
          faults.add(`${number[0]} is clipped, ${name(holder)}`);
        }
        if (frame === root) break;
      }
    }
  }
  for (const box of root.querySelectorAll('input:not([type])')) {
    const isNumber = /^[-\d.,]+$/.test(box.value);
    if (isNumber && box.scrollWidth > box.clientWidth) faults.add(`${box.value} is clipped, ${name(box)}`);
  }
  return [...faults];
}"""

# Plotly follows a new size a moment later. Until then, a chart keeps its old width.
CHARTS_FIT = """() => [...document.querySelectorAll('.js-plotly-plot')].every((plot) =>
  !plot.checkVisibility() || Math.abs(plot.querySelector('.main-svg').clientWidth - plot.clientWidth) <= 1)"""


def study():
    """240 rows that stand for about 30 million patients."""
    random = np.random.default_rng(1)
    is_ill = random.random(240) < 0.45
    columns = {
        OUTCOME: np.where(is_ill, *CLASSES),
        SCORE: (12_000 + 900 * (random.normal(size=240) + 1.5 * is_ill)).round(4),
        OTHER: (random.lognormal(size=240) + is_ill).round(3),
        SITE: random.choice(SITES, 240),
        COHORT: random.choice(COHORTS, 240, p=[0.7, 0.3]),
        COUNT: random.integers(50_000, 200_000, 240),
        TIME: (random.exponential(900, 240) / (1 + is_ill)).round() + 1,
    }
    return pd.DataFrame(columns).to_csv(index=False)


def resize(user, width, height):
    user.page.set_viewport_size({"width": width, "height": height})
    user.page.wait_for_function(CHARTS_FIT)


def faults(user):
    return user.page.evaluate(FAULTS)


def views(user):
    """Opens each view in turn, and yields its name."""
    user.upload(study(), name="Suspected acute coronary syndrome, all sites, locked for analysis.csv")
    yield "set-up"

    user.edit(("outcome", OUTCOME), ("positive-one", CLASSES[0]), ("score", [SCORE, OTHER]), ("count", COUNT))
    user.settle()
    # This fills the dialog that offers a second file, for when its turn comes.
    user.upload(study(), name="Suspected_acute_coronary_syndrome_external_validation_2024.csv")
    user["second-file-dialog"].get_by_role("button", name="Close").click()
    user.edit(("active", SCORE))
    user.edit(("test-column", COHORT), ("group", SITE))
    user.edit(("rule-in", "95"), ("prevalence", "2"), ("min_sensitivity", "90"), ("cutoff", "12987.6543"))
    user.settle()
    user.sees(message="")
    user["extras-fold"].locator("summary").first.click()
    user["tp-rows"].click()
    unseen = dict(TABS)
    yield from _tabs(user, unseen)
    yield from _dialogs(user)

    # A model allows neither counts nor follow-up.
    model = [("count", None), ("combine", True), ("model-add", SCORE), ("model-add", OTHER)]
    follow_up = [("remove-score", "Model 1"), ("time", TIME), ("add-horizon", "365")]
    for edits in (model, follow_up):
        user.edit(*edits)
        user.settle()
        user.sees(message="")
        yield from _tabs(user, unseen)
    assert list(unseen) == [], "no view here has these tabs"

    user.page.goto(user["to-plan"].evaluate("link => link.href") + "?auc=0.501")
    user.page.wait_for_selector("#plan-chart .main-svg")
    yield "plan"


def _tabs(user, unseen):
    """The open one comes first: it may be there only while it is open."""
    for name in sorted(unseen, key=lambda name: user[f"pane-{name}"].is_hidden()):
        if user[f"tab-{name}"].is_visible():
            user.tab(name)
            for fold in user[f"pane-{name}"].locator(".fold > button:visible").all():
                fold.click()
            user.settle()
            del unseen[name]
            yield name


def _dialogs(user):
    """Those of the registry are filled by the server once their button is pressed. The others are just shown."""
    for id in user.page.locator("dialog").evaluate_all("all => all.map(dialog => dialog.id)"):
        name = id.removesuffix("-dialog")
        if name in DIALOGS:
            user.page.locator(f"[data-opens={name}]").first.dispatch_event("click")
            user.page.wait_for_selector(f"#{id}[open]:not([data-state=empty])")
        else:
            user[id].evaluate("dialog => dialog.showModal()")
        user[id].locator("details").evaluate_all("all => all.forEach(fold => (fold.open = true))")
        user.settle()
        yield name
        user.page.keyboard.press("Escape")
