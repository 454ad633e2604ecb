"""A Spec from command-line arguments."""

import argparse
from collections.abc import Iterable
from typing import Any, get_args

from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.api.pairs import cutoffs_by_score, listed_pairs, typed_pairs
from roc_core.common.options import declared, flag
from roc_core.problem import Problem
from roc_core.stats.curve.partial_auc import Focus
from roc_core.tables.reading import Reading
from roc_core.tables.reshaping import with_class_columns
from roc_core.tables.table import Table

_HOW: dict[str, dict[str, Any]] = {
    "number": {"type": float},
    "percent": {"type": float},
    "whole": {"type": int},
    "texts": {"action": "append"},
    "numbers": {"action": "append", "type": float},
    "lists": {"action": "append", "nargs": "+"},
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
            how |= {"nargs": len(option.metavar or ()), "type": _number_or_word if _takes_fractions(name) else str}
        # argparse takes a % in the help for a placeholder.
        parser.add_argument(flag(name), help=option.help.replace("%", "%%"), default=None, **how)


def _takes_fractions(name: str) -> bool:
    return OPTIONS[name].takes == "several" and name != "class_columns"


def _number_or_word(text: str) -> float | str:
    return text if text in get_args(Focus) else float(text)


_number_or_word.__name__ = "number"  # argparse names the type in its message.


def reading_from(given: argparse.Namespace) -> Reading:
    return Reading(**_values(given, declared(Reading)))


def spec_from(given: argparse.Namespace, table: Table) -> Spec:
    values = with_class_columns(_values(given, OPTIONS))
    for name, texts in values.items():
        if OPTIONS[name].takes == "pairs":
            values[name] = tuple(pair for text in texts for pair in typed_pairs(text, name, table))
        elif OPTIONS[name].takes == "lists":
            values[name] = listed_pairs([(key, rest) for key, *rest in texts], name)
        elif _takes_fractions(name) and any(isinstance(text, str) for text in texts[-2:]):
            raise Problem("The last two values must be fractions.", name)
    values["cutoff"] = cutoffs_by_score(values.get("cutoff", ()), values.get("score", ()))
    return Spec().with_options(**values)


def _values(given: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    found = {name: getattr(given, name, None) for name in names}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in found.items() if v is not None}
