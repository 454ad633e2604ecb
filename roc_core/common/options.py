"""How an option is declared, once, for the command line, the page and the Python interface."""

from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal

from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem


@dataclass(frozen=True)
class Option:
    """`label` is the page's name for it. Without `help`, the command line does not offer it.

    `takes` says how it is written there. A "percent" is a fraction that the page shows as a percentage.
    "lists" are pairs that are written as a name and then all its values.
    `name` is what users and stored links call it, where that is not the name of its field.
    """

    label: str
    help: str = ""
    takes: Literal["text", "number", "percent", "whole", "flag", "texts", "numbers", "pairs", "lists", "several"] = (
        "text"
    )
    metavar: str | tuple[str, ...] | None = None
    choices: dict[str, str] | None = None
    name: str | None = None


def option(default: Any, *args: Any, **kwargs: Any) -> Any:
    return field(default=default, metadata={"option": Option(*args, **kwargs)})


@cache
def declared(holder: type) -> dict[str, tuple[str, Option]]:
    """By each option's name: its field in this dataclass, and its declaration."""
    return {one.metadata["option"].name or one.name: (one.name, one.metadata["option"]) for one in fields(holder)}


def check_choices(holder: object) -> None:
    kind: type = type(holder)
    for name, (attribute, own) in declared(kind).items():
        if own.choices and (value := getattr(holder, attribute)) not in own.choices:
            known = listed(own.choices, most=20, last="or")
            raise Problem(f"{quoted(str(value))} is not a choice here. Choose {known}.", name)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
