"""Long tables, a page at a time."""

from dash import html

from roc_core.ui.controls import Layout, aria, button
from roc_core.ui.state import PageState
from roc_core.ui.view import Props


def pager(id: str) -> Layout:
    return html.Div(id=f"{id}-pager", className="pager small")


def page_of(state: PageState, id: str, length: int, size: int, noun: str, *, start_at: int = 0) -> tuple[slice, Props]:
    """The items to show, and the pager's props. Until a page is picked, it is the one with item `start_at`."""
    last = max(0, (length - 1) // size)
    page = min(state.local_count(f"{id}-page") or start_at // size + 1, last + 1) - 1
    part = slice(page * size, min(length, (page + 1) * size))

    def to(sign: str, name: str, target: int) -> Layout:
        off = target == page or not 0 <= target <= last
        return button(
            sign,
            (f"local:{id}-page", str(target + 1)),
            disabled=off,
            className="step",
            **aria(label=f"{name} page"),
        )

    place = html.Span(f"{noun} {part.start + 1:,}–{part.stop:,} of {length:,}")
    steps = [
        to("«", "First", 0),
        to("‹", "Previous", page - 1),
        to("›", "Next", page + 1),
        to("»", "Last", last),
    ]
    return part, {f"{id}-pager": {"children": [place, *steps] if last else []}}
