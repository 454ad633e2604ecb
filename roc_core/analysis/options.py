"""The options that change what is found, in their parts of the Spec. A cached value depends only on its own parts."""

import math
from dataclasses import dataclass, fields
from typing import get_args

from roc_core.common.options import check_choices, option
from roc_core.problem import Problem
from roc_core.stats.curve.auc import AucMethod
from roc_core.stats.curve.counts import Direction
from roc_core.stats.curve.partial_auc import Focus, PartialRange
from roc_core.stats.cutoffs.criteria import CRITERIA
from roc_core.stats.cutoffs.goal import Goal
from roc_core.stats.inference.bootstrap import BandMethod
from roc_core.stats.inference.intervals import ProportionMethod, z_of
from roc_core.stats.inference.resampling import check_resamples
from roc_core.tables.values.columns import Meaning

Pair = tuple[str, str]  # A column and a value. For an option of scores, no column means all of them.

MOST_SCORES = 8
MOST_HORIZONS = 5
MOST_MODELS = 3
MOST_CLASSES = 20
MOST_FILTERS = 50
MOST_VALUES = 1_000
MOST_FORMULAS = 20


def values_for(pairs: tuple[Pair, ...], column: str) -> tuple[str, ...]:
    return tuple(value for name, value in pairs if name == column)


@dataclass(frozen=True)
class Preparation:
    """What codes and words mean, and the columns that are added to the table."""

    derive: tuple[Pair, ...] = option(
        (), "Derived columns", "A new column, such as ratio=a/b or old=age>=65. Repeatable.", "pairs", "NAME=FORMULA"
    )
    missing: tuple[Pair, ...] = option(
        (), "Not measured", "This code or word is a missing value. Repeatable.", "pairs", "[COLUMN=]VALUE"
    )
    measured: tuple[Pair, ...] = option(
        (), "Measured", "This number is a measurement, not a code. Repeatable.", "pairs", "[COLUMN=]VALUE"
    )
    below: tuple[Pair, ...] = option(
        (), "Below all", "This code or word lies below every measured value. Repeatable.", "pairs", "[COLUMN=]VALUE"
    )
    above: tuple[Pair, ...] = option(
        (), "Above all", "This code or word lies above every measured value. Repeatable.", "pairs", "[COLUMN=]VALUE"
    )
    percent: tuple[str, ...] = option(
        (), "In percent", "This score is a risk in percent, though it has no % signs. Repeatable.", "texts", "COLUMN"
    )
    ignore_weights: bool = option(
        False, "Ignore the file's weights", "Count each row once, though the file weights its cases.", "flag"
    )

    def __post_init__(self) -> None:
        if len(self.derive) > MOST_FORMULAS:
            raise Problem(f"The limit is {MOST_FORMULAS} formulas.", "derive")
        if len(self.answers) > MOST_VALUES:
            raise Problem(f"The limit is {MOST_VALUES:,} codes and words.", "missing")

    @property
    def answers(self) -> list[tuple[Meaning, str, str]]:
        """Each meaning, with its column and value."""
        return [(meaning, *pair) for meaning in get_args(Meaning) for pair in getattr(self, meaning)]


