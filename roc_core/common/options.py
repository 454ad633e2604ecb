"""How an option is declared, once, for the command line and the page."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal


@dataclass(frozen=True)
class Option:
    """`label` is the page's name for it. Without `help`, the command line does not offer it.

    `takes` says how it is written there. A "percent" is a fraction that the page shows as a percentage.
    """

    label: str
    help: str = ""
    takes: Literal["text", "number", "percent", "whole", "flag", "texts", "pairs", "several"] = "text"
    metavar: str | tuple[str, ...] | None = None
    choices: dict[str, str] | None = None


def option(default: Any, *args: Any, **kwargs: Any) -> Any:
    return field(default=default, metadata={"option": Option(*args, **kwargs)})


def options_of(*holders: type) -> dict[str, Option]:
    declared = (one for holder in holders for one in fields(holder))
    return {one.name: one.metadata["option"] for one in declared if one.metadata}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
