"""Labelled controls. One whose id is an option's name edits that option, with no more code."""

import json
import math
from typing import Any

from dash import dcc, html

from roc_core import settings
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.common.formatting import number, quoted, told_apart
from roc_core.common.labels import Label
from roc_core.problem import Problem
from roc_core.tables.values.notation import typed_value
from roc_core.ui.view import Edit, Props, Value

Layout = Any

MOST_OFFERED = 1_000


def native(kind: str, id: str, **props: Any) -> Layout:
    """A browser's own Input, Select or Choice (radio buttons), from assets/native.js."""
    return {"namespace": "rocNative", "type": kind, "props": {"id": id, **props}}


def aria(**attributes: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in attributes.items()}


def data(**attributes: str) -> dict[str, Any]:
    return {f"data-{name}": value for name, value in attributes.items()}


def labelled(id: str, label: str, control: Layout, *, hidden: bool = False) -> Layout:
    caption = html.Label(label, id=f"{id}-label", htmlFor=id)
    return html.Div([caption, control], id=f"{id}-field", className="field", hidden=hidden)


def dropdown(id: str, label: str | None = None, **settings: Any) -> Layout:
    """A searchable list. The panel's props give its `options` and `value`."""
    return labelled(id, label or OPTIONS[id].label, dcc.Dropdown(id=id, options=[], maxHeight=280, **settings))


def column_list(id: str, **settings: Any) -> Layout:
    """A searchable list of the table's columns. assets/columns.js gives its `options`."""
    return dcc.Dropdown(id=id, options=[], maxHeight=280, className="column-list", **settings)


def column_dropdown(id: str, label: str | None = None, **settings: Any) -> Layout:
    return labelled(id, label or OPTIONS[id].label, column_list(id, **settings))


def options(choices: dict[str, str]) -> list[dict[str, str]]:
    return [{"value": value, "label": label} for value, label in choices.items()]


def label_options(labels: list[Label], *, with_rows: bool = True) -> list[dict[str, str]]:
    offered = labels[:MOST_OFFERED]
    names = told_apart([own.name for own in offered], 40)
    return options(
        {own.name: f"{name} ({own.rows:,})" if with_rows else name for own, name in zip(offered, names, strict=True)}
    )


def choice(id: str, label: str | None = None, choices: dict[str, str] | None = None, **props: Any) -> Layout:
    """A few values side by side."""
    return _one_of("Choice", id, label, choices, **props)


def select(id: str, label: str | None = None, choices: dict[str, str] | None = None, **props: Any) -> Layout:
    return _one_of("Select", id, label, choices, **props)


def _one_of(kind: str, id: str, label: str | None, choices: dict[str, str] | None, **props: Any) -> Layout:
    if id in OPTIONS and choices is None:
        choices = OPTIONS[id].choices
    return labelled(id, label or OPTIONS[id].label, native(kind, id, options=options(choices or {}), **props))


def box(id: str, label: str | None = None, placeholder: str = "", *, percent: bool = False, **props: Any) -> Layout:
    control = native("Input", id, placeholder=placeholder, autoComplete="off", **{"inputMode": "decimal"} | props)
    if percent or (id in OPTIONS and OPTIONS[id].takes == "percent"):
        control = html.Div([control, html.Span("%")], className="with-unit")
    return labelled(id, label or OPTIONS[id].label, control)


def checkbox(id: str, label: str | None = None, **props: Any) -> Layout:
    control = native("Input", id, type="checkbox", **props)
    return html.Label([control, label or OPTIONS[id].label], id=f"{id}-field", className="check")


def button(label: Layout, *edits: Edit, className: str = "link", **props: Any) -> Layout:
    """A button that makes edits, as if controls had been set."""
    return html.Button(label, className=className, **props, **data(edits=json.dumps(edits)))


def remover(what: str, edit: Edit, **props: Any) -> Layout:
    return button("×", edit, className="remove", **aria(label=f"Remove {what}"), **props)


