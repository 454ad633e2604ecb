"""A ROC curve, with methods that answer the next question."""

import math
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from roc_core.api.curve_plot import plot_curve
from roc_core.api.cutoff import Cutoff
from roc_core.api.names import check_name
from roc_core.api.readable import plain
from roc_core.common.arrays import Array
from roc_core.problem import Problem
from roc_core.stats.curve import curve
from roc_core.stats.curve.auc import AucMethod
from roc_core.stats.curve.binormal import Binormal, binormal
from roc_core.stats.curve.calibration import Calibration, calibration, net_benefit, why_not_probabilities
from roc_core.stats.curve.partial_auc import Focus, PartialAuc, PartialRange
from roc_core.stats.curve.precision import average_precision
from roc_core.stats.cutoffs.confusion import Confusion
from roc_core.stats.cutoffs.goal import Goal, checked_prevalence
from roc_core.stats.cutoffs.rates import Tables
from roc_core.stats.cutoffs.search import choose
from roc_core.stats.cutoffs.zones import OUT_OF_REACH, Zones, grey_zone_cutoffs, zones
from roc_core.stats.inference.bootstrap import Band, BandMethod, BootstrapStatistics, bootstrap
from roc_core.stats.inference.out_of_bag import Validation
from roc_core.stats.inference.resampling import Seed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class Curve(curve.Curve):
    """A ROC curve. `n_dropped` counts the rows that were left out of it.

    For an ordered categorical, `levels` are the grades, lowest first, and cutoffs are their ranks from 1.
    """

    name: str = ""
    horizon: float | None = None
    levels: tuple[str, ...] = ()

    def __repr__(self) -> str:
        sizes = f"n_positive={self.n_positive}, n_negative={self.n_negative}, n_dropped={self.n_dropped}"
        if self.n_clusters is not None:
            sizes += f", n_clusters={self.n_clusters}"
        name = f"{self.name!r}, " if self.name else ""
        if self.horizon is not None:
            name += f"horizon={self.horizon:g}, "
        return f"Curve({name}auc={self.auc:.4f}, {sizes}, direction={self.direction!r})"

    @property
    def cutoffs(self) -> Array:
        """The cutoff of each point, under the rule that includes it."""
        return self.cutoffs_at(np.arange(len(self.tp)), strict=False)

    @property
    def sensitivity(self) -> Array:
        return np.asarray(self.tp / self.total_positive)

    @property
    def specificity(self) -> Array:
        return np.asarray((self.total_negative - self.fp) / self.total_negative)

    @property
    def auc_error_bound(self) -> float:
        """How far the AUC could move if the ties were broken: all that binning the scores can have cost."""
        tied_pairs = self.total(lambda tp, fp: np.diff(tp).astype(float) @ np.diff(fp))
        return float(tied_pairs / (2 * self.total_positive * self.total_negative))

    def auc_interval(
        self,
        method: AucMethod = "wilson",
        *,
        confidence_level: float = 0.95,
        n_resamples: int = 2000,
        rng: Seed = 0,
    ) -> tuple[float, float]:
        """The confidence interval of the AUC.

        Parameters
        ----------
        method : {"wilson", "logit", "wald", "bootstrap"}
            The first three use DeLong's variance, or the design's. "wilson" holds in small samples; "wald" is as pROC.
        confidence_level : float
            Of the intervals, such as 0.95.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator
            The seed.

        Returns
        -------
        tuple of float
            The lower and upper limits.

        Examples
        --------
        >>> curve.auc_interval()
        (0.65..., 0.72...)
        """
        if method == "bootstrap":
            found = bootstrap(self, BootstrapStatistics(auc=True), n_resamples, rng, confidence_level).auc
            assert found is not None
            return plain(found)
        return curve.auc_estimate(self, method, confidence_level).interval

    def at(self, cutoff: float | str, *, strict: bool = False, prevalence: float | None = None) -> Cutoff:
        """The 2x2 table and the rates at a cutoff.

        Parameters
        ----------
        cutoff : float or str
            A score, or the name of an ordered score's grade.
        strict : bool
            Whether a score equal to the cutoff is negative.
        prevalence : float, optional
            Where the test will be used. By default, that of the data.

        Returns
        -------
        Cutoff

        Examples
        --------
        >>> curve.at(50).tp
        109
        """
        if isinstance(cutoff, str) and not self.levels:
            raise Problem(f"The cutoff {cutoff!r} is not a number.")
        if isinstance(cutoff, str):
            check_name(cutoff, self.levels, "grade")
            cutoff = self.levels.index(cutoff) + 1
        if math.isnan(cutoff):
            raise Problem("The cutoff is not a number.")
        if self.is_single_precision:  # As NumPy compares: a score of 0.7 must reach a cutoff of 0.7.
            cutoff = float(np.float32(cutoff))
        return self._cutoff(float(cutoff), strict, Goal(prevalence=prevalence), ())

    def best(self, criterion: str = "youden", *, strict: bool = False, **limits: Any) -> Cutoff:
        """The cutoff that is best by a criterion, within any limits.

        Parameters
        ----------
        criterion : str
            What the cutoff is chosen for, such as "youden" or "cost": any that `--criterion` takes.
        strict : bool
            Whether a score equal to the cutoff is negative.
        **limits
            `min_sensitivity`, `min_specificity`, `min_ppv`, `max_flagged`, `cost_ratio` and `prevalence`.

        Returns
        -------
        Cutoff
            `tied` lists all that are as good.

        Examples
        --------
        >>> curve.best("sensitivity", min_specificity=0.9).specificity >= 0.9
        True
        """
        goal = _goal(criterion, limits)
        tied = self.cutoffs_at(choose(self, goal, strict).tied, strict).tolist()
        return self._cutoff(tied[-1], strict, goal, tuple(sorted(tied)))

    def validate(
        self,
        criterion: str = "youden",
        *,
        n_resamples: int = 2000,
        rng: Seed = 0,
        confidence_level: float = 0.95,
        strict: bool = False,
        **limits: Any,
    ) -> Validation:
        """Choose as `best` does in each resample, and judge on the rows that it left out.

        Parameters
        ----------
        criterion : str
            What the cutoff is chosen for, such as "youden" or "cost": any that `--criterion` takes.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator
            The seed.
        confidence_level : float
            Of the intervals, such as 0.95.
        strict : bool
            Whether a score equal to the cutoff is negative.
        **limits
            `min_sensitivity`, `min_specificity`, `min_ppv`, `max_flagged`, `cost_ratio` and `prevalence`.

        Returns
        -------
        Validation
            `cutoff_interval`, and the out-of-bag `sensitivity` and `specificity`.

        Examples
        --------
        >>> curve.validate(n_resamples=200).sensitivity
        Estimate(estimate=0..., low=0..., high=0...)
        """
        goal = _goal(criterion, limits)
        choose(self, goal, strict)  # Says so if the constraints conflict.
        found = bootstrap(
            self, BootstrapStatistics(goal=goal, strict=strict), n_resamples, rng, confidence_level
        ).validation
        assert found is not None
        return plain(found)

    def band(
        self,
        *,
        method: BandMethod = "dirichlet",
        n_resamples: int = 2000,
        rng: Seed = 0,
        confidence_level: float = 0.95,
    ) -> Band:
        """The curve's pointwise confidence band.

        Parameters
        ----------
        method : {"dirichlet", "bootstrap"}
            Dirichlet draws hold in small samples; the plain bootstrap is as pROC.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator
            The seed.
        confidence_level : float
            Of the intervals, such as 0.95.

        Returns
        -------
        Band
            Arrays: the `low` and `high` limits of sensitivity at each `specificity`.

        Examples
        --------
        >>> band = curve.band(n_resamples=200)
        >>> bool((band.low <= band.high).all())
        True
        """
        found = bootstrap(self, BootstrapStatistics(band=True, method=method), n_resamples, rng, confidence_level).band
        assert found is not None
        return plain(found)

    def partial_auc(self, focus: Focus, low: float, high: float) -> PartialAuc:
        """The area under a part of the curve.

        Parameters
        ----------
        focus : {"specificity", "sensitivity"}
            The rate whose range is given.
        low : float
            The range's minimum.
        high : float
            Its maximum.

        Returns
        -------
        PartialAuc
            `raw`, and `standardized` after McClish (1989), which is NaN below the diagonal.

        Examples
        --------
        >>> curve.partial_auc("specificity", 0.8, 1)
        PartialAuc(raw=0.0..., standardized=0...)
        """
        return plain(PartialAuc.of(self, PartialRange(focus, low, high)))

    def partial_auc_interval(
        self,
        focus: Focus,
        low: float,
        high: float,
        *,
        method: BandMethod = "dirichlet",
        n_resamples: int = 2000,
        rng: Seed = 0,
        confidence_level: float = 0.95,
    ) -> tuple[float, float]:
        """The interval of the raw partial area.

        Parameters
        ----------
        focus : {"specificity", "sensitivity"}
            The rate whose range is given.
        low : float
            The range's minimum.
        high : float
            Its maximum.
        method : {"dirichlet", "bootstrap"}
            Dirichlet draws hold in small samples; the plain bootstrap is as pROC.
        n_resamples : int
            The number of bootstrap resamples.
        rng : int or numpy.random.Generator
            The seed.
        confidence_level : float
            Of the intervals, such as 0.95.

        Returns
        -------
        tuple of float
            The lower and upper limits.

        Examples
        --------
        >>> curve.partial_auc_interval("specificity", 0.8, 1, n_resamples=200)
        (0.0..., 0.0...)
        """
        found = bootstrap(
            self,
            BootstrapStatistics(partial_range=PartialRange(focus, low, high), method=method),
            n_resamples,
            rng,
            confidence_level,
        ).partial_auc
        assert found is not None
        return plain(found)

    def grey_zone(
        self,
        sensitivity: float = 0.95,
        specificity: float = 0.95,
        *,
        strict: bool = False,
        prevalence: float | None = None,
    ) -> Zones:
        """A cutoff to rule out, one to rule in, and the grey zone between them.

        Parameters
        ----------
        sensitivity : float
            The minimum for the cutoff that rules out.
        specificity : float
            The minimum for the cutoff that rules in.
        strict : bool
            Whether a score equal to the cutoff is negative.
        prevalence : float, optional
            Where the test will be used. By default, that of the data.

        Returns
        -------
        Zones
            The cutoffs `rule_out` and `rule_in`, and the zones `ruled_out`, `grey` and `ruled_in`.

        Examples
        --------
        >>> zones = curve.grey_zone(0.9, 0.9)
        >>> zones.rule_out < zones.rule_in
        True
        """
        cutoffs = grey_zone_cutoffs(self, sensitivity, specificity, strict)
        if cutoffs is None:
            raise Problem(OUT_OF_REACH, "grey_zone")
        return plain(zones(self, *cutoffs, strict, checked_prevalence(prevalence)))

    def binormal(self, *, confidence_level: float = 0.95) -> Binormal | None:
        """The smooth curve, by maximum likelihood (Dorfman and Alf 1969).

        Parameters
        ----------
        confidence_level : float
            Of the interval, such as 0.95.

        Returns
        -------
        Binormal or None
            `a`, `b`, `auc` and `line()`. None with fewer than three grades, or classes that hardly overlap.

        Examples
        --------
        >>> curve.binormal().auc.estimate
        0.69...
        """
        return binormal(self, confidence_level)

    def average_precision(self, *, prevalence: float | None = None) -> float:
        """The area under the precision-recall curve, as a sum of steps.

        Parameters
        ----------
        prevalence : float, optional
            Where the test will be used. By default, that of the data.

        Returns
        -------
        float

        Examples
        --------
        >>> round(roc_core.roc([0, 0, 1, 1], [1, 3, 2, 4]).average_precision(), 3)
        0.833
        """
        return float(average_precision(self, checked_prevalence(prevalence)))

    def calibration(self, *, confidence_level: float = 0.95) -> Calibration:
        """How well predicted probabilities match the outcomes. Other scores are refused.

        Parameters
        ----------
        confidence_level : float
            Of the intervals, such as 0.95.

        Returns
        -------
        Calibration
            `brier`, and the `slope` and `intercept` with their intervals.

        Examples
        --------
        >>> round(roc_core.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]).calibration().brier, 3)
        0.185
        """
        return plain(calibration(self._as_probabilities(), confidence_level))

    def net_benefit(self, thresholds: ArrayLike, *, prevalence: float | None = None) -> Array:
        """The net benefit of treating by predicted probability (Vickers and Elkin, 2006).

        Parameters
        ----------
        thresholds : array-like
            Probabilities at or above which a subject is treated.
        prevalence : float, optional
            Where the test will be used. By default, that of the data.

        Returns
        -------
        numpy.ndarray
            One value for each threshold.

        Examples
        --------
        >>> roc_core.roc([0, 0, 1, 1], [0.1, 0.3, 0.4, 0.9]).net_benefit([0.5])
        array([0.25])
        """
        return net_benefit(self._as_probabilities(), np.asarray(thresholds, float), checked_prevalence(prevalence))[0]

    def to_frame(self) -> "pd.DataFrame":
        """Every point of the curve, from nobody flagged to everybody.

        Returns
        -------
        pandas.DataFrame
            The cutoff, its rates and its 2x2 table. An ordered score also has `level`.

        Examples
        --------
        >>> list(curve.to_frame())
        ['cutoff', 'sensitivity', 'specificity', 'tp', 'fp', 'tn', 'fn']
        """
        import pandas as pd

        cutoffs = self.cutoffs
        levels = {"level": list(map(self._level, cutoffs.tolist()))} if self.levels else {}
        cells = vars(Confusion.at(self, slice(None)))
        return pd.DataFrame(
            {"cutoff": cutoffs, **levels, "sensitivity": self.sensitivity, "specificity": self.specificity, **cells}
        )

    def plot(
        self, ax: "Axes | None" = None, *, axis: Literal["specificity", "fpr"] = "specificity", **line: Any
    ) -> "Axes":
        """Draw the curve.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            By default, those of a new figure. Several curves can share them.
        axis : {"specificity", "fpr"}
            The horizontal axis: specificity from 1 to 0, or 1 - specificity.
        **line
            For matplotlib's `plot`, such as `label` and `color`.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> curve.plot(ax=ax, color="black").get_xlabel()
        'Specificity'
        """
        return plot_curve(self, self.name, ax, axis, line)

    def _as_probabilities(self) -> "Curve":
        if reason := "it is a grade" if self.levels else why_not_probabilities(self):
            raise Problem(f"The score is not a probability: {reason}.")
        return self

    def _cutoff(self, value: float, strict: bool, goal: Goal, tied: tuple[float, ...]) -> Cutoff:
        point = self.points_at(value, strict)
        tables = Tables.at(self, point[None])
        cells = {name: count.item() for name, count in vars(Confusion.at(self, point)).items()}
        found = {name: float(r.estimate[0]) for name, r in tables.rates(0.95, "wilson", goal.prevalence).items()}
        values: dict[str, Any] = cells | found | {"_tables": tables}
        return Cutoff(
            value, self.rule(strict), prevalence=goal.prevalence, tied=tied, level=self._level(value), **values
        )

    def _level(self, cutoff: float) -> str | None:
        return self.levels[int(cutoff) - 1] if cutoff in range(1, len(self.levels) + 1) else None


def _goal(criterion: str, limits: dict[str, Any]) -> Goal:
    for name in limits:
        check_name(name, [one.name for one in fields(Goal)], "limit")
    return Goal(criterion, **limits)
