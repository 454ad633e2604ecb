"""Which curve has the highest AUC, and whether its lead could be chance, in one statement."""

import math
from dataclasses import dataclass

from roc_core.analysis.averages import multiclass_of
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.common.formatting import UNDEFINED, fixed, listed
from roc_core.report.differences import ci_heading
from roc_core.report.readout import interval
from roc_core.stats.inference.differences import Difference

MOST_NAMED = 3
ROUNDING = 1e-12  # Equal AUCs can differ by this much, having been summed in another order.
# What can be said of the leader against others, in the order in which it is said.
CLAUSES = {
    "beats": "it beats {by}",
    "leads": "its lead over {names}, {gaps}, could be chance",
    "level": "it is level with {names}",
    "behind": "it trails {by}, which could be chance",
    "beaten": "it loses to {by}",
    "flattered": "it was not tested against {names}, since these rows flatter a model fitted on them",
    "untested": "it could not be tested against {names}",
}


@dataclass(frozen=True)
class Verdict:
    """In three parts, so that the page can set the `subject` in bold."""

    opening: str
    subject: str
    rest: str

    def __str__(self) -> str:
        return self.opening + self.subject + self.rest


def verdict(found: Comparisons) -> Verdict:
    """Of the scores or, with only one, of its groups. It holds for the set that is judged and the horizon shown."""
    active, opening = found.active, _opening(found)
    if not any(own.summary.has_both_classes for own in found.scores):
        return Verdict(opening, "no AUC", " can be found, since the rows have only one class.")
    if found.analysis.spec.scores.classes:
        return _of_classes(found, opening)
    if found.has_pairs:
        return _of_rivals(found, opening, found.scores, found.between_scores)
    groups = [own for own in found.analysis.groups(active) if own.summary.has_both_classes]
    if len(groups) > 1:
        return _of_rivals(found, f"{opening or 'Among the groups, '}", groups, found.between_groups)
    kind = "an apparent" if found.is_apparent(active) else "an"
    ends = "" if (text := interval(active.auc)) == UNDEFINED else f" ({ci_heading(found)} {text})"
    return Verdict(opening, active.name, f" has {kind} AUC of {fixed(active.summary.auc)}{ends}.")


def _opening(found: Comparisons) -> str:
    active = found.active
    pooled = " with the folds pooled" if found.analysis.spec.study.fold else ""
    where = f"{active.in_set}{active.at_horizon}{pooled}".strip()
    return f"{where[0].upper()}{where[1:]}, " if where else ""


def _of_classes(found: Comparisons, opening: str) -> Verdict:
    areas = [own.summary.auc for own in found.scores if own.summary.has_both_classes]
    low, high = fixed(min(areas)), fixed(max(areas))
    each = f"each class has {low}" if low == high else f"the classes range from {low} to {high}"
    averages = multiclass_of(found)
    macro = fixed(averages.macro.estimate) if averages else "undefined"
    return Verdict(f"{opening}the " if opening else "The ", f"macro AUC is {macro}", f". Against the rest, {each}.")


def _of_rivals(found: Comparisons, opening: str, rivals: list[Result], tests: list[Difference]) -> Verdict:
    known = [own for own in rivals if own.summary.has_both_classes]
    highest = max(own.summary.auc for own in known)
    leaders = [own for own in known if highest - own.summary.auc < ROUNDING]
    leader, is_tied = leaders[0], len(leaders) > 1
    names = [own.name if own.group is None else f"group {own.name}" for own in leaders]
    if len(leaders) == len(rivals):
        return Verdict(opening, listed(names), f" have the same AUC, {fixed(highest)}.")
    rest = f" {'share' if is_tied else 'has'} the highest AUC, {fixed(highest)}. "
    against = _against(found, leader, [own for own in rivals if own not in leaders], tests)
    said = "; ".join(_clause(kind, against[kind]) for kind in CLAUSES if kind in against)
    if is_tied:  # The tests differ between the leaders, so this must say whose they are.
        said = f"as for {names[0]}, {said}"
    is_tested = bool(against.keys() - {"flattered", "untested"})
    if is_tested and found.has_pairs and found.on_common_rows != found.scores:
        said = f"on the rows that each pair shares, {said}"
    is_adjusted = is_tested and len(rivals) > 2
    return Verdict(
        opening, listed(names), f"{rest}{said[0].upper()}{said[1:]}{' (Holm-adjusted)' if is_adjusted else ''}."
    )


def _against(
    found: Comparisons, leader: Result, others: list[Result], tests: list[Difference]
) -> dict[str, list[tuple[str, float]]]:
    """The others' names and the leader's lead over them, by the key of their clause."""
    leads = {}
    for test in tests:
        first, second = _identity(found.curves[test.first]), _identity(found.curves[test.second])
        leads[first, second] = test.difference.estimate, test.p_adjusted
        leads[second, first] = -test.difference.estimate, test.p_adjusted
    against: dict[str, list[tuple[str, float]]] = {}
    for other in others:
        lead, p = leads.get((_identity(leader), _identity(other)), (math.nan, math.nan))
        is_significant = p < 1 - found.analysis.spec.inference.confidence
        if math.isnan(p):
            is_flattered = found.has_pairs and (found.is_apparent(leader) or found.is_apparent(other))
            kind = "flattered" if is_flattered else "untested"
        elif abs(lead) < ROUNDING:
            kind = "level"
        elif lead > 0:
            kind = "beats" if is_significant else "leads"
        else:  # With gaps, the leader on its own rows can be behind on those that it shares.
            kind = "beaten" if is_significant else "behind"
        against.setdefault(kind, []).append((other.name, abs(lead)))
    return against


def _identity(result: Result) -> tuple[object, ...]:
    return result.score, result.group, result.horizon


def _clause(kind: str, others: list[tuple[str, float]]) -> str:
    names, gaps = zip(*others, strict=True)
    if len(others) > MOST_NAMED:
        many, ends = f"{len(others)} others", f"{fixed(min(gaps))} to {fixed(max(gaps))}"
        return CLAUSES[kind].format(names=many, gaps=ends, by=f"{many} by {ends}")
    by = listed(f"{name} by {fixed(gap)}" for name, gap in others)
    return CLAUSES[kind].format(names=listed(names), gaps=listed(map(fixed, gaps)), by=by)
