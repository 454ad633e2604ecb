"""Finds what the page was sent."""


def element(answer, id):
    """The props of the component with this id, wherever it is in an answer's JSON."""
    (found,) = _matches(answer, id)
    return found


def _matches(value, id):
    if isinstance(value, dict):
        if value.get("id") == id:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _matches(item, id)
