"""Walking a layout."""

from collections.abc import Iterator

from dash.development.base_component import Component

from roc_core.ui.controls import Layout


def components(layout: Layout) -> Iterator[Layout]:
    """Dash's components and the native ones, which are dictionaries, each before its children."""
    if isinstance(layout, list | tuple):
        for child in layout:
            yield from components(child)
    elif isinstance(layout, Component | dict):
        yield layout
        yield from components(getattr(layout, "children", None))


def ids(layout: Layout) -> set[str]:
    described = (own if isinstance(own, dict) else own.to_plotly_json() for own in components(layout))
    return {own["props"]["id"] for own in described if "id" in own["props"]}
