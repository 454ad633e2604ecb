"""What things are called in every figure, table and text. JSON and scripts keep the table's own names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from roc_core.analysis.options import MOST_VALUES, Pair
from roc_core.common.formatting import listed, quoted, shortened
from roc_core.common.labels import label_key
from roc_core.common.options import option
from roc_core.problem import Problem

LONGEST_NAME = 300
SETS = {"training": "training set", "validation": "validation set"}


@dataclass(frozen=True)
class Names:
    labels: tuple[Pair, ...] = option(
        (),
        "Names",
        "Show this for a column, a model, a value (or COLUMN:VALUE), training or validation. Repeatable.",
        "pairs",
        "NAME=TEXT",
        name="label",
    )
    units: tuple[Pair, ...] = option((), "Units", "This score's unit. Repeatable.", "pairs", "COLUMN=TEXT", name="unit")
    title: str | None = option(None, "Title", "For figures and reports.", metavar="TEXT")

    def __post_init__(self) -> None:
        if len(self.labels) + len(self.units) > MOST_VALUES:
            raise Problem(f"The limit is {MOST_VALUES:,} names and units.", "label")
        for name, texts in (("label", dict(self.labels)), ("unit", dict(self.units)), ("title", {"": self.title})):
            if any(len(text or "") > LONGEST_NAME for text in texts.values()):
                raise Problem(f"The limit for a {name} is {LONGEST_NAME} characters.", name)

    def of_column(self, column: str) -> str:
        return self._given(column) or _printable(column)

    def quoted(self, column: str) -> str:
        return f'"{self.of_column(column)}"'

    def within(self, text: str, columns: Iterable[str]) -> str:
        """A note from reading the table, which knows no names, with these columns' names in place of its quotes."""
        renamed = {quoted(column): self.quoted(column) for column in columns if quoted(column) != self.quoted(column)}
        return re.sub("|".join(map(re.escape, renamed)), lambda found: renamed[found[0]], text) if renamed else text

    def unused(self, known: Iterable[str]) -> list[str]:
        """The names that were given a label, but are neither a set nor among `known`."""
        keys = set(map(label_key, (*known, *SETS)))
        return [name for name in dict(self.labels) if label_key(name) not in keys]

    def of_value(self, column: str, value: str) -> str:
        """Of a class or a group."""
        return self._of_value(column, value) or _printable(value)

    def of_set(self, is_validation: bool) -> str:
        """As it stands within a sentence, after "the"."""
        key = "validation" if is_validation else "training"
        return self._given(key) or SETS[key]

    def unit(self, column: str) -> str:
        return _printable(dict(self.units).get(column, "").strip())

    def stated(self, column: str, values: tuple[str, ...]) -> str:
        """Such as "outcome = 1". Values that have been named speak for themselves."""
        named = listed((self.of_value(column, value) for value in values), most=8, last="or")
        return named if all(self._of_value(column, v) for v in values) else f"{self.of_column(column)} = {named}"

    def _of_value(self, column: str, value: str) -> str:
        return self._given(value_key(column, value)) or self._given(value)

    def _given(self, name: str) -> str:
        given = dict(self.labels)
        alike = (text for own, text in given.items() if label_key(own) == label_key(name))
        return _printable((given[name] if name in given else next(alike, "")).strip())


def value_key(column: str, value: str) -> str:
    return f"{column}:{value}"


def _printable(text: str) -> str:
    return shortened(text, LONGEST_NAME)
