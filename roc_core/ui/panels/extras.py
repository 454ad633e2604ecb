"""The readout's further figures. assets/extras.js asks for them only while their fold is open."""

from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import p_value
from roc_core.report.readout import CELLS, TERMS, joined, readout
from roc_core.report.sections.journal import CUTOFF_EXTRAS, curve_extra_texts, extra_texts, p_against_chance
from roc_core.ui.controls import Layout, folded, table
from roc_core.ui.set_names import set_heading
from roc_core.ui.state import PageState
from roc_core.ui.stops import FOLLOWING, following_texts
from roc_core.ui.view import Props, merged


def layout() -> Layout:
    title = "Counts and rates, to copy"
    to_copy = folded(title, table("readout-figures", title, "wrapped"))
    return folded("More figures", table("extras", "More figures", "wrapped"), to_copy, id="extras-fold")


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
    further: Props = {"extras": {"header": header, "rows": rows}, FOLLOWING: following_texts(texts)}
    return merged(further, _counts_and_rates(results, state.stops, header))


def _counts_and_rates(results: list[Result], stops: Array, header: list[str]) -> Props:
    """The readout as one plain table, which can be copied."""
    names = {name: f"{term.name.capitalize()}s" for name, term in CELLS.items()}
    names |= {name: term.name for name, term in TERMS.items()}
    texts: dict[str, list[str]] = {}
    for side, result in enumerate(results):
        own = readout(result, stops)
        texts |= {f"readout{side}_{name}": own[name] for name in CELLS}
        texts |= {f"readout{side}_{name}": list(map(joined, own[name], own[f"{name}_interval"])) for name in TERMS}
    sides = range(len(results))
    rows: list[Layout] = [["Cutoff", *({"follows": "condition"} for _ in sides)]]
    rows += [[heading, *({"follows": f"readout{side}_{name}"} for side in sides)] for name, heading in names.items()]
    return {"readout-figures": {"header": header, "rows": rows}, FOLLOWING: following_texts(texts)}
