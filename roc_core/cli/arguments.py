"""A Spec from command-line arguments."""

import argparse
import csv
from collections.abc import Iterable
from typing import Any, get_args

from roc_core.analysis.options import Pair
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.common.formatting import quoted
from roc_core.common.options import declared, flag
from roc_core.problem import Problem
from roc_core.stats.curve.partial_auc import Focus
from roc_core.tables.reading import Reading
from roc_core.tables.table import Table

_HOW: dict[str, dict[str, Any]] = {
    "number": {"type": float},
    "percent": {"type": float},
    "whole": {"type": int},
    "texts": {"action": "append"},
    "pairs": {"action": "append"},
}


def add_options(parser: argparse.ArgumentParser) -> None:
    for name, option in OPTIONS.items():
        if not option.help:
            continue
        how = {"metavar": option.metavar, "choices": option.choices, **_HOW.get(option.takes, {})}
        if option.takes == "flag":
            how = {"action": "store_true"}
        if option.takes == "several":
            how |= {"nargs": len(option.metavar or ()), "type": _number_or_word}
        required = name == "outcome"
        parser.add_argument(flag(name), help=option.help, default=None, required=required, **how)


def _number_or_word(text: str) -> float | str:
    return text if text in get_args(Focus) else float(text)


_number_or_word.__name__ = "number"  # argparse names the type in its message.


def reading_from(given: argparse.Namespace) -> Reading:
    return Reading(**_values(given, declared(Reading)))


def spec_from(given: argparse.Namespace, table: Table) -> Spec:
    values = _values(given, OPTIONS)
    for name, texts in values.items():
        if OPTIONS[name].takes == "pairs":
            values[name] = tuple(_pair(text, name, table) for text in texts)
        elif OPTIONS[name].takes == "several" and any(isinstance(text, str) for text in texts[-2:]):
            raise Problem("The last two values must be fractions.", name)
    values["levels"] = tuple(
        (column, level) for column, text in values.get("levels", ()) for level in next(csv.reader([text]), [])
    )
    if len(bare := [text for column, text in values.get("cutoff", ()) if not column]) > 1:
        if len(bare) != len(given.score or ()):
            raise Problem("Give one cutoff, one for each score, or each as COLUMN=X.", "cutoff")
        values["cutoff"] = tuple(zip(given.score, bare, strict=True))
    return Spec().with_options(**values)


def _values(given: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    found = {name: getattr(given, name, None) for name in names}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in found.items() if v is not None}


def _pair(text: str, name: str, table: Table) -> Pair:
    """Names and values can both hold "=", so the table says where the name ends."""
    for split in reversed([position for position, character in enumerate(text) if character == "="]):
        if column := table.column_named(text[:split]):
            return column, text[split + 1 :]
    if str(OPTIONS[name].metavar).startswith("["):
        return "", text
    column, equals, value = text.partition("=")
    if not (column and equals):
        raise Problem(f"{quoted(text)} should be written COLUMN=VALUE.", name)
    return column, value
