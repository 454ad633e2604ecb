"""Lists, arrays and series as a Sample."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.options import Study
from roc_core.analysis.sample import Columns, Sample, sample_of
from roc_core.common.arrays import Array
from roc_core.common.labels import Label, label_key, merge_spellings
from roc_core.common.parallel import parallel_map
from roc_core.problem import Problem
from roc_core.tables.values.columns import Categories, Numbers


def sample_of_arrays(
    outcome: Any, scores: Mapping[str, Any], positive: object, negative: object, counts: ArrayLike | None
) -> Sample:
    classes = Categories(*_coded(outcome))
    name, length = str(getattr(outcome, "name", None) or "outcome"), len(classes.codes)
    columns = Columns(
        scores={str(own): Numbers(numbers_of(values, f"Score {own!r}", length)) for own, values in scores.items()},
        categories={name: classes},
        numbers={} if counts is None else {"counts": Numbers(numbers_of(counts, "counts", length).astype(float))},
    )
    sides = tuple(_named(positive, classes.labels)), tuple(_named(negative, classes.labels))
    return sample_of(columns, Study(name, *sides, count=None if counts is None else "counts"))


def _named(values: Any, labels: list[Label]) -> list[str]:
    """As in Python, True and 1 name each other."""
    many = isinstance(values, Collection) and not isinstance(values, str | bytes)
    given = [] if values is None else [str(value) for value in (values if many else [values])]
    known, alike = {label_key(label.name) for label in labels}, {"true": "1", "false": "0", "1": "true", "0": "false"}
    return [
        text if label_key(text) in known or alike.get(label_key(text)) not in known else alike[label_key(text)]
        for text in given
    ]


def _coded(outcome: Any) -> tuple[Array, list[Label]]:
    """Each row's position among the labels, or -1 where it is missing."""
    if np.ma.isMaskedArray(outcome):
        outcome = outcome.tolist()
    if not hasattr(outcome, "dtype"):
        numeric = np.asarray(outcome)
        outcome = numeric if numeric.dtype.kind in "biuf" else np.asarray(outcome, object)
    if np.ndim(outcome) != 1:
        raise Problem(f"The outcome has shape {np.shape(outcome)}. Give one value for each row.")
    is_plain = isinstance(outcome.dtype, np.dtype) and outcome.dtype != object
    if is_plain and len(outcome) and (pair := _as_pair(np.asarray(outcome))):
        return pair

    import pandas as pd

    codes, distinct = pd.factorize(outcome if isinstance(outcome, pd.Series | pd.Categorical) else np.asarray(outcome))
    return merge_spellings(codes, list(map(str, distinct)))


def _as_pair(values: Array) -> tuple[Array, list[Label]] | None:
    """Nearly every outcome has just two values, and comparing with each is much quicker than hashing."""

    def equal_to(value: Any) -> Array:
        same = np.empty(len(values), bool)
        halves = slice(len(values) // 2), slice(len(values) // 2, None)
        parallel_map(lambda half: np.equal(values[half], value, out=same[half]), halves, size=values.nbytes // 100)
        return same

    is_first = equal_to(values[0])
    is_second = equal_to(second := values[is_first.argmin()])
    codes, labels = merge_spellings(np.arange(2), [str(values[0]), str(second)])
    rows = {code: int(np.count_nonzero(own)) for code, own in zip(codes, (is_first, is_second), strict=True)}
    if len(labels) < 2 or sum(rows.values()) < len(values):
        return None
    counted = [replace(label, rows=rows[code]) for code, label in enumerate(labels)]
    return (is_first if codes[0] else is_second).view(np.int8), counted


def numbers_of(values: Any, name: str, length: int) -> Array:
    try:
        plain = np.asarray(values)
        if plain.dtype.kind in "OmM":
            import pandas as pd

            plain = np.where(absent := pd.isna(plain), np.zeros_like(plain), plain)
            numbers = np.where(absent, np.nan, plain.astype(float))
        else:
            numbers = plain if plain.dtype == np.float32 else plain.astype(float, copy=False)
        if np.ma.is_masked(values):
            numbers = np.where(values.mask, np.nan, numbers)
    except (TypeError, ValueError) as error:
        raise Problem(f"{name} must hold numbers: {error}.") from None
    if numbers.shape != (length,):
        raise Problem(f"{name} has shape {numbers.shape}, but the outcome has {length:,} rows.")
    return np.asarray(numbers)
