"""Planning a study from Python."""

from typing import TYPE_CHECKING, Any

from roc_core.analysis.spec import Spec
from roc_core.api.keywords import naming_the_keyword
from roc_core.api.readable import brief, plain
from roc_core.charts.matplotlib_renderer import draw_on
from roc_core.charts.planning import planning_chart
from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem
from roc_core.report import planning
from roc_core.stats.planning.assumptions import OPTIONS, Assumptions
from roc_core.stats.planning.size import Size
from roc_core.stats.planning.solving import Solution, solve

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Plan:
    """The size of a study. `print` gives it in words.

    Attributes
    ----------
    n_positive, n_negative : int
        For a test, the published formula's size, as in pROC, rounded up. For a width, the size that gives it.
    falls_short : bool
        Whether that size misses the power with the default test.
    recommended : Size
        The `n_positive`, `n_negative` and `total` to recruit. They are larger if the formula falls short.
    achieved : float
        The power, or the mean width, at the recommended size.
    protocol : str
        The text for a study's protocol.
    """

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self.n_positive: int = solution.nominal.size.n_positive
        self.n_negative: int = solution.nominal.size.n_negative
        self.falls_short: bool = solution.falls_short
        self.recommended: Size = solution.recommended.size
        self.achieved: float = solution.recommended.achieved
        self.protocol: str = planning.protocol(solution)

    def __repr__(self) -> str:
        return f"Plan({brief(self, 'n_positive', 'n_negative', 'falls_short', 'recommended', 'achieved')})"

    def __str__(self) -> str:
        return planning.as_text(self._solution)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `roc-explorer plan`.

        Returns
        -------
        dict

        Examples
        --------
        >>> roc_core.plan(sensitivity=0.9, width=0.1).to_dict()["aim"]
        'sensitivity'
        """
        return planning.as_dict(self._solution)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw power, or width, against size.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            By default, new axes.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> roc_core.plan(auc=0.8).plot(ax=ax).get_ylabel()
        'Power'
        """
        return draw_on(ax, planning_chart(self._solution), Spec())


def plan(**options: float | bool | None) -> Plan:
    """The subjects that a study needs, checked against the default test or interval.

    Parameters
    ----------
    **options : float or bool
        Those of `roc-explorer plan`, with underscores. The ones given decide the aim:

        - `auc`, and `null` (0.5): show an AUC above a null.
        - `auc` and `against`, and `correlation` (0): tell two paired AUCs apart.
        - The same with `margin`: show non-inferiority, one-sided.
        - `width` and one of `auc`, `sensitivity` and `specificity`: estimate it with an interval this wide.

        Tests take `power` (0.8), `alpha` (0.05) and `one_sided` (False), and widths take `confidence` (0.95).
        `ratio` (1) is the number of negatives for each positive.

    Returns
    -------
    Plan
        Recruit its `recommended` size.

    Raises
    ------
    Problem
        If no study could meet the aim, or the options do not fit together.

    Examples
    --------
    >>> study = roc_core.plan(auc=0.7, power=0.8)
    >>> study.n_positive, study.n_negative
    (31, 31)
    >>> study.falls_short, study.recommended
    (True, Size(n_positive=32, n_negative=32))
    """
    for name in options:
        if name not in OPTIONS:
            raise Problem(f"There is no option {quoted(name)}. Choose from {listed(OPTIONS, most=20)}.")
    given: dict[str, Any] = {name: plain(value) for name, value in options.items() if value is not None}
    with naming_the_keyword(OPTIONS):
        return Plan(solve(Assumptions(**given)))
