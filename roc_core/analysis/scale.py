"""A score's cutoffs as text and back. What is printed, typed in again, gives the same 2x2 table."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, number_towards, quoted, shortened
from roc_core.common.labels import label_key
from roc_core.common.properties import cached_property
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Counts
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.notation import typed_value

SIGNS = {">=": "≥", ">": ">", "<=": "≤", "<": "<"}
OPPOSITE = {">=": "<", ">": "<=", "<=": ">", "<": ">="}
_PHRASES = {">=": "{} or above", ">": "above {}", "<=": "{} or below", "<": "below {}"}


@dataclass(frozen=True, eq=False)
class Scale:
    """`names` holds the text of each grade, or of the results beyond a detection limit."""

    score: str
    names: Mapping[float, str]
    is_ordinal: bool = False
    has_decimal_commas: bool = False
    has_infinities: bool = False
    is_percent: bool = False
    label: str = ""
    unit: str = ""

    @staticmethod
    def of(score: str, numbers: Numbers) -> "Scale":
        has_infinities = any(map(math.isinf, numbers.extremes))
        return Scale(
            score, numbers.names, numbers.is_ordinal, numbers.has_decimal_commas, has_infinities, numbers.is_percent
        )

    @cached_property
    def name(self) -> str:
        return self.label or shortened(self.score)

    @property
    def axis_title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def with_unit(self, text: str) -> str:
        return f"{text} {self.unit}" if self.unit and not self.is_ordinal else text

    @property
    def certainty(self) -> float:
        """The score that stands for a probability of 1."""
        return 100 if self.is_percent else 1

    @property
    def levels(self) -> tuple[str, ...]:
        """The grades, lowest first."""
        return tuple(self.names.values()) if self.is_ordinal else ()

    def texts(self, cutoffs: Array, curves: Sequence[Counts], strict: bool) -> list[str]:
        """Rounded only as far as leaves every row of `curves` on its side."""
        sign, step = curves[0].sign, -1 if strict else 1
        beyond = [step * sign * c.cutoffs_at(c.points_at(cutoffs, strict) + step, strict) for c in curves]
        neighbours = step * sign * np.minimum.reduce(beyond)
        pairs = zip(cutoffs.tolist(), neighbours.tolist(), strict=True)
        return [self.names.get(cutoff) or number_towards(cutoff, neighbour) for cutoff, neighbour in pairs]

    def phrase(self, cutoff: float, text: str, rule: str) -> str:
        """The cutoff standing alone: "11.1333", or "mid or above"."""
        return _PHRASES[rule].format(text) if self.is_ordinal and cutoff in self.names else text

    def worded(self, cutoff: float, text: str) -> str:
        """The cutoff within a sentence or a table: with its unit, and in words where it is infinite."""
        if not math.isinf(cutoff) or cutoff in self.names:
            return self.with_unit(text)
        if self.has_infinities:
            return "infinity" if cutoff > 0 else "minus infinity"
        return "above all values" if cutoff > 0 else "below all values"

    def condition(self, cutoff: float, text: str, rule: str) -> str:
        """What a person checks: "Fare ≥ 11.1333"."""
        score, text = self.name, self.worded(cutoff, text)
        if math.isinf(cutoff) and not self.has_infinities:
            is_nobody = (cutoff > 0) == rule.startswith(">")
            side = "above" if cutoff > 0 else "below"
            return f"{score} is {side} all its values (nobody)" if is_nobody else f"{score} has any value (everybody)"
        if cutoff not in self.names:
            return f"{score} {SIGNS[rule]} {text}"
        if not self.is_ordinal and rule == text[0] + "=":
            return f"{score} is reported as {text}"
        if not self.is_ordinal and OPPOSITE[rule] == text[0] + "=":
            return f"{score} is not reported as {text}"
        return f"{score} is {_PHRASES[rule].format(text)}"

    def value_of(self, text: str) -> float:
        by_name = {label_key(name): float(value) for value, name in self.names.items()}
        key = label_key(text)
        for spelling in (key, re.sub(r"^(above|below) | or (above|below)$", "", key)):
            if spelling in by_name:
                return by_name[spelling]
        if self.is_percent:
            text = text.strip().removesuffix("%")
        if self.has_decimal_commas and re.fullmatch(r"\s*-?[1-9]\d{0,2}\.\d\d0\s*", text):  # Never printed here.
            raise Problem(f"The cutoff {quoted(text)} could be in thousands. Write it like 1.2 or 1200.", "cutoff")
        if (value := typed_value(text)) is not None and (not self.is_ordinal or math.isinf(value)):
            return value
        if self.is_ordinal:
            grades = listed(map(quoted, self.names.values()), most=12, last="or")
            raise Problem(f"The cutoff {quoted(text)} is not a grade of {quoted(self.score)}. Use {grades}.", "cutoff")
        raise Problem(f"The cutoff {quoted(text)} is not a plain number. Write it like 12.5 or 1200.", "cutoff")
