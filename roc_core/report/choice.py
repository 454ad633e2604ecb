"""Sentences about how a cutoff was chosen, and how well that holds."""

import math

import numpy as np

from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, listed, percent, share
from roc_core.report.readout import interval
from roc_core.stats.curve.precision import prevalence_of
from roc_core.stats.cutoffs.criteria import CONSTRAINTS
from roc_core.stats.cutoffs.goal import Goal

ZONE_HEADER = ["Zone", "Rule", "Share", "Positive", "Negative", "Risk"]


def goal_words(goal: Goal) -> str:
    aim = goal.measure.aim
    words = aim[0].lower() + aim[1:]
    if goal.criterion == "cost":
        words += f", one false negative costing {goal.cost_ratio:g} false positive{'s' * (goal.cost_ratio != 1)}"
    return f"{words}, with {listed(map(goal.worded, goal.constraints))}" if goal.constraints else words


def binding(result: Result) -> str | None:
    """Which constraints decide the cutoff, and what they cost."""
    goal, choice, curve = result.spec.cutoffs.goal, result.choice, result.curve
    if choice is None or not goal.constraints:
        return None
    if not choice.binding:
        return "No limit binds: the criterion does as well without."
    limits, one = listed(CONSTRAINTS[name].name for name in choice.binding), len(choice.binding) == 1
    binds = f"The limit on {limits} binds" if one else f"The limits on {limits} bind"
    free, other = choice.free, f"Without {'it' if one else 'them'}"
    if goal.criterion in ("sensitivity", "specificity"):  # Unlimited, these would flag everybody or nobody.
        free, other = result.youden_point, "At the best Youden index"
    cutoff = result.texts([float(curve.cutoffs_at(free, result.spec.cutoffs.strict))])[0]
    with_limits, without = (float(goal.value(goal.measure, curve, point)) for point in (choice.point, free))
    written = percent if goal.criterion in ("accuracy", "sensitivity", "specificity") else fixed
    cost = f"the {goal.measure.name} {written(without)} instead of {written(with_limits)}"
    return f"{binds}. {other}, the cutoff would be {cutoff}, and {cost}."


def validation_parts(result: Result) -> list[str]:
    """The sentence in pieces, of which every second is a figure."""
    if (found := result.out_of_bag) is None:
        return []
    unmet = f" In {found.n_unmet:,} of them no cutoff met the limits." if found.n_unmet else ""
    start = f"Chosen the same way in {found.n_resamples:,} resamples, "
    if found.n_unmet == found.n_resamples:
        return [f"{start}no cutoff met the limits."]
    if math.isnan(found.sensitivity.estimate + found.specificity.estimate):
        return ["A class is too small for any resample to leave rows out and judge it on them."]
    return [
        f"{start}{share(result.spec.inference.confidence)} of cutoffs ran from ",
        " to ".join(result.texts(found.cutoff_interval)),
        ", and they averaged ",
        percent(found.sensitivity.estimate),
        " sensitivity and ",
        percent(found.specificity.estimate),
        f" specificity on the rows left out.{unmet}",
    ]


def per_thousand(result: Result, cutoffs: Array) -> list[str]:
    people = result.per_thousand(cutoffs)
    positives = 1000 * prevalence_of(result.curve, result.spec.cutoffs.prevalence)
    decimals = max(0, math.ceil(1 - math.log10(min(positives, 1000 - positives))))
    ill, well = round(positives, decimals), 1000 - round(positives, decimals)
    # Each pair is rounded together, so that it adds up.
    found, alarms = np.minimum(people.tp.round(decimals), ill), np.minimum(people.fp.round(decimals), well)
    people_in = f"{{:.{decimals}f}}".format
    return [
        f"Of 1,000 people, {people_in(ill)} are positive: {people_in(tp)} are found and {people_in(ill - tp)} missed. "
        f"A false alarm goes to {people_in(fp)} of the other {people_in(well)}."
        for tp, fp in zip(found.tolist(), alarms.tolist(), strict=True)
    ]


def verdicts(result: Result, name: str, cutoffs: Array) -> list[str]:
    """Whether a constraint holds at each cutoff. Where it is broken, the value has the digits to show that."""
    goal = result.spec.cutoffs.goal
    values = 100 * goal.value(
        CONSTRAINTS[name], result.curve, result.curve.points_at(cutoffs, result.spec.cutoffs.strict)
    )

    def broken(value: float) -> str:
        texts = (f"{value:.{digits}g}%" for digits in range(3, 17))
        return (
            "is broken"
            if math.isnan(value)
            else f"is broken, at {next(t for t in texts if t != share(goal.constraints[name]))}"
        )

    return [
        "holds" if met else broken(value)
        for met, value in zip(result.meets(name, cutoffs), values.tolist(), strict=True)
    ]


def limits_verdict(result: Result, cutoffs: Array) -> list[str]:
    goal = result.spec.cutoffs.goal
    each = [
        [f"The limit of {goal.worded(n)} {said}." for said in verdicts(result, n, cutoffs)] for n in goal.constraints
    ]
    return [" ".join(own) for own in zip(*each, strict=True)] or [""] * len(cutoffs)


def zone_rows(result: Result) -> list[list[str]]:
    if (found := result.zones) is None:
        return []
    scale, (out, into) = result.scale, result.texts([found.rule_out, found.rule_in])
    rules = [
        ("Ruled out", scale.condition(found.rule_out, out, OPPOSITE[result.rule]), found.ruled_out),
        (
            "Grey zone",
            "in between" if found.rule_out != found.rule_in else "none: one cutoff meets both goals",
            found.grey,
        ),
        ("Ruled in", scale.condition(found.rule_in, into, result.rule), found.ruled_in),
    ]
    return [
        [name, rule, percent(zone.share), f"{zone.n_positive:,}", f"{zone.n_negative:,}", percent(zone.risk)]
        for name, rule, zone in rules
    ]


def partial_words(result: Result, *, with_intervals: bool = True) -> str:
    if (found := result.partial_auc) is None:
        return ""
    texts = [fixed(found.raw, 4), fixed(found.standardized)]
    if with_intervals and (estimates := result.partial_estimates):
        texts = [
            f"{texts[0]} ({interval(estimates[0], lambda end: fixed(end, 4))})",
            f"{texts[1]} ({interval(estimates[1])})",
        ]
    scaled = "below the diagonal, so not standardised" if math.isnan(found.standardized) else f"standardised {texts[1]}"
    return f"Partial AUC, {result.spec.inference.partial_range}: {texts[0]}; {scaled}."
