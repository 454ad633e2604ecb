"""Several columns at once, from arrays: combined into one score, or as the scores of three or more classes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from roc_core.analysis.models import FittedModel, fit_model, placeholder
from roc_core.api.alignment import check_aligned
from roc_core.api.arrays import categories_of_array, columns_by_name, predictor_of_array, sample_of_arrays
from roc_core.api.curve import Curve
from roc_core.api.readable import plain
from roc_core.common.arrays import Array
from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import find
from roc_core.common.properties import cached_property
from roc_core.problem import Problem
from roc_core.stats.curve import curve
from roc_core.stats.inference.intervals import Estimate
from roc_core.stats.models.averaged import ClassAverages

if TYPE_CHECKING:
    import pandas as pd

MOST_CLASSES = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Combined:
    """`curve` and `probabilities` are cross-validated. The coefficients and `apparent_auc` are from all rows."""

    curve: Curve
    probabilities: Array
    intercept: float
    apparent_auc: float
    notes: tuple[str, ...]
    _fitted: FittedModel
    _confidence_level: float

    def __repr__(self) -> str:
        terms = [term.name for term in self._fitted.terms]
        return f"Combined({terms}, auc={self.curve.auc:.4f} cross-validated, apparent_auc={self.apparent_auc:.4f})"

    @property
    def terms(self) -> "pd.DataFrame":
        """A row for each: its `coefficient`, `odds_ratio`, `low`, `high` and `p`."""
        import pandas as pd

        ratios = self._fitted.odds_ratios(self._confidence_level)
        rows = [[own.estimate, own.low, own.high, p] for own, p in ratios]
        table = pd.DataFrame(rows, [term.name for term in self._fitted.terms], ["odds_ratio", "low", "high", "p"])
        table.insert(0, "coefficient", self._fitted.model.coefficients[1:])
        return table


def combine(
    outcome: ArrayLike,
    columns: Any,
    *,
    positive: object = None,
    negative: object = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> Combined:
    """Combine columns by logistic regression, and judge the result by 10-fold cross-validation.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    columns : data frame, dict or (n, k) array
        Numbers or categories. A row with a gap gets no probability.
    positive : optional
        The positive value, or a list of them. A conventional pair such as 0/1 needs none.
    negative : optional
        The negative value, or a list of them.
    weights : array-like, optional
        Sampling weights.
    clusters : array-like, optional
        An ID for each row. Rows that share one stay in one fold.
    confidence_level : float
        Of the odds ratios' intervals.

    Returns
    -------
    Combined
        With `curve`, `probabilities`, `intercept`, `terms`, `apparent_auc` and `notes`.

    Examples
    --------
    >>> model = roc_core.combine(frame["Survived"], frame[["Fare", "Sex"]])
    >>> model.terms.index.tolist(), model.curve.auc < model.apparent_auc
    (['Fare', 'Sex = male'], True)
    """
    given = columns_by_name(columns)
    by_title = {f"column {quoted(str(name))}": own for name, own in given.items()}
    check_aligned({"the outcome": outcome, **by_title, "the weights": weights, "the clusters": clusters})
    length = np.shape(outcome)[0]
    predictors = {str(name): predictor_of_array(own, str(name), length) for name, own in given.items()}
    scores = {"combined": placeholder(predictors).values}
    sample = sample_of_arrays(outcome, scores, positive, negative, weights=weights, clusters=clusters)
    fitted = fit_model("combined", predictors, sample)
    found = replace(sample, scores={"combined": fitted.scores}).curve("combined", "higher")
    return Combined(
        curve=Curve(**vars(found), name="combined"),
        probabilities=np.where(sample.usable["combined"], fitted.scores.values, np.nan),
        intercept=float(fitted.model.coefficients[0]),
        apparent_auc=fitted.apparent_auc,
        notes=fitted.scores.notes,
        _fitted=fitted,
        _confidence_level=confidence_level,
    )


@dataclass(frozen=True, eq=False, repr=False)
class Multiclass:
    """`classes` give the order of `aucs` and of the matrix. Each figure is worked out when it is first asked for."""

    classes: tuple[str, ...]
    n_dropped: int
    _averages: ClassAverages

    def __repr__(self) -> str:
        return f"Multiclass({len(self.classes)} classes, macro={self.macro!r}, n_dropped={self.n_dropped})"

    @property
    def macro(self) -> Estimate:
        """The mean AUC of each class against the rest."""
        return plain(self._averages.macro)

    @property
    def weighted(self) -> Estimate:
        """The same, weighted by the classes' sizes."""
        return plain(self._averages.weighted)

    @property
    def hand_till(self) -> Estimate:
        """The mean over pairs of classes."""
        return plain(self._averages.hand_till)

    @property
    def aucs(self) -> dict[str, float]:
        return dict(zip(self.classes, self._averages.aucs.tolist(), strict=True))

    @property
    def confusion_matrix(self) -> Array:
        """True classes down, and across the class of the highest score."""
        return self._averages.confusion_matrix

    @cached_property
    def curves(self) -> dict[str, Curve]:
        """Of each class against the rest."""
        own = self._averages
        designs = (replace(own.design, is_positive=own.classes == at) for at in range(len(self.classes)))
        found = (curve.Curve.under(design, -keys) for design, keys in zip(designs, own.keys, strict=True))
        return {name: Curve(**vars(one), name=name) for name, one in zip(self.classes, found, strict=True)}