def folded(title: str, *content: Layout, **props: Any) -> Layout:
    return html.Details([html.Summary(title), *content], **props)


def graph(id: str, description: str, className: str = "") -> Layout:
    """An empty frame, which `chart_props` fills."""
    return html.Div(id=f"{id}-frame", className=f"chart {className}", role="figure", **aria(label=description))


def following(name: str, tag: Any = html.Span, **props: Any) -> Layout:
    """An element whose text follows the slider."""
    return tag(**props, **data(follows=name))


def table(id: str, label: str, className: str = "") -> Layout:
    """Its `header` and `rows` hold text, or cells such as {"text": ..., "edits": ...} and {"follows": ...}."""
    return native("Table", id, label=label, className=className, header=[], rows=[])


def shown(spec: Spec, *names: str) -> Props:
    """The values of the controls for these options."""
    return {name: {"value": as_text(name, spec.value_of(name))} for name in names}


def as_text(name: str, value: Any) -> Any:
    match OPTIONS[name].takes:
        case "percent" if value is not None:
            return as_percent(value)
        case "number" if value is not None:
            return number(value)
        case "whole" if value is not None:
            return str(value)
    return value


def as_percent(share: float) -> str:
    """For a box, which has its own percent sign."""
    return f"{100 * share:.12g}"


def parsed(name: str, value: Value) -> Any:
    """An option's value from its control's. An emptied control gives the default."""
    option = OPTIONS[name]
    if value in (None, "", []):
        return Spec().value_of(name)
    if option.takes == "flag":
        return value in (True, "true")
    if option.takes == "texts" and isinstance(value, str):
        return [value]
    if option.takes in ("number", "percent", "whole"):
        amount = typed_number(value, name, option.label, percent=option.takes == "percent")
        if option.takes == "whole" and amount % 1:
            raise Problem(f"{option.label} must be a whole number, not {quoted(str(value))}.", name)
        return amount
    return value


def texts(value: Value, count: int) -> list[str]:
    """The values of a form's boxes."""
    if not isinstance(value, list) or len(value) != count:
        raise Problem("The page sent a form that is not valid. Reload it and try again.")
    return value


def typed_number(value: Value, name: str, label: str, *, percent: bool) -> float:
    amount = typed_value(str(value).strip().removesuffix("%" if percent else ""))
    if amount is None or math.isinf(amount):
        raise Problem(f"{label} must be a plain number, not {quoted(str(value))}.", name)
    return float(f"{amount / 100:.15g}") if percent else amount


def plain_dialog(
    name: str, title: str | None, *content: Layout, waiting: str = "", close: str = "Close", **props: Any
) -> Layout:
    """A heading and a button that closes it, above the content. `waiting` is shown until the server fills it."""
    header = [html.H2(title, id=f"{name}-title"), html.Button(close, className="link close")]
    if waiting:
        header.insert(1, html.Span(waiting, className="small waiting"))
    body = html.Div([html.Header(header), *content])
    return html.Dialog(body, id=f"{name}-dialog", **aria(labelledby=f"{name}-title"), **props)


def dialog(name: str, title: str, *content: Layout) -> Layout:
    """A button with `data(opens=name)` opens it. Parts that describe the view have the class `of-view`."""
    retry = html.Button("Try again", className="retry")
    return plain_dialog(name, title, _alert(name), retry, *content, waiting="Updating…", **data(channel=name))


def form_dialog(name: str, title: str, *content: Layout, submit: str) -> Layout:
    """A button with `data(form=name)` opens it. Its `manual` controls make one edit: `name`, with their values."""
    parts = [*content, _alert(name), html.Button(submit, type="submit", className="primary")]
    return plain_dialog(name, title, html.Form(parts, **data(submits=name)))


def _alert(name: str) -> Layout:
    return html.P(id=f"{name}-alert", role="alert", className="caution")


def to_manual(text: str, page: str) -> Layout:
    return html.A(text, href=f"{settings.path_prefix()}manual/{page}.md", target="_blank")
