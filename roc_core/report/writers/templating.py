"""The templates of the report and of the scripts. Users' text enters them only through an escape."""

from typing import Any

from roc_core.common.formatting import number
from roc_core.version import VERSION


def filled(name: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("roc_core.report")
    templates = Environment(
        loader=loader,
        autoescape=name.endswith(".html"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    templates.filters |= {"python": ascii, "r": _r_string, "number": number}
    return templates.get_template(f"{name}.jinja").render(version=VERSION, **values)


def _r_string(text: str) -> str:
    plain = (c if c.isascii() and c.isprintable() and c not in '"\\' else f"\\U{{{ord(c) or 32:08x}}}" for c in text)
    return f'"{"".join(plain)}"'