def multiclass(
    outcome: ArrayLike,
    probabilities: Any,
    *,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
    confidence_level: float = 0.95,
) -> Multiclass:
    """The AUCs of three or more classes, each against the rest, and their averages.

    Parameters
    ----------
    outcome : array-like
        The true class of each row.
    probabilities : (n, k) array, data frame or dict
        Each class's score: in sorted class order, as `predict_proba` gives, or by class.
    counts : array-like, optional
        How many subjects each row stands for.
    weights : array-like, optional
        Sampling weights.
    clusters : array-like, optional
        An ID for each row. Rows that share one belong together.
    confidence_level : float
        Of the intervals, such as 0.95.

    Returns
    -------
    Multiclass
        With `macro`, `weighted`, `hand_till`, `aucs`, `curves` and `confusion_matrix`. Rows with a gap are left out.

    Examples
    --------
    >>> fare = frame["Fare"]
    >>> roc_core.multiclass(frame["Pclass"], {1: fare, 2: -abs(fare - 20), 3: -fare}).macro
    Estimate(estimate=0.8..., low=0.8..., high=0.8...)
    """
    given, classes = columns_by_name(probabilities), categories_of_array(outcome)
    names = [label.name for label in classes.labels]
    if len(given) != len(names) or not 3 <= len(names) <= MOST_CLASSES:
        raise Problem(
            f"The outcome has {len(names):,} classes ({listed(names)}), and there are {len(given):,} scores. "
            f"Give one for each class, from 3 to {MOST_CLASSES:,}."
        )
    if isinstance(probabilities, Mapping) or hasattr(probabilities, "columns"):
        order = [find(classes.labels, str(name), "outcome", "class_score") for name in given]
    else:  # As scikit-learn sorts them, which puts "B" before "a" and "10" before "9".
        firsts = [np.asarray(outcome)[(classes.codes == at).argmax()] for at in range(len(names))]
        order = sorted(range(len(names)), key=firsts.__getitem__)
    if len(set(order)) < len(order):
        raise Problem("Two of the scores are for the same class.")
    by_class = {names[at]: own for at, own in zip(order, given.values(), strict=True)}
    sample = sample_of_arrays(
        outcome, by_class, names[:1], names[1:], counts=counts, weights=weights, clusters=clusters
    )
    used = reduce(np.logical_and, sample.usable.values())
    rows = slice(None) if used.all() else np.flatnonzero(used)
    codes = np.argsort(order)[classes.codes[rows]]
    sizes = np.bincount(codes, minlength=len(names))
    if not sizes.all():
        raise Problem(f"No row of class {quoted(names[order[sizes.argmin()]])} has every class's score.")
    keys = [np.negative(own.values[rows], dtype=float) for own in sample.scores.values()]
    averages = ClassAverages(keys, codes, sample.design[rows].observed()[1], "wilson", confidence_level)
    return Multiclass(tuple(by_class), len(used) - len(codes), averages)
