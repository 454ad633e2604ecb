"""The goal that a cutoff is chosen for, and its limits, in words."""

import math

from roc_core.analysis.result import Result
from roc_core.common.arrays import Array
from roc_core.common.formatting import fixed, listed, percent, share
from roc_core.stats.cutoffs.criteria import CONSTRAINTS
from roc_core.stats.cutoffs.goal import Goal


def goal_words(goal: Goal) -> str:
    words = f"{'highest' if goal.measure.sense > 0 else 'minimum'} {goal.measure.name}"
    if goal.criterion == "cost":
        unit = "false positive" if goal.cost_ratio == 1 else "false positives"
        words += f", one false negative costing {goal.cost_ratio:g} {unit}"
    limits = listed(f"a {limit_words(goal, name)}" for name in goal.constraints)
    return f"{words}, with {limits}" if limits else words


def limit_words(goal: Goal, name: str) -> str:
    measure = CONSTRAINTS[name]
    return f"{'minimum' if measure.sense > 0 else 'maximum'} {measure.name} of {share(goal.constraints[name])}"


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
    if goal.criterion in ("sensitivity", "specificity"):  # Without limits, these would flag everybody or nobody.
        free, other = result.youden_point, "At the highest Youden index"
    cutoff = result.worded([float(curve.cutoffs_at(free, result.spec.cutoffs.strict))])[0]
    with_limits, without = (float(goal.value(goal.measure, curve, point)) for point in (choice.point, free))
    written = percent if goal.criterion in ("accuracy", "sensitivity", "specificity") else fixed
    cost = f"the {goal.measure.name} {written(without)} instead of {written(with_limits)}"
    return f"{binds}. {other}, the cutoff would be {cutoff}, and {cost}."


def verdicts(
    result: Result, name: str, cutoffs: Array, *, holds: str = "holds", broken: str = "is broken"
) -> list[str]:
    """Whether a constraint holds at each cutoff. Where it is broken, the value has the digits to show that."""
    goal = result.spec.cutoffs.goal
    values = 100 * goal.value(
        CONSTRAINTS[name], result.curve, result.curve.points_at(cutoffs, result.spec.cutoffs.strict)
    )

    def with_value(value: float) -> str:
        if math.isnan(value):
            return broken
        texts = (f"{value:.{digits}g}%" for digits in range(3, 17))
        return f"{broken}, at {next(text for text in texts if text != share(goal.constraints[name]))}"

    return [
        holds if met else with_value(value)
        for met, value in zip(result.meets(name, cutoffs), values.tolist(), strict=True)
    ]


def limits_verdict(result: Result, cutoffs: Array) -> list[str]:
    """At each cutoff, a sentence for each limit."""
    return _sentences(result, cutoffs, holds="holds")


def broken_limits(result: Result, cutoffs: Array) -> list[str]:
    """At each cutoff, a sentence for each limit that it breaks."""
    return _sentences(result, cutoffs, holds="")


def _sentences(result: Result, cutoffs: Array, *, holds: str) -> list[str]:
    goal = result.spec.cutoffs.goal
    sentences: list[list[str]] = [[] for _ in cutoffs]
    for name in goal.constraints:
        for own, verdict in zip(sentences, verdicts(result, name, cutoffs, holds=holds), strict=True):
            if verdict:
                own.append(f"The {limit_words(goal, name)} {verdict}.")
    return [" ".join(own) for own in sentences]
