"""Lists, arrays and series as a Sample."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.options import Study
from roc_core.analysis.sample import Columns, Sample, sample_of
from roc_core.analysis.study_design import check_design
from roc_core.api.alignment import check_aligned
from roc_core.common.arrays import Array
from roc_core.common.formatting import quoted
from roc_core.common.labels import MOST_LABELS, Label, label_key, merge_spellings
from roc_core.common.parallel import parallel_map
from roc_core.problem import Problem
from roc_core.tables.values.columns import Categories, Identifiers, Numbers
from roc_core.tables.values.ordered import ordered_levels


def sample_of_arrays(
    outcome: Any,
    scores: Mapping[str, Any],
    positive: object,
    negative: object,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    time: ArrayLike | None = None,
    horizons: tuple[float, ...] = (),
    competing: object = None,
) -> Sample:
    by_title = {f"score {quoted(str(own))}": values for own, values in scores.items()}
    given = {name: own for name, own in (("counts", counts), ("weights", weights), ("time", time)) if own is not None}
    design = {f"the {name}": own for name, own in given.items()}
    check_aligned({"the outcome": outcome, **by_title, **design, "the clusters": clusters})
    outcome = _as_column(outcome)
    classes = categories_of_array(outcome)
    name, length = str(getattr(outcome, "name", None) or "outcome"), len(classes.codes)
    others = {own: Numbers(numbers_of(_as_column(given[own]), own, length).astype(float, copy=False)) for own in given}
    ids = {} if clusters is None else {"clusters": _identifiers(_as_column(clusters), length)}
    study = Study(
        outcome=name,
        positive=tuple(label_names(positive, classes.labels)),
        negative=tuple(label_names(negative, classes.labels)),
        competing=tuple(label_names(competing, classes.labels)),
        count=None if counts is None else "counts",
        weight=None if weights is None else "weights",
        time=None if time is None else "time",
        cluster=tuple(ids),
        horizons=horizons,
    )
    check_design(replace(study, outcome=None), ())

    def sample_with(columns: Mapping[str, Any]) -> Sample:
        read = {str(own): score_numbers(values, f"Score {own!r}", length) for own, values in columns.items()}
        return sample_of(Columns(read, {name: classes}, others, identifiers=ids), study)

    scores = {own: _as_column(values) for own, values in scores.items()}
    both = {own: values for own, values in scores.items() if _is_two_probabilities(values)}
    sample = sample_with(scores | {own: values[:, 1] for own, values in both.items()})
    if both and _positive_sorts_first(outcome, classes, sample):
        return sample_with(scores | {own: values[:, 0] for own, values in both.items()})
    return sample


def categories_of_array(values: Any) -> Categories:
    return Categories(*_coded(_as_column(values)))


def predictor_of_array(values: Any, name: str, length: int) -> Numbers | Categories:
    """For a model: categories where it holds text or is categorical, and numbers otherwise."""
    if "categor" not in str(getattr(values, "dtype", "")).lower():
        with suppress(Problem):
            return Numbers(numbers_of(values, name, length))
    found = categories_of_array(values)
    if len(found.codes) != length:
        raise Problem(f"Column {quoted(name)} has {len(found.codes):,} rows, but the outcome has {length:,}.")
    return found


def columns_by_name(columns: Any) -> dict[Any, Any]:
    """From a dict, a frame, or an array whose columns are then numbered. Arrow's `columns` are its values."""
    if isinstance(columns, Mapping):
        found = dict(columns)
    elif hasattr(columns, "columns"):
        names = columns.columns if hasattr(columns, "dtypes") else columns.column_names
        found = {name: columns[name] for name in names}
    else:
        array = np.asarray(columns)
        found = dict(enumerate(np.ascontiguousarray(array.T))) if array.ndim == 2 else {}
    if not found:
        raise Problem("Give the columns as a data frame, a dict, or an array with a row for each subject.")
    return found


