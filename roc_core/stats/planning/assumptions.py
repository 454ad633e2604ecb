"""What a study aims at and expects: every option of a plan, declared once."""

from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist
from typing import Literal

from roc_core.common.formatting import number, share
from roc_core.common.options import declared, option
from roc_core.problem import Problem

Aim = Literal["auc", "difference", "non-inferiority", "auc-width", "sensitivity", "specificity"]

AIMS: dict[Aim, str] = {
    "auc": "Show an AUC above a null",
    "difference": "Tell two paired AUCs apart",
    "non-inferiority": "Show non-inferiority",
    "auc-width": "Estimate an AUC",
    "sensitivity": "Estimate a sensitivity",
    "specificity": "Estimate a specificity",
}
USES: dict[Aim, tuple[str, ...]] = {
    "auc": ("auc", "null", "ratio", "power", "alpha", "one_sided"),
    "difference": ("auc", "against", "correlation", "ratio", "power", "alpha", "one_sided"),
    "non-inferiority": ("auc", "against", "margin", "correlation", "ratio", "power", "alpha"),
    "auc-width": ("auc", "width", "ratio", "confidence"),
    "sensitivity": ("sensitivity", "width", "ratio", "confidence"),
    "specificity": ("specificity", "width", "ratio", "confidence"),
}
RANGES = {
    "auc": (0.5, 0.999),
    "sensitivity": (0.001, 0.999),
    "specificity": (0.001, 0.999),
    "null": (0.5, 0.999),
    "against": (0.5, 0.999),
    "margin": (0, 0.5),
    "correlation": (0, 0.99),
    "width": (0.001, 0.5),
    "ratio": (0.001, 1000),
    "power": (0.5, 0.99),
    "alpha": (0.0001, 0.2),
    "confidence": (0.5, 0.9999),
}
ROUNDING = 1e-9  # So that 0.75 - 0.8 + 0.05 counts as no effect.


@dataclass(frozen=True)
class Assumptions:
    """The options that are given decide the aim."""

    auc: float | None = option(None, "Expected AUC", "From a pilot or a published study.", "number", "AUC")
    sensitivity: float | None = option(None, "Expected sensitivity", "At a cutoff fixed in advance.", "percent", "S")
    specificity: float | None = option(None, "Expected specificity", "At a cutoff fixed in advance.", "percent", "S")
    null: float = option(0.5, "Null AUC", "The AUC to beat. 0.5 is chance.", "number", "AUC")
    against: float | None = option(
        None, "Comparator's AUC", "That of a second score, measured on the same subjects.", "number", "AUC"
    )
    margin: float | None = option(
        None, "Margin", "The loss of AUC to rule out. The test is then one-sided.", "number", "D"
    )
    correlation: float = option(
        0.0, "Correlation", "Of the two scores, within each class. 0 is the cautious choice.", "number", "R"
    )
    width: float | None = option(
        None, "Interval width", "From limit to limit: 0.1 is about ±0.05, or ±5 points.", "number", "W"
    )
    ratio: float = option(1.0, "Negatives per positive", "It is 4 if 1 subject in 5 is positive.", "number", "K")
    power: float = option(0.8, "Power", "The chance that the study succeeds.", "percent", "P")
    alpha: float = option(0.05, "Significance level", "The chance of a false finding.", "number", "A")
    confidence: float = option(0.95, "Confidence level", "The level of the interval.", "percent", "C")
    one_sided: bool = option(False, "One-sided test", "Test in the expected direction only.", "flag")

    def __post_init__(self) -> None:
        self._check_ranges()
        self._check_fit_with_aim()
        if self.is_test and self.effect < ROUNDING:
            raise self._no_effect()

    @property
    def aim(self) -> Aim:
        if self.sensitivity is not None:
            return "sensitivity"
        if self.specificity is not None:
            return "specificity"
        if self.margin is not None:
            return "non-inferiority"
        if self.against is not None:
            return "difference"
        return "auc" if self.width is None else "auc-width"

    @property
    def is_test(self) -> bool:
        """Whether the target is a power, and not a width."""
        return self.width is None

    @property
    def target(self) -> float:
        return self.power if self.width is None else self.width

    @property
    def expected(self) -> float:
        """The AUC, sensitivity or specificity."""
        return next(value for value in (self.auc, self.sensitivity, self.specificity) if value is not None)

    @property
    def effect(self) -> float:
        """How far the truth is from what the test has to rule out."""
        if self.against is None:
            return self.expected - self.null
        if self.margin is None:
            return abs(self.expected - self.against)
        return self.expected - self.against + self.margin

    @property
    def sides(self) -> int:
        return 1 if self.one_sided or self.margin is not None else 2

    @property
    def z(self) -> float:
        """The normal quantile of the test or the interval."""
        tail = self.alpha / self.sides if self.is_test else (1 - self.confidence) / 2
        return NormalDist().inv_cdf(1 - tail)

    def _check_ranges(self) -> None:
        for name, (low, high) in RANGES.items():
            value, own = getattr(self, name), OPTIONS[name]
            if value is None:
                continue
            if not isinstance(value, Real):
                raise Problem(f"{own.label} must be a number, not a {type(value).__name__}.", name)
            if not low <= float(value) <= high:
                shown = share if own.takes == "percent" else number
                message = f"{own.label} is {shown(float(value))}. It must be from {shown(low)} to {shown(high)}."
                if name in ("auc", "against") and 0 < float(value) < low:
                    message += " If lower scores mean positive, give 1 minus the AUC."
                raise Problem(message, name)

    def _check_fit_with_aim(self) -> None:
        purpose = AIMS[self.aim][0].lower() + AIMS[self.aim][1:]
        for name, own in OPTIONS.items():
            value = getattr(self, name)
            if name in USES[self.aim] and value is None:
                raise Problem(f"{own.label} is needed to {purpose}.", name)
            if name not in USES[self.aim] and value != getattr(Assumptions, name):
                raise Problem(f"{own.label} has no part in a plan to {purpose}. Leave it out.", name)

    def _no_effect(self) -> Problem:
        if self.against is None:
            return Problem(
                f"No study can show that an AUC of {self.expected:g} is above {self.null:g}. "
                "The expected AUC must be higher than the null.",
                "auc",
            )
        if self.margin is None:
            return Problem(
                "No study can tell two equal AUCs apart. Change one, or plan for non-inferiority, with a margin.",
                "against",
            )
        return Problem(
            f"An AUC of {self.expected:g} is worse than {self.against:g} by the margin or more, so no study can show "
            f"non-inferiority. The margin must be above {self.against - self.expected:g}.",
            "margin",
        )


OPTIONS = {name: own for name, (_, own) in declared(Assumptions).items()}
