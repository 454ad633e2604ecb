"""How the file was read, with a control to overrule each guess."""

from contextlib import suppress

from dash import html

from roc_core.problem import Problem
from roc_core.tables.reading import DELIMITERS, ENCODINGS, Reading
from roc_core.ui.controls import Layout, box, options, select, shown
from roc_core.ui.state import PageState
from roc_core.ui.view import Props, merged

CHOICES = {
    "delimiter": DELIMITERS,
    "decimal": {".": "point, as in 1,234.5", ",": "comma, as in 1.234,5"},
    "encoding": ENCODINGS
    | {
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
        "mac-roman": "Mac Roman",
        "cp932": "Japanese",
        "gb18030": "Chinese",
    },
}


def layout() -> Layout:
    controls = [select("sheet"), *map(select, CHOICES), box("header_row")]
    return html.Div(
        [html.H2("How the file was read", id="format"), html.Div(controls, className="fields")], id="reading"
    )


def props(state: PageState) -> Props:
    table = None
    with suppress(Problem):
        table = state.table
    if table is None and state.spec.reading != Reading():  # An override failed, but the file's own facts hold.
        with suppress(Problem):
            table = state.dataset.table(Reading())
    found = table.reading if table else Reading()
    is_text = table is None or found.delimiter is not None
    sheets = table.sheets if table else ()
    header = {None: "Automatic", 0: "Automatic: none"}.get(found.header_row, f"Automatic: {found.header_row}")
    own: Props = {
        "format": {"children": "How the file was read" + (f": {table.kind}" if table else "")},
        "sheet": {
            "options": options({name: name for name in sheets}),
            "value": state.spec.reading.sheet or found.sheet,
        },
        "header_row": {"placeholder": header if state.spec.reading.header_row is None else ""},
        "sheet-field": {"hidden": not sheets},
        "delimiter-field": {"hidden": not is_text},
        "encoding-field": {"hidden": table is not None and table.kind in ("Workbook", "Parquet")},
        "reading": {"hidden": state.dataset.kind == "link"},
        "header_row-field": {"hidden": not is_text and found.header_row is None},
    }
    for name, choices in CHOICES.items():
        guess = choices.get(getattr(found, name)) if getattr(state.spec.reading, name) is None else None
        own[name] = {"options": options({"": f"Automatic: {guess}" if guess else "Automatic", **choices})}
    return merged(shown(state.spec, *CHOICES, "header_row"), own)
