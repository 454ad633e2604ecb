"""A column once it has been read: as numbers, or as labels. Files, frames and arrays all give these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from roc_core.common.arrays import Array
from roc_core.common.labels import Label
from roc_core.common.properties import cached_property
from roc_core.tables.values.limits import Censored, unnamed_limit

# What a code or word can mean.
Meaning = Literal["missing", "measured", "below", "above"]


@dataclass(frozen=True, eq=False)
class Word:
    """A word among numbers, and the positions of the rows that hold it in any spelling."""

    text: str
    rows: Array


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` is NaN where a cell is missing or, as `is_word` marks, holds something else.

    `words` are examples of those. `names` has the text for values that only stand in for one, such as "<0.01".
    `censored` has each such row's own limit, where that is known.
    """

    values: Array
    is_word: Array | None = None
    words: tuple[str, ...] = ()
    names: Mapping[float, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    has_decimal_commas: bool = False
    censored: tuple[Censored, ...] = ()
    is_ordinal: bool = False  # The values are then ranks, and `names` their grades.
    is_percent: bool = False
    is_final: bool = False  # From a link or a formula, so nothing in it is a code.
    has_value_labels: bool = False
    variance_factor: float = 1.0  # Above 1 for cross-validated predictions, whose AUC varies with the refitting too.
    common_words: tuple[Word, ...] = ()
    confirmed: frozenset[float] = frozenset()  # These look like codes, but the user says that they were measured.

    @property
    def nbytes(self) -> int:
        limits = sum(side.rows.nbytes + side.limits.nbytes for side in self.censored)
        words = sum(word.rows.nbytes for word in self.common_words)
        return self.values.nbytes + limits + words + (0 if self.is_word is None else self.is_word.nbytes)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The minimum and the maximum. NaN if there is no value."""
        if not len(self.values):
            return np.nan, np.nan
        return float(np.fmin.reduce(self.values)), float(np.fmax.reduce(self.values))

    def missing(self) -> Array | None:
        """A mask, or None if no value is missing. The minimum shows that without making one."""
        return np.isnan(self.values) if np.isnan(self.values.min(initial=0)) else None

    def names_among(self, rows: Array) -> dict[float, str]:
        """The `names` that the rows at these positions have, with no limit that only other rows have."""
        values, sides = self.values[rows], {side.stand_in: side for side in self.censored}
        names = {}
        for stand_in, name in self.names.items():
            if not (count := np.count_nonzero(values == stand_in)):
                continue
            if count == np.count_nonzero(self.values == stand_in):
                names[stand_in] = name
            else:
                names[stand_in] = sides[stand_in].name(rows) if stand_in in sides else unnamed_limit(stand_in)
        return names

    @property
    def n_words(self) -> int:
        return 0 if self.is_word is None else int(np.count_nonzero(self.is_word))

    @property
    def is_mostly_words(self) -> bool:
        """Also true of grades such as 0, 1+, 2+, however many rows have the 0."""
        if not self.n_words:
            return False
        numbers = self.values[~np.isnan(self.values)]
        return self.n_words > len(numbers) or (len(self.words) > 1 and numbers.min() == numbers.max())


@dataclass(frozen=True, eq=False)
class Categories:
    """`codes` index `labels`, with -1 for a missing value."""

    codes: Array
    labels: list[Label]
    notes: tuple[str, ...] = ()

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + 200 * len(self.labels)

    def rows_of(self, positions: Sequence[int]) -> Array:
        return np.asarray(self.codes == positions[0] if len(positions) == 1 else np.isin(self.codes, positions))

    def among(self, rows: Array) -> list[Label]:
        """The labels, counted in these rows only."""
        if rows.all():
            return self.labels
        if len(self.labels) <= 8:  # Comparing is ten times as quick as picking rows out.
            counts = [np.count_nonzero((self.codes == code) & rows) for code in range(len(self.labels))]
        else:
            counts = np.bincount(self.codes[rows] + 1, minlength=len(self.labels) + 1)[1:].tolist()
        return [replace(label, rows=int(count)) for label, count in zip(self.labels, counts, strict=True)]


@dataclass(frozen=True, eq=False)
class Identifiers:
    """Rows with the same ID have the same code, from 0 up; -1 is missing. The IDs themselves are not kept."""

    codes: Array
    notes: tuple[str, ...] = ()

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes

    @staticmethod
    def of_numbers(values: Array) -> "Identifiers":
        """Codes in the numbers' order, so that a link's codes give the same clusters in the same order."""
        if (values[1:] > values[:-1]).all() and len(values) > 1:
            return Identifiers(np.arange(len(values), dtype=np.int32))
        if values.dtype.kind == "i" and 0 <= values.min() <= values.max() < 4 * len(values):
            return Identifiers((np.cumsum(np.bincount(values) > 0, dtype=np.int32) - 1)[values])
        codes = np.unique(values, return_inverse=True)[1].astype(np.int32)
        codes[values != values] = -1
        return Identifiers(codes)
