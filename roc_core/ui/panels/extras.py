"""The readout's further figures. assets/extras.js asks for them only while their fold is open."""

from roc_core.common.formatting import p_value
from roc_core.report.readout import joined
from roc_core.report.sections.journal import CUTOFF_EXTRAS, curve_extra_texts, extra_texts, p_against_chance
from roc_core.ui.controls import Layout, folded, table
from roc_core.ui.set_names import set_heading
from roc_core.ui.state import PageState
from roc_core.ui.stops import FOLLOWING, following_texts
from roc_core.ui.view import Props


def layout() -> Layout:
    return folded("More figures", table("extras", "More figures", "wrapped"), id="extras-fold")


def props(state: PageState) -> Props:
    analysis = state.as_drawn.analysis
    results = list(filter(None, [analysis.active, analysis.on_validation_set(analysis.active)]))
    cells: dict[str, list[Layout]] = {}
    texts = {}
    for side, result in enumerate(results):
        moving = extra_texts(result, state.stops)
        for name in CUTOFF_EXTRAS:
            texts[f"extra{side}_{name}"] = list(map(joined, moving[name], moving[f"{name}_interval"]))
            cells.setdefault(CUTOFF_EXTRAS[name], []).append({"follows": f"extra{side}_{name}"})
        still = [pair for own in curve_extra_texts(analysis, result).values() for pair in own.items()]
        for heading, text in [*still, ("p, against an AUC of 0.5", p_value(p_against_chance(result)))]:
            cells.setdefault(heading, []).append(text)
    sets = [set_heading(analysis.spec, result.is_validation) for result in results]
    header = ["Figure", *(sets if len(sets) > 1 else ["Value (CI)"])]
    rows = [[heading, *own] for heading, own in cells.items()]
    return {"extras": {"header": header, "rows": rows}, FOLLOWING: following_texts(texts)}
