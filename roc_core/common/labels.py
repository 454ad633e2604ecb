"""The values of a column that names things: outcomes, groups and filters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, quoted, shortened
from roc_core.problem import Problem

MOST_LABELS = 10_000
LONGEST_NORMALIZED = 1_000
# "None" and "-" are not here: they are common grades.
MISSING = frozenset(
    [
        *("", "na", "nan", "n/a", "n.a.", "<na>", "null", "\\n", "?", "."),
        *("#n/a", "#div/0!", "#value!", "#null!", "#num!", "#ref!", "#name?"),
    ]
)
_NUMBER = re.compile(r"[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[-+]?[0-9]{1,2})?")


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Unicode's normal form. Long text stays as it is: the time for a run of accents grows with its square."""
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_NORMALIZED else text


def label_key(text: str) -> str:
    """Equal for labels that differ only in case, spaces or the spelling of a number."""
    key = " ".join(normalized("NFKC", text).casefold().replace("−", "-").replace("\0", " ").split())
    if _NUMBER.fullmatch(key) and len(key) < 28 and not re.search(r",\d{3}$", key):
        return format(Decimal(key.replace(",", ".")).normalize() + 0, "f")
    return key


@dataclass(frozen=True)
class Label:
    """One value of a column. `code` is the number behind it in SPSS, Stata and SAS files."""

    name: str
    rows: int
    code: str | None = None


def find(labels: Sequence[Label], text: str, column: str, option: str) -> int:
    """The position of the label that `text` names, by name or by code."""
    key = label_key(text)
    for spellings in ([label.name for label in labels], [label.code for label in labels]):
        for position, spelling in enumerate(spellings):
            if spelling is not None and label_key(spelling) == key:
                return position
    raise Problem(f"Column {quoted(column)} has no value {quoted(text)}. It has {described(labels)}.", option)


def described(labels: Sequence[Label]) -> str:
    present = (f"{shortened(label.name)} ({counted(label.rows, 'row')})" for label in labels if label.rows)
    return listed(present) or "no values"


def merge_spellings(
    codes: Array, spellings: Sequence[str], value_labels: Mapping[str, str] | None = None
) -> tuple[Array, list[Label]]:
    """Codes into `spellings` become codes into sorted labels. In both, -1 is missing."""
    rows = np.bincount(codes + 1, minlength=len(spellings) + 1)[1:]
    by_key: dict[str, list[int]] = {}
    for position in np.argsort(-rows, kind="stable"):
        if (key := label_key(spellings[position])) not in MISSING and rows[position]:
            by_key.setdefault(key, []).append(position)
    renumbered = np.full(len(spellings) + 1, -1, np.min_scalar_type(-len(by_key) - 2))
    labels: list[Label] = []
    named = _distinct_names(value_labels or {})
    for key in sorted(by_key, key=_sort_order):
        positions = by_key[key]
        renumbered[positions] = len(labels)
        name = key if _NUMBER.fullmatch(key) else " ".join(spellings[positions[0]].split())
        labels.append(Label(named.get(key, name), int(rows[positions].sum()), name if key in named else None))
    return renumbered.take(codes), labels


def _distinct_names(value_labels: Mapping[str, str]) -> dict[str, str]:
    """Two codes can share a value label, yet a name must find just one of them."""
    uses = Counter(map(label_key, value_labels.values()))
    return {
        label_key(code): " ".join((name if uses[label_key(name)] == 1 else f"{name} ({code})").split())
        for code, name in value_labels.items()
        if name.strip()
    }


def _sort_order(key: str) -> tuple[float, str]:
    return float(key) if _NUMBER.fullmatch(key) and "," not in key else np.inf, key