def _identifiers(values: Any, length: int) -> Identifiers:
    plain = np.asarray(values)
    if plain.shape != (length,):
        raise Problem(f"clusters has shape {plain.shape}, but the outcome has {length:,} rows.")
    if plain.dtype.kind in "iuf":
        return Identifiers.of_numbers(plain)
    import pandas as pd

    return Identifiers(pd.factorize(plain)[0].astype(np.int32))


def _as_column(values: Any) -> Any:
    """An (n, 1) array or a frame of one column, as that column."""
    if isinstance(values, list | tuple) and values and isinstance(values[0], list | tuple | np.ndarray):
        try:
            values = np.asarray(values)
        except ValueError:
            raise Problem("The rows differ in length. Give one value for each row.") from None
    if tuple(getattr(values, "shape", ()))[1:] != (1,):
        return values
    if hasattr(values, "columns"):
        return values[getattr(values, "column_names", values.columns)[0]]
    return values.ravel() if np.ma.isMaskedArray(values) else np.asarray(values).ravel()


def _is_two_probabilities(values: Any) -> bool:
    """As scikit-learn's predict_proba gives."""
    if not isinstance(values, np.ndarray) or values.shape[1:] != (2,) or values.dtype.kind not in "iuf":
        return False
    return not ((abs(values.sum(axis=1) - 1) > 1e-3).any() or (values < 0).any())


def _positive_sorts_first(outcome: Any, classes: Categories, sample: Sample) -> bool:
    """scikit-learn's columns follow the sorted classes, so "case" comes before "control"."""
    if len(classes.labels) != 2:
        raise Problem("Two columns of probabilities need an outcome with two values. Give one column.")
    values = np.asarray(outcome, object)
    positive, negative = (
        values[(sample.eligible & side).argmax()] for side in (sample.design.is_positive, ~sample.design.is_positive)
    )
    return bool(positive < negative)


def score_numbers(values: Any, name: str, length: int) -> Numbers:
    """An ordered categorical becomes its ranks, from 1."""
    if not (levels := ordered_levels(values)):
        return Numbers(numbers_of(values, name, length))
    rank_of = {level: float(rank) for rank, level in enumerate(levels, 1)}
    if hasattr(getattr(values, "array", values), "codes"):
        codes = getattr(values, "array", values).codes
        ranks = np.where(codes < 0, np.nan, codes + 1.0)
    else:
        items = values.to_pylist() if hasattr(values, "to_pylist") else values
        ranks = np.array([np.nan if item is None else rank_of.get(str(item), np.nan) for item in items])
    names = {rank: level for level, rank in rank_of.items()}
    return Numbers(numbers_of(ranks, name, length), names=names, is_ordinal=True)


def label_names(values: Any, labels: list[Label]) -> list[str]:
    """As in Python, True and 1 name each other."""
    many = isinstance(values, Collection) and not isinstance(values, str | bytes)
    given = [] if values is None else [str(value) for value in (values if many else [values])]
    known = {label_key(label.name) for label in labels}
    alike = {"true": "1", "false": "0", "1": "true", "0": "false"}

    def spelling(text: str) -> str:
        key = label_key(text)
        return alike[key] if key not in known and alike.get(key) in known else text

    return list(map(spelling, given))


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

    if is_plain and outcome.dtype.kind in "iu" and len(outcome) and 0 <= outcome.min() <= outcome.max() < MOST_LABELS:
        return merge_spellings(np.asarray(outcome, np.intp), list(map(str, range(int(outcome.max()) + 1))))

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
        if np.ma.isMaskedArray(values):
            numbers = np.where(np.ma.getmaskarray(values), np.nan, numbers)
    except (TypeError, ValueError) as error:
        raise Problem(f"{name} must hold numbers: {error}.") from None
    if numbers.shape != (length,):
        hint = " Give one column, or the array of two from predict_proba." if numbers.ndim > 1 else ""
        raise Problem(f"{name} has shape {numbers.shape}, but the outcome has {length:,} rows.{hint}")
    return np.asarray(numbers)
