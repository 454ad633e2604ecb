"""One cutoff of a curve, with its 2x2 table and its rates."""

from dataclasses import dataclass, field

from roc_core.api.names import check_name
from roc_core.api.readable import brief
from roc_core.stats.cutoffs.rates import Tables
from roc_core.stats.inference.intervals import ProportionMethod


@dataclass(frozen=True, repr=False)
class Cutoff:
    """One cutoff, its 2x2 table and its rates. An undefined rate is NaN. `level` is an ordered score's grade.

    The four cells are integers or, under weights or follow-up, sums of weights that average 1.
    """

    value: float
    rule: str
    tp: float
    fp: float
    tn: float
    fn: float
    sensitivity: float
    specificity: float
    ppv: float
    npv: float
    lr_positive: float
    lr_negative: float
    flagged: float
    prevalence: float | None
    _tables: Tables = field(compare=False)
    tied: tuple[float, ...] = ()
    level: str | None = None

    def __repr__(self) -> str:
        cutoff = self.value if self.level is None else self.level
        figures = brief(self, "sensitivity", "specificity", "ppv", "npv", "tp", "fp", "tn", "fn")
        return f"Cutoff({self.rule} {cutoff!r}, {figures})"

    def interval(
        self, rate: str, *, confidence_level: float = 0.95, method: ProportionMethod = "wilson"
    ) -> tuple[float, float]:
        """The confidence interval of one rate.

        Parameters
        ----------
        rate : str
            Such as "sensitivity", "ppv" or "lr_positive".
        confidence_level : float
            Of the intervals, such as 0.95.
        method : {"wilson", "exact"}
            Wilson's interval, or Clopper and Pearson's.

        Returns
        -------
        tuple of float
            The lower and upper limits.

        Examples
        --------
        >>> curve.at(10.5).interval("sensitivity", method="exact")
        (0.7..., 0.8...)
        """
        found = self._tables.rates(confidence_level, method, self.prevalence)
        check_name(rate, found, "rate")
        return found[rate][0].interval