@dataclass(frozen=True)
class Study:
    """Who the subjects are, and which class and set each is in."""

    outcome: str | None = option(None, "Outcome", "The column that holds the true class.", metavar="COLUMN")
    positive: tuple[str, ...] = option((), "Positive outcomes", "A positive value. Repeatable.", "texts", "VALUE")
    negative: tuple[str, ...] = option((), "Negative outcomes", "A negative value. Repeatable.", "texts", "VALUE")
    count: str | None = option(None, "Count column", "Each row stands for this many subjects.", metavar="COLUMN")
    where: tuple[Pair, ...] = option(
        (), "Keep only rows where", "Keep only these rows. Repeatable.", "pairs", "COLUMN=VALUE"
    )
    validation: tuple[Pair, ...] = option(
        (),
        "Validation set",
        "The validation set. Cutoffs and models come from the other rows.",
        "pairs",
        "COLUMN=VALUE",
        name="test",
    )
    group: str | None = option(None, "Groups", "Also analyse each subgroup, at the common cutoff.", metavar="COLUMN")
    training: tuple[Pair, ...] = option(
        (),
        "Training set",
        "With --test: train only on these rows, and leave out the rest. Repeatable.",
        "pairs",
        "COLUMN=VALUE",
        name="train",
    )
    fold: str | None = option(None, "Folds", "The cross-validation fold of each prediction.", metavar="COLUMN")
    cluster: tuple[str, ...] = option(
        (),
        "Rows belong together by",
        "Rows that share its value belong together. Repeat to combine.",
        "texts",
        "COLUMN",
    )
    independent: bool = option(False, "Rows are independent", "Use no clusters, even if an ID repeats.", "flag")
    weight: str | None = option(None, "Sampling weights", "The column of sampling weights.", metavar="COLUMN")
    time: str | None = option(
        None, "Follow-up time", "The time to the event (--positive) or to censoring (--negative).", metavar="COLUMN"
    )
    horizons: tuple[float, ...] = option(
        (),
        "Horizons",
        "With --time: positive means the event by this time. Repeatable.",
        "numbers",
        "T",
        name="horizon",
    )
    competing: tuple[str, ...] = option(
        (), "Competing events", "An outcome that rules the event out. Repeatable.", "texts", "VALUE"
    )

    def __post_init__(self) -> None:
        if len(self.horizons) > MOST_HORIZONS or len(set(self.horizons)) < len(self.horizons):
            raise Problem(f"Give up to {MOST_HORIZONS} different horizons.", "horizon")
        if not all(0 <= horizon < math.inf for horizon in self.horizons):
            raise Problem("A horizon is a time from the start of follow-up, so it cannot be negative.", "horizon")
        if self.cluster and self.independent:
            raise Problem("Rows cannot be both in clusters and independent. Choose one.", "independent")
        classes = self.positive, self.negative, self.competing
        if max(len(self.where), len(self.cluster)) > MOST_FILTERS or max(map(len, classes)) > MOST_VALUES:
            raise Problem(f"The limits are {MOST_FILTERS} filters, and {MOST_VALUES:,} values for a class.")
        if len(dict(self.validation)) > 1:
            raise Problem("The validation set is named by the values of one column.", "test")
        if self.training and dict(self.training).keys() != dict(self.validation).keys():
            raise Problem("The training set is named by values of the validation set's column.", "train")

    @property
    def label_columns(self) -> list[str]:
        names = [self.outcome, *dict(self.where), *dict(self.validation), self.group, self.fold]
        return list(dict.fromkeys(filter(None, names)))

    @property
    def number_columns(self) -> list[str]:
        return list(filter(None, [self.count, self.weight, self.time]))


@dataclass(frozen=True)
class Scores:
    """The scores, and how each is read."""

    columns: tuple[str, ...] = option(
        (),
        "Scores",
        "The score's column; higher values point to positive. Repeat to compare.",
        "texts",
        "COLUMN",
        name="score",
    )
    lower: tuple[str, ...] = option(
        (), "Direction", "For this score, lower values point to positive. Repeatable.", "texts", "COLUMN"
    )
    levels: tuple[Pair, ...] = option(
        (), "Order, lowest first", "The order of a score in words.", "pairs", "[COLUMN=]LOW,MID,HIGH"
    )
    models: tuple[Pair, ...] = option(
        (),
        "Models",
        "A logistic model of these columns, which becomes a score. Repeatable.",
        "lists",
        ("NAME", "COLUMN"),
        name="model",
    )
    classes: tuple[Pair, ...] = option(
        (),
        "A score for each class",
        "For three or more classes, each one's score. Repeatable.",
        "pairs",
        "CLASS=COLUMN",
        name="class_score",
    )

    def __post_init__(self) -> None:
        if len(self.classes) > MOST_CLASSES:
            raise Problem(f"The limit is {MOST_CLASSES} classes; roc_core.multiclass takes more.", "class_score")
        if len(dict(self.models)) > MOST_MODELS or len(self.models) > MOST_VALUES:
            raise Problem(f"Up to {MOST_MODELS} models can be fitted at once.", "model")
        if len(self.columns) > max(MOST_SCORES, len(self.classes)):
            raise Problem(f"Up to {MOST_SCORES} scores can be compared at once, not {len(self.columns)}.", "score")
        if len(self.levels) > MOST_VALUES:
            raise Problem(f"The limit is {MOST_VALUES:,} grades.", "levels")

    @property
    def measured(self) -> tuple[str, ...]:
        """The scores that are columns of the table, and not models."""
        return tuple(name for name in self.columns if name not in dict(self.models))

    @property
    def predictors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(column for _, column in self.models))

    def class_of(self, score: str) -> str | None:
        return next((label for label, column in self.classes if column == score), None)

    def direction(self, score: str) -> Direction:
        return "lower" if score in self.lower else "higher"

    @property
    def directions(self) -> dict[str, Direction]:
        return {name: self.direction(name) for name in self.columns}


