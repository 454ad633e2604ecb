"""What to analyse: the saved view, the command's arguments and the report's header."""

from dataclasses import dataclass, field
from typing import Literal

from roc_core.options import option, options_of
from roc_core.printing import listed, quoted
from roc_core.problem import Problem
from roc_core.stats.counts import Direction
from roc_core.stats.goal import Goal
from roc_core.tables.reading import Reading

Pair = tuple[str, str]  # A column and a value. For an option of scores, no column means all of them.

MOST_SCORES = 8
MOST_FILTERS = 50
MOST_VALUES = 1_000


@dataclass(frozen=True)
class Spec:
    outcome: str | None = option(None, "Outcome", "The column that holds the true class.", metavar="COLUMN")
    score: tuple[str, ...] = option(
        (),
        "Scores",
        "The score's column; higher values point to positive. Repeat to compare.",
        "texts",
        "COLUMN",
    )
    lower: tuple[str, ...] = option(
        (), "Direction", "For this score, lower values point to positive. Repeatable.", "texts", "COLUMN"
    )
    positive: tuple[str, ...] = option((), "Positive outcomes", "A positive value. Repeatable.", "texts", "VALUE")
    negative: tuple[str, ...] = option((), "Negative outcomes", "A negative value. Repeatable.", "texts", "VALUE")
    count: str | None = option(None, "Count column", "Each row stands for this many subjects.", metavar="COLUMN")
    levels: tuple[Pair, ...] = option(
        (), "Order, lowest first", "The order of a score in words.", "pairs", "[COLUMN=]LOW,MID,HIGH"
    )
    where: tuple[Pair, ...] = option(
        (), "Keep only rows where", "Keep only these rows. Repeatable.", "pairs", "COLUMN=VALUE"
    )
    cutoff: tuple[Pair, ...] = option(
        (), "Cutoff", "Evaluate this cutoff. Without it, the criterion chooses one.", "pairs", "[COLUMN=]X"
    )
    strict: bool = option(False, "Rule", "Positive means > (or <), not >= (or <=).", "flag")

    reading: Reading = field(default_factory=Reading)

    # These change what is shown, not what is found.
    axis: Literal["specificity", "fpr"] = option(
        "specificity", "Horizontal axis", choices={"specificity": "Specificity", "fpr": "1 − specificity"}
    )
    active: str | None = option(None, "Slider moves")
    tab: str = option("curve", "Tab")

    def __post_init__(self) -> None:
        if len(self.score) > MOST_SCORES:
            raise Problem(f"Up to {MOST_SCORES} scores can be compared at once, not {len(self.score)}.", "score")
        if len(self.where) > MOST_FILTERS or max(map(len, (self.positive, self.negative, self.levels))) > MOST_VALUES:
            raise Problem(f"The limits are {MOST_FILTERS} filters, and {MOST_VALUES:,} values for a class or an order.")
        for name, declared in OPTIONS.items():
            if declared.choices and (value := getattr(self, name)) not in declared.choices:
                known = listed(declared.choices, most=20, last="or")
                raise Problem(f"{quoted(str(value))} is not a choice here. Choose {known}.", name)

    @property
    def active_score(self) -> str | None:
        return self.active if self.active in self.score else next(iter(self.score), None)

    @property
    def label_columns(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.outcome, *dict(self.where)])))

    @property
    def columns(self) -> list[str]:
        """All that the analysis uses."""
        return list(dict.fromkeys(filter(None, [self.outcome, *self.score, self.count, *self.label_columns])))

    @property
    def goal(self) -> Goal:
        return Goal()

    def direction(self, score: str) -> Direction:
        return "lower" if score in self.lower else "higher"


OPTIONS = options_of(Spec, Reading)


def values_for(pairs: tuple[Pair, ...], column: str) -> tuple[str, ...]:
    return tuple(value for name, value in pairs if name == column)
