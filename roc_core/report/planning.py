"""A study's plan in words and as JSON, the same in every view."""

from dataclasses import asdict
from typing import Any

from roc_core.common.formatting import number, percent, share
from roc_core.report.references import SOURCES
from roc_core.stats.planning.assumptions import USES, Assumptions
from roc_core.stats.planning.simulation import thinned
from roc_core.stats.planning.size import Size
from roc_core.stats.planning.solving import Checked, Solution

ONE_AUC = (
    "Obuchowski NA, Lieber ML, Wians FH Jr. ROC curves in Clinical Chemistry: uses, misuses, and possible solutions. "
    "Clin Chem 2004;50:1118–1125."
)
TWO_AUCS = (
    "Obuchowski NA, McClish DK. Sample size determination for diagnostic accuracy studies involving binormal ROC "
    "curve indices. Stat Med 1997;16:1529–1542."
)
FEW_SUBJECTS = 15
HIGH_AUC = 0.95


def headline(solution: Solution) -> str:
    return f"You need {_subjects(solution.recommended.size)}."


def caution(solution: Solution) -> str:
    """Empty unless the published formula's size is too small."""
    if not solution.falls_short:
        return ""
    nominal, assumed = solution.nominal, solution.assumed
    return (
        f"The published formula{_as_in_proc(assumed)} gives {_classes(nominal.size)} subjects. With {_test(assumed)}, "
        f"that has a power of {percent(nominal.achieved)}, short of {share(assumed.power)}, so the size was raised."
    )


def notes(solution: Solution) -> list[str]:
    assumed, chosen = solution.assumed, solution.recommended
    found = []
    if not assumed.is_test:
        found.append("The width is an average over studies. Yours may come out wider or narrower.")
    elif not solution.falls_short:
        found.append(f"This is the size from the published formula{_as_in_proc(assumed)}. It meets the target.")
    if smaller := solution.smaller:
        found.append(
            f"The formula is cautious here. If the scores are just as assumed, {_subjects(smaller.size)} would give "
            f"a power of {percent(smaller.achieved)}."
        )
    if assumed.auc is None:
        needed = "positive" if assumed.aim == "sensitivity" else "negative"
        found.append(f"Only the {needed} subjects count towards a {assumed.aim}. The others follow from the ratio.")
    else:
        found.append("Ties, or scores that spread more widely in the smaller class, can call for more subjects.")
    if assumed.is_test and not chosen.n_studies and max(assumed.expected, assumed.against or 0) > HIGH_AUC:
        found.append("This size is too large to simulate. So near an AUC of 1, the power may be a few points lower.")
    if assumed.is_test and chosen.size.smaller_class < FEW_SUBJECTS:
        found.append("So few subjects can pass the test, but will leave a wide interval. Plan for its width too.")
    return [*found, "Subjects are taken to be independent. Add to the size for those you expect to lose."]


def protocol(solution: Solution) -> str:
    """The text for a study's protocol."""
    assumed, size = solution.assumed, solution.recommended.size
    sentences = [f"We will include {_subjects(size)}, {_purpose(assumed)}."]
    if assumed.auc is not None:
        paired = f", with a correlation of {number(assumed.correlation)} between the two scores within each class"
        sentences.append(f"We assume binormal scores of equal variance{paired if assumed.against else ''}.")
    if assumed.is_test:
        source = "Obuchowski and McClish (1997)" if assumed.against else "Obuchowski et al. (2004)"
        raised = f" gave {solution.nominal.size.total:,} subjects, which we raised to reach this power"
        sentences.append(f"The formula of {source}{raised if solution.falls_short else ' gave this size'}.")
    return " ".join([*sentences, evidence(solution)])


def evidence(solution: Solution) -> str:
    """How the recommended size was checked, and what that gave."""
    assumed, chosen = solution.assumed, solution.recommended
    found = f"power is {percent(chosen.achieved)}" if assumed.is_test else f"mean width is {chosen.achieved:.3g}"
    if assumed.auc is None:
        return f"By the binomial distribution, the mean width is {100 * chosen.achieved:.3g} percentage points."
    if chosen.n_studies:
        tried = thinned(chosen.size)
        size = "this size" if tried == chosen.size else f"only {_classes(tried)} subjects"
        return f"In {chosen.n_studies:,} simulated studies of {size}, the {found}."
    return f"By the normal approximation, the {found}."


def references(assumed: Assumptions) -> list[str]:
    if assumed.against is not None:
        return [TWO_AUCS, SOURCES["delong"]]
    if assumed.auc is None:
        return [SOURCES["wilson"]]
    interval = [SOURCES["wilson"], SOURCES["delong"]]
    if not assumed.is_test:
        return interval
    return [ONE_AUC] if assumed.null == 0.5 else [ONE_AUC, *interval]


def as_dict(solution: Solution) -> dict[str, Any]:
    assumed = solution.assumed

    def described(checked: Checked) -> dict[str, Any]:
        power, width = (checked.achieved, None) if assumed.is_test else (None, checked.achieved)
        return asdict(checked.size) | {"power": power, "width": width, "n_simulated": checked.n_studies}

    return {
        "aim": assumed.aim,
        "options": {name: getattr(assumed, name) for name in USES[assumed.aim]},
        **described(solution.nominal),
        "falls_short": solution.falls_short,
        "recommended": described(solution.recommended),
        "smaller": described(solution.smaller) if solution.smaller else None,
        "caution": caution(solution) or None,
        "notes": notes(solution),
        "protocol": protocol(solution),
        "references": references(assumed),
    }


def as_text(solution: Solution) -> str:
    parts = [
        [headline(solution), caution(solution)],
        ["For the protocol:", protocol(solution)],
        [f"- {note}" for note in notes(solution)],
        references(solution.assumed),
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in parts)


def _classes(size: Size) -> str:
    return f"{size.n_positive:,} positive and {size.n_negative:,} negative"


def _subjects(size: Size) -> str:
    return f"{size.total:,} subjects ({_classes(size)})"


def _as_in_proc(assumed: Assumptions) -> str:
    """pROC has no null but 0.5."""
    return " (as in pROC)" if assumed.null == 0.5 else ""


def _test(assumed: Assumptions) -> str:
    if assumed.against is not None:
        return "DeLong's paired test"
    return "the Mann-Whitney test" if assumed.null == 0.5 else "the lower limit of the Wilson interval"


def _purpose(assumed: Assumptions) -> str:
    expected = number(assumed.expected)
    if not assumed.is_test:
        what, width = f"an AUC of {expected}", number(assumed.target)
        if assumed.auc is None:
            what = f"a {assumed.aim} of {share(assumed.expected)}, at a prespecified cutoff,"
            width = f"{100 * assumed.target:.10g} percentage points"
        level = share(assumed.confidence)
        return f"to estimate {what} with a {level} Wilson confidence interval of expected width at most {width}"
    if assumed.against is None:
        goal = f"show that the AUC is above {number(assumed.null)} if it is truly {expected}"
    elif assumed.margin is None:
        goal = f"detect a difference between AUCs of {expected} and {number(assumed.against)} in the same subjects"
    else:
        goal = (
            f"show that a score with an AUC of {expected} is non-inferior to one with an AUC of "
            f"{number(assumed.against)} in the same subjects, with a margin of {number(assumed.margin)}"
        )
    level = f"{'one' if assumed.sides == 1 else 'two'}-sided significance level of {number(assumed.alpha)}"
    return f"for a power of {share(assumed.power)} to {goal}, using {_test(assumed)} at a {level}"