@dataclass(frozen=True)
class Cutoffs:
    """The cutoffs that are given, and how the others are chosen."""

    given: tuple[Pair, ...] = option(
        (),
        "Cutoff",
        "Evaluate this cutoff. Without it, the criterion chooses one.",
        "pairs",
        "[COLUMN=]X",
        name="cutoff",
    )
    strict: bool = option(False, "Rule", "Positive means > (or <), not >= (or <=).", "flag")
    criterion: str = option(
        "youden", "Choose for", "What the cutoff is chosen for.", choices={name: m.aim for name, m in CRITERIA.items()}
    )
    min_sensitivity: float | None = option(
        None, "Minimum sensitivity", "A constraint on that choice.", "percent", "FRACTION"
    )
    min_specificity: float | None = option(
        None, "Minimum specificity", "A constraint on that choice.", "percent", "FRACTION"
    )
    min_ppv: float | None = option(None, "Minimum PPV", "A constraint on that choice.", "percent", "FRACTION")
    max_flagged: float | None = option(None, "Maximum flagged", "A constraint on that choice.", "percent", "FRACTION")
    cost_ratio: float = option(1.0, "Cost of a miss", "One false negative costs R false positives.", "number", "R")
    prevalence: float | None = option(
        None, "Prevalence in use", "The prevalence where the test will be used.", "percent", "P"
    )
    grey_zone: tuple[float, float] | None = option(
        None, "Grey zone", "Also find cutoffs to rule out and to rule in.", "several", ("SENSITIVITY", "SPECIFICITY")
    )
    out_of_bag: bool = option(
        False, "Judge a chosen cutoff out of bag", "Bootstrap the choice of cutoff.", "flag", name="validate"
    )

    def __post_init__(self) -> None:
        if not all(0 <= limit <= 1 for limit in self.grey_zone or ()):
            raise Problem("The grey zone's sensitivity and specificity must be from 0% to 100%.", "grey_zone")
        _ = self.goal  # It checks its own values.

    @property
    def goal(self) -> Goal:
        return Goal(**{one.name: getattr(self, one.name) for one in fields(Goal)})


@dataclass(frozen=True)
class Inference:
    """What is estimated besides the AUC, and how intervals are found."""

    partial: tuple[Focus, float, float] | None = option(
        None, "Partial AUC over", "Over a range of specificity or sensitivity.", "several", ("FOCUS", "LOW", "HIGH")
    )
    auc_interval: AucMethod = option(
        "wilson",
        "AUC interval",
        "Default wilson, which holds in small samples too. wald is as pROC, SAS and Stata.",
        choices={
            "wilson": "Wilson, effective size",
            "logit": "DeLong, logit scale",
            "wald": "Wald, as pROC, SAS and Stata",
            "bootstrap": "Bootstrap",
        },
    )
    band_interval: BandMethod = option(
        "dirichlet",
        "Band and partial AUC",
        "For the band and the partial AUC. Default dirichlet; bootstrap is as pROC.",
        choices={"dirichlet": "Dirichlet draws", "bootstrap": "Bootstrap, as pROC"},
    )
    proportion_interval: ProportionMethod = option(
        "wilson",
        "Intervals of proportions",
        "Default wilson.",
        choices={"wilson": "Wilson", "exact": "Clopper-Pearson (exact)"},
    )
    confidence: float = option(0.95, "Confidence", "Default 0.95.", "percent", "LEVEL")
    resamples: int = option(2000, "Resamples", "Default 2000.", "whole", "N")
    seed: int = option(0, "Seed", "Default 0.", "whole", "N")
    band: bool = option(False, "Confidence band", "Find the curve's pointwise confidence band.", "flag")
    smooth: bool = option(False, "Binormal curve", "Also fit the binormal curve, by maximum likelihood.", "flag")
    margin: float | None = option(
        None,
        "Non-inferiority margin",
        "One-sided: the first score is not worse than the second by D or more. 0 tests that it is better.",
        "number",
        "D",
    )

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 2**32:
            raise Problem(f"The seed must be a whole number from 0 to {2**32 - 1}.", "seed")
        _ = self.partial_range, z_of(self.confidence)  # Each checks its own values.
        check_resamples(self.resamples)
        if self.margin is not None and not 0 <= self.margin < 0.5:
            raise Problem("The margin is a difference in AUC, from 0 to below 0.5.", "margin")
        check_choices(self)

    @property
    def closed_form_method(self) -> str:
        """For the AUCs that are never resampled: averages, a ranking's, and those against time."""
        return "wilson" if self.auc_interval == "bootstrap" else self.auc_interval

    @property
    def guards_tests(self) -> bool:
        """Whether DeLong's tests get the guard for small samples. Whoever picks another interval gets pROC's."""
        return self.auc_interval == "wilson"

    @property
    def partial_range(self) -> PartialRange | None:
        return PartialRange(*self.partial) if self.partial else None
