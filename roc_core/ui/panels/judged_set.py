"""The switch between the training and the validation set, which several tabs have."""

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.ui.controls import Layout, choice, options
from roc_core.ui.set_names import judged_choices
from roc_core.ui.state import Editor
from roc_core.ui.view import Props

IDS = ("judge-compare", "judge-precision", "judge-follow-up")


def switch(tab: str) -> Layout:
    return choice(f"judge-{tab}", "Judged on", OPTIONS["judge_on"].choices)


def props(spec: Spec) -> Props:
    found: Props = {}
    for id in IDS:
        found[id] = {"value": spec.display.judge_on, "options": options(judged_choices(spec))}
        found[f"{id}-field"] = {"hidden": not (spec.study.validation or spec.reading.test_file)}
    return found


EDITORS: dict[str, Editor] = dict.fromkeys(IDS, lambda state, value: changed(state.spec, judge_on=value))
