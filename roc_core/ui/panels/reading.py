"""How the file was read, with a control to overrule each guess."""

from contextlib import suppress

from dash import html

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.problem import Problem
from roc_core.tables.reading import DELIMITERS, ENCODINGS, Reading
from roc_core.ui.controls import Layout, box, options, parsed, select, shown
from roc_core.ui.state import Editor, PageState
from roc_core.ui.view import Props, Value, merged

CHOICES = {
    "delimiter": DELIMITERS,
    "decimal": {".": "point, as in 1,234.5", ",": "comma, as in 1.234,5"},
    "encoding": ENCODINGS | {"mac-roman": "Mac Roman"},
}

NAMES = ("sheet", *CHOICES, "header_row")


def controls(prefix: str, *names: str) -> list[Layout]:
    """The Data tab and the set-up screen both have them, told apart by a prefix."""
    return [(box if name == "header_row" else select)(prefix + name, OPTIONS[name].label) for name in names]


def layout() -> Layout:
    fields = html.Div(controls("", *NAMES), className="fields")
    return html.Div([html.H2("How the file was read", id="format"), fields], id="reading")


def props(state: PageState) -> Props:
    title = "How the file was read"
    with suppress(Problem):
        title += f": {state.source.kind}"
    return control_props(state) | {"format": {"children": title}, "reading": {"hidden": state.dataset.kind == "link"}}


def control_props(state: PageState, prefix: str = "") -> Props:
    table = None
    with suppress(Problem):
        table = state.source
    if table is None and state.spec.reading != Reading():  # An override failed, but the file's own facts hold.
        with suppress(Problem):
            table = state.dataset.table(Reading())
    found = table.reading if table else Reading()
    is_text = table is None or found.delimiter is not None
    sheets = table.sheets if table else ()
    header = {None: "Automatic", 0: "Automatic: none"}.get(found.header_row, f"Automatic: {found.header_row}")
    own: Props = {
        "sheet": {
            "options": options({name: name for name in sheets}),
            "value": state.spec.reading.sheet or found.sheet,
        },
        "header_row": {"placeholder": header if state.spec.reading.header_row is None else ""},
        "sheet-field": {"hidden": len(sheets) < 2 and not state.spec.reading.sheet},
        "delimiter-field": {"hidden": not is_text},
        "encoding-field": {
            "hidden": state.dataset.kind == "link" or (table is not None and table.kind in ("Workbook", "Parquet"))
        },
        "header_row-field": {"hidden": not is_text and found.header_row is None},
    }
    for name, choices in CHOICES.items():
        guessed = getattr(found, name) if getattr(state.spec.reading, name) is None else None
        automatic = f"Automatic: {choices.get(guessed, guessed)}" if guessed else "Automatic"
        own[name] = {"options": options({"": automatic, **choices})}
    return {prefix + id: props for id, props in merged(shown(state.spec, *CHOICES, "header_row"), own).items()}


def editors(prefix: str) -> dict[str, Editor]:
    def editor(name: str) -> Editor:
        def edit(state: PageState, value: Value) -> Spec:
            # Another sheet has its names and its totals in rows of its own.
            spec = changed(state.spec, header_row=None, footer_rows=None) if name == "sheet" else state.spec
            return changed(spec, **{name: parsed(name, value)})

        return edit

    return {prefix + name: editor(name) for name in NAMES}
