"""Says when the prevalence, a cost or a limit has moved a cutoff, and offers to keep the old one."""

import json

from dash import html

from roc_core.analysis.result import Result
from roc_core.common.formatting import listed
from roc_core.ui.controls import Layout, button
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def layout() -> Layout:
    return html.P(id="cutoff-moved", className="caution note of-choice", role="status")


def props(before: PageState | None, after: PageState) -> Props:
    return {"cutoff-moved": {"children": _notice(before, after) if before else []}}


def _worded(result: Result) -> str:
    return result.scale.worded(result.cutoff, result.text)


def _notice(before: PageState, after: PageState) -> list[Layout]:
    if before.problem or after.problem:
        return []
    earlier = {result.score: result for result in before.analysis.results}
    pairs = [(earlier[new.score], new) for new in after.analysis.results if new.score in earlier]
    moved = [(old, new) for old, new in pairs if old.text != new.text]
    if not moved:
        return []
    moves = [
        f"from {_worded(old)} to {_worded(new)}" + (f" for {new.name}" if len(pairs) > 1 else "") for old, new in moved
    ]
    keep = ("answer", json.dumps([("cutoff", [(old.score, old.text) for old, _ in moved])]))
    label = f"Keep {_worded(moved[0][0])}" if len(moved) == 1 else "Keep the earlier cutoffs"
    return [f"The cutoff moved {listed(moves, most=3)}. ", button(label, keep, id="keep-cutoff")]
