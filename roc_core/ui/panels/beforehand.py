"""In the Export dialog: for each typed cutoff, whether it was specified beforehand."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.ui.controls import Layout, native, options, texts
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value


def layout() -> Layout:
    return native("CutoffQuestions", "beforehand", rows=[], options=options(OPTIONS["prespecified"].choices or {}))


def props(analysis: Analysis) -> Props:
    rows = [
        {
            "score": result.score,
            "cutoff": result.text,
            "question": f"Was this cutoff specified beforehand? {result.condition}",
            "answer": prespecification_of(result),
        }
        for result in analysis.results
        if result.is_typed
    ]
    return {"beforehand": {"rows": rows}}


def _answer(state: PageState, value: Value) -> Spec:
    score, cutoff, answer = texts(value, 3)
    display = state.spec.display
    pairs = {
        "yes": [pair for pair in display.fixed_before if pair[0] != score],
        "no": [pair for pair in display.fixed_after if pair[0] != score],
    }
    if answer in pairs:
        pairs[answer].append((score, cutoff))
    return changed(state.spec, fixed_before=pairs["yes"], fixed_after=pairs["no"])


EDITORS: dict[str, Editor] = {"beforehand": _answer}
