"""Tests between AUCs, from arrays: of scores on the same subjects, or of curves from different ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from roc_core.api.arrays import columns_by_name, sample_of_arrays
from roc_core.api.curve import Curve
from roc_core.api.readable import brief, plain
from roc_core.api.roc import curve_of
from roc_core.problem import Problem
from roc_core.stats.curve.counts import Direction
from roc_core.stats.inference.delong import Overall, paired_tests, unpaired_tests
from roc_core.stats.inference.differences import Difference


@dataclass(frozen=True, repr=False)
class NamedDifference(Difference):
    """A difference in AUC. `first` and `second` are the curves' positions, and `names` their names."""

    names: tuple[str, str] = ("", "")

    def __repr__(self) -> str:
        one_sided = () if self.p_margin is None else ("p_margin",)
        figures = brief(self, "difference", "p", "p_adjusted", *one_sided, "n_rows")
        return f"Difference({self.names[0]!r} - {self.names[1]!r}, {figures})"


@dataclass(frozen=True, repr=False)
class Comparison:
    """`first` and `second` of each pair are positions in `curves`. `overall` needs three scores."""

    curves: dict[str, Curve]
    pairs: list[NamedDifference]
    overall: Overall | None

    def __repr__(self) -> str:
        lines = list(map(repr, [*self.curves.values(), *self.pairs]))
        if self.overall:
            lines.append(f"Overall({brief(self.overall, 'chi_square', 'df', 'p', 'n_rows')})")
        return "\n  ".join(["Comparison:", *lines])


def compare(
    outcome: ArrayLike,
    scores: Mapping[str, ArrayLike],
    *,
    positive: object = None,
    negative: object = None,
    direction: Direction | Mapping[str, Direction] = "higher",
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    confidence_level: float = 0.95,
    small_sample_guard: bool = True,
    margin: float | None = None,
) -> Comparison:
    """Paired DeLong tests, Holm-adjusted, each on the rows that have both its scores.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    scores : data frame or dict
        Two or more scores by name, each as for `roc`.
    positive : value or list, optional
        The positive outcomes. A conventional pair such as 0/1 needs none.
    negative : value or list, optional
        The negative outcomes. Rows with any other outcome are left out.
    direction : {"higher", "lower"} or dict
        One for all, or by name for those that are not "higher".
    counts : array-like, optional
        How many subjects each row stands for.
    weights : array-like, optional
        Sampling weights. Scaling them changes nothing.
    clusters : array-like, optional
        An ID for each row, such as the patient's. Rows that share one belong together.
    confidence_level : float
        Of the intervals, such as 0.95.
    small_sample_guard : bool
        Widen a test where few subjects are out of order. Without it, independent rows give pROC's figures.
    margin : float, optional
        Adds the one-sided `p_margin`: the first of a pair is not worse by this much AUC. 0 tests that it is better.

    Returns
    -------
    Comparison
        `curves` by name, `pairs`, and `overall` for three scores or more.

    Examples
    --------
    >>> roc_core.compare(frame["Survived"], frame[["Fare", "Age"]], direction={"Age": "lower"}).pairs
    [Difference('Fare' - 'Age', difference=Estimate(estimate=0.1..., n_rows=714)]
    """
    if not isinstance(scores, Mapping) and not hasattr(scores, "columns"):
        raise Problem("Give the scores by name: a dict or a data frame.")
    columns = columns_by_name(scores)
    given = direction if isinstance(direction, Mapping) else dict.fromkeys(columns, direction)
    if len(columns) < 2 or given.keys() - columns.keys():
        raise Problem("Give two scores or more, and directions only for those.")
    if margin is not None and not 0 <= margin < 0.5:
        raise Problem("The margin is a difference in AUC, from 0 to below 0.5.", "margin")
    sample = sample_of_arrays(outcome, columns, positive, negative, counts=counts, weights=weights, clusters=clusters)
    directions = {str(name): given.get(name, "higher") for name in columns}
    curves = {name: curve_of(sample, str(name), directions[str(name)], str(name)) for name in columns}
    tests, overall = paired_tests(sample.paired(directions), confidence_level, small_sample_guard, margin)
    return Comparison(curves, _named(tests, list(directions)), plain(overall))


def compare_groups(
    curves: Sequence[Curve] | Mapping[Any, Curve], *, confidence_level: float = 0.95, small_sample_guard: bool = True
) -> list[NamedDifference]:
    """Unpaired DeLong tests, Holm-adjusted, between curves of different subjects.

    Parameters
    ----------
    curves : dict or list of Curve
        A dict's keys name them.
    confidence_level : float
        Of the intervals, such as 0.95.
    small_sample_guard : bool
        Widen a test where few subjects are out of order. Without it, independent rows give pROC's figures.

    Returns
    -------
    list of NamedDifference
        One for each pair.

    Examples
    --------
    >>> curves = {sex: roc_core.roc(rows["Survived"], rows["Fare"]) for sex, rows in frame.groupby("Sex")}
    >>> roc_core.compare_groups(curves)[0].names
    ('female', 'male')
    """
    named = curves if isinstance(curves, Mapping) else {f"curve {at}": curve for at, curve in enumerate(curves)}
    return _named(unpaired_tests(list(named.values()), confidence_level, small_sample_guard), list(map(str, named)))


def _named(tests: Sequence[Difference], names: Sequence[str]) -> list[NamedDifference]:
    return [NamedDifference(**vars(plain(test)), names=(names[test.first], names[test.second])) for test in tests]
