"""The options that change what is shown, not what is found."""

from dataclasses import dataclass
from typing import Literal

from roc_core.analysis.options import Pair
from roc_core.common.formatting import listed, quoted
from roc_core.common.options import check_choices, option
from roc_core.problem import Problem

CHARTS = {
    "roc": "ROC curve",
    "scores": "Scores of both classes",
    "dots": "Dots and boxes by class",
    "cutoff": "Performance by cutoff",
    "forest": "AUCs compared",
    "precision": "Precision and recall",
    "gains": "Cumulative gains",
    "calibration": "Calibration",
    "decision": "Decision curve",
    "time": "AUC against time",
    "survival": "Survival by the cutoff",
}
EXTRAS = {
    "lr": "Likelihood ratios",
    "youden": "Youden index",
    "accuracy": "Accuracy",
    "f1": "F1",
    "mcc": "MCC",
    "odds_ratio": "Odds ratio",
    "gini": "Gini",
    "ks": "KS",
    "median": "Medians by class",
}


@dataclass(frozen=True)
class Display:
    active: str | None = option(None, "Score shown", "The score that single-score charts show.", metavar="COLUMN")
    active_horizon: float | None = option(
        None, "Horizon shown", "The horizon that single-curve charts show. By default the first.", "number", "T"
    )
    judge_on: Literal["held-out", "choosing"] = option(
        "held-out",
        "Judged on",
        "With --test, the set that tests, precision and calibration are shown for. JSON has both.",
        choices={"held-out": "Validation set", "choosing": "Training set"},
    )
    sets: str = option(
        "both",
        "Sets",
        "With --test, the sets that the ROC figure shows. By default both, as panels A and B.",
        choices={"both": "Both, as panels", "training": "Training set", "validation": "Validation set"},
    )
    axis: Literal["specificity", "fpr"] = option(
        "specificity",
        "Horizontal axis",
        "fpr is 1 - specificity.",
        choices={"specificity": "Specificity", "fpr": "1 − specificity"},
    )
    chart: str = option("roc", "Chart", "The chart for --figure. Default roc.", choices=CHARTS)
    style: str = option("colour", "Style", "Default colour.", choices={"colour": "Colour", "classic": "Classic"})
    size: str = option(
        "single",
        "Size",
        "One journal column (85 mm, the default), two (175 mm), an A6 page, or a 16:9 slide.",
        choices={"single": "One column", "double": "Two columns", "a6": "A6", "slide": "Slide"},
    )
    dpi: str = option("300", "PNG and TIFF", "Default 300.", choices={"300": "300 dpi", "600": "600 dpi"})
    marks: bool = option(False, "Cutoff marks", "Mark the cutoffs in figures.", "flag")
    prespecified: str = option(
        "unsaid",
        "Was your own cutoff specified beforehand?",
        "For the methods: whether every --cutoff was fixed before the data were seen.",
        choices={
            "unsaid": "Leave it unsaid",
            "yes": "Yes, before the data were analysed",
            "no": "No, after seeing the data",
        },
    )
    fixed_before: tuple[Pair, ...] = option(
        (), "Prespecified cutoffs", "As --prespecified yes, for this one cutoff. Repeatable.", "pairs", "COLUMN=X"
    )
    fixed_after: tuple[Pair, ...] = option(
        (), "Cutoffs set afterwards", "As --prespecified no, for this one cutoff. Repeatable.", "pairs", "COLUMN=X"
    )
    probabilities: tuple[str, ...] = option(
        (), "Probability", "This score is a predicted probability. Repeatable.", "texts", "COLUMN", name="probability"
    )
    extras: tuple[str, ...] = option(
        (), "Columns", f"A further column of the journal table: {', '.join(EXTRAS)}.", "texts", "NAME", name="extra"
    )
    tab: str = option("curve", "Tab")

    def __post_init__(self) -> None:
        check_choices(self)
        if unknown := set(self.extras) - EXTRAS.keys():
            choices = listed(EXTRAS, most=20, last="or")
            raise Problem(f"There is no column {quoted(min(unknown))}. Choose {choices}.", "extra")
