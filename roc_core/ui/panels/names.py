"""The dialog of names and units. assets/names.js draws its boxes."""

from collections.abc import Sequence
from typing import Any

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.names import LONGEST_NAME, SETS, value_key
from roc_core.analysis.options import Pair
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.common.formatting import shortened
from roc_core.common.labels import label_key
from roc_core.ui.controls import Layout, data, dialog, native, texts
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value

Row = dict[str, Any]


def opener(id: str) -> Layout:
    return html.Button("Names and units…", id=id, className="link starter", **data(opens="names"))


def layout() -> Layout:
    return dialog(
        "names",
        "Names and units",
        html.P("For the page, every export and links. An empty box keeps the name on its left.", className="small"),
        native("NameBoxes", "name-boxes", parts=[], longest=LONGEST_NAME),
        html.Button("Done", id="names-done", className="primary close"),
    )


def props(state: PageState) -> Props:
    analysis = state.analysis
    spec, flow, study = analysis.spec, analysis.flow, analysis.spec.study
    classes = [*flow.positive, *flow.negative, *flow.competing, *dict(spec.scores.classes)]
    terms = [name for name in spec.scores.predictors if name not in spec.scores.columns]
    parts = {
        "Figures and reports": [{"option": "title", "key": "", "original": "Title", "name": spec.names.title or ""}],
        "Outcome": _with_values(spec, str(study.outcome), classes),
        "Scores": [_score(analysis, name) for name in spec.scores.columns],
        "Other columns of the models": [_predictor(analysis, name) for name in dict.fromkeys(terms)],
        "Groups": _with_values(spec, study.group, flow.groups) if study.group else [],
        "Sets": [_row(spec, key, name) for key, name in SETS.items()] if study.validation else [],
    }
    return {"name-boxes": {"parts": [{"title": title, "rows": rows} for title, rows in parts.items() if rows]}}


def _row(spec: Spec, key: str, original: str) -> Row:
    return {"option": "label", "key": key, "original": shortened(original, 80), "name": _given(spec.names.labels, key)}


def _score(analysis: Analysis, name: str) -> Row:
    """A grade has no unit."""
    spec = analysis.spec
    return _row(spec, name, name) | {"unit": None if analysis.scales[name].is_ordinal else spec.names.unit(name)}


def _predictor(analysis: Analysis, name: str) -> Row:
    """The odds ratio of a numeric column is per its unit."""
    spec = analysis.spec
    is_numeric = any(term.column == name and term.level is None for own in analysis.models for term in own.terms)
    return _row(spec, name, name) | {"unit": spec.names.unit(name) if is_numeric else None}


def _with_values(spec: Spec, column: str, values: Sequence[str]) -> list[Row]:
    rows = [_row(spec, column, column)]
    for value in dict.fromkeys(values):
        row = _row(spec, value_key(column, value), value)
        # The command and the notebook can name a value without its column.
        rows.append(row | {"name": row["name"] or _given(spec.names.labels, value), "isValue": True})
    return rows


def _given(pairs: tuple[Pair, ...], key: str) -> str:
    alike = (text for own, text in pairs if label_key(own) == label_key(key))
    return dict(pairs).get(key) or next(alike, "")


def _name(state: PageState, value: Value) -> Spec:
    option, key, text = texts(value, 3)
    spec, text = state.spec, text.strip()
    if option == "title":
        return changed(spec, title=text or None)
    option = "unit" if option == "unit" else "label"
    others = {*spec.scores.columns, *spec.columns} - {key}  # Two columns may differ only in their case.
    spellings = {label_key(key)}
    if not text:
        columns = filter(None, (spec.study.outcome, spec.study.group))
        spellings |= {label_key(key.removeprefix(value_key(column, ""))) for column in columns}
    pairs = [pair for pair in spec.value_of(option) if pair[0] in others or label_key(pair[0]) not in spellings]
    if text:
        pairs.append((key, text))
    return changed(spec, **{option: pairs})


EDITORS: dict[str, Editor] = {"name": _name}
