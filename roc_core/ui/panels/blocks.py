"""The blocks of the sections that belong to a tab."""

from collections import Counter
from collections.abc import Iterable

from dash import html

from roc_core.analysis.analysis import Analysis
from roc_core.common.arrays import Array
from roc_core.report import sections
from roc_core.report.blocks import Block, Context, Figure, SliderTable, Text, TextTable
from roc_core.ui.controls import Layout, aria, data, graph, native
from roc_core.ui.stops import FOLLOWING, chart_props, following_texts
from roc_core.ui.view import Props, merged


def layout(tab: str) -> Layout:
    return html.Div(id=f"{tab}-blocks", className="part")


def props(tab: str, analysis: Analysis, stops: Array, without: tuple[str, ...] = ()) -> Props:
    context = Context.of(analysis, "page", stops)
    blocks = [block for section in sections.SECTIONS if section.tab == tab for block in section.blocks(context)]
    return filled(f"{tab}-blocks", (block for block in blocks if block.kind not in without))


def filled(container: str, blocks: Iterable[Block]) -> Props:
    children, following, seen = [], [], Counter[str]()
    for block in blocks:
        seen[block.kind] += 1
        id = block.kind if seen[block.kind] == 1 else f"{block.kind}-{seen[block.kind]}"
        element, own = _rendered(id, block)
        children.append(element)
        following.append(own)
    return merged({container: {"children": children}}, *following)


def _rendered(id: str, block: Block) -> tuple[Layout, Props]:
    """The element, and the props of what follows the slider in it."""
    match block:
        case Text(kind="model-formula"):
            formula = html.Code(block.text, id=id, className="quoted")
            copy = html.Button("Copy", id=f"{id}-copy", title="Copy the formula", **data(copies=id))
            return html.Div([formula, copy], className="copyable"), {}
        case Text():
            return html.P(block.text, id=id, className="note"), {}
        case TextTable():
            notes, refreshed = block.footnotes, block.depends_on_cutoff
            return titled_table(id, block.title, block.header, block.rows, footnotes=notes, refreshed=refreshed), {}
        case SliderTable():
            return _slider_table(id, block)
        case Figure():
            return _figure(f"{id}-chart", block)


def titled_table(
    id: str,
    title: str,
    header: list[str],
    rows: Layout,
    *,
    footnotes: tuple[str, ...] = (),
    refreshed: bool = False,
    className: str = "",
    action: Layout = None,
    above: Layout = None,
) -> Layout:
    """An `action` stands beside the Copy button, and `above` between the heading and the table."""
    copy = html.Button(
        "Copy", id=f"{id}-copy", className="link", **aria(description=title), **data(**{"copies-table": id})
    )
    cells = {"header": header, "rows": rows, "footnotes": footnotes}
    table = native("Table", id, label=title, className=f"wrapped {className}", hasHeading=True, **cells)
    content = [html.Header([html.H2(title), action, copy]), above, table]
    if refreshed:
        return html.Div(content, id=f"{id}-part", className="part at-cutoff", **data(refreshed="when the slider rests"))
    return html.Div(content, id=f"{id}-part", className="part")


def _slider_table(id: str, table: SliderTable) -> tuple[Layout, Props]:
    rows: list[Layout] = []
    texts: dict[str, list[str]] = {}
    for row, (name, cells) in enumerate(table.rows):
        own = {f"{id}-{row}-{column}": cell for column, cell in enumerate(cells)}
        rows.append([name, *({"follows": key} for key in own)])
        texts |= own
    return titled_table(id, table.title, table.header, rows), {FOLLOWING: following_texts(texts)}


def _figure(id: str, figure: Figure) -> tuple[Layout, Props]:
    own = chart_props(id, figure.draw())
    frame = graph(id, figure.title)
    frame.children, frame.style = own.pop(frame.id)["children"], {"height": figure.height}
    content = [html.H2(figure.title), frame, html.P(figure.caption, className="small caption")]
    return html.Div(content, id=f"{id}-part", className="part"), own
