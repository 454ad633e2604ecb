"""The cutoff: how it was set, and the 2x2 table and rates there."""

import math
from collections.abc import Iterator

import numpy as np

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.result import Result
from roc_core.charts.cutoffs import cutoffs_chart
from roc_core.common.arrays import Array
from roc_core.common.formatting import UNDEFINED, listed, percent, quoted, share
from roc_core.report.blocks import Block, Context, Figure, Note, Text, aligned
from roc_core.report.goal import binding, goal_words, limits_verdict
from roc_core.report.readout import CELLS, TERMS, joined, readout, spoken, weighted_words
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.stats.curve.precision import prevalence_of

_WHEN_SET = {
    "yes": "was specified before the data were analysed",
    "no": "was set after seeing the data",
    "unsaid": "was set by the analyst",
}


class CutoffSection(Section):
    topic = "cutoffs"

    def curve_json(self, result: Result) -> Fields:
        binds = result.choice.binding if result.choice else ()
        cutoff = {
            "value": result.cutoff,
            "shown": result.scale.phrase(result.cutoff, result.text, result.rule),
            "rule": result.rule,
            "tied": result.tied,
            "is_weighted": result.summary.is_weighted,
            **vars(result.table_at(result.cutoff)),
            **result.rates_at(result.cutoff),
            "per_1000": result.per_thousand(result.cutoff),
            "constraints": {
                name: {"limit": limit, "holds": result.meets(name, result.cutoff), "binds": name in binds}
                for name, limit in result.spec.cutoffs.goal.constraints.items()
            },
        }
        return {"cutoff": cutoff}

    def summary_rows(self, result: Result) -> dict[str, str]:
        texts = _readout(result)
        has_rows = result.summary.n_positive + result.summary.n_negative > 0
        weighted = ", weighted" if result.spec.study.weight or result.spec.study.time else ""
        return {
            "Called positive when": result.condition,
            **{f"{term.name.capitalize()}s{weighted}": texts[cell] for cell, term in CELLS.items()},
            **{term.name: joined(texts[name], texts[f"{name}_interval"]) for name, term in TERMS.items()},
            "Prevalence assumed": _prevalence(result) if has_rows else UNDEFINED,
        }

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        cutoffs, at, texts = result.spec.cutoffs, np.array([result.cutoff]), _readout(result)
        if not result.is_validation:
            how = goal_words(cutoffs.goal) if result.choice else "as given"
            yield f"Predicts {analysis.positive_of(result)} when {result.condition} ({how})."
        yield "  " + ", ".join(f"{term.name} {texts[cell]}" for cell, term in CELLS.items())
        if weighted := weighted_words(result):
            yield f"  {weighted}"
        yield from aligned([[term.name, texts[key].rjust(6), texts[f"{key}_interval"]] for key, term in TERMS.items()])
        yield f"  PPV and NPV assume a prevalence of {_prevalence(result)}."
        if cutoffs.prevalence:
            yield f"  {per_thousand(result, at)[0]}"
        if cutoffs.goal.constraints and not result.choice:
            yield f"  {limits_verdict(result, at)[0]}"
        if text := binding(result):
            yield text

    def blocks(self, context: Context) -> Iterator[Block]:
        if context.medium != "report":
            return
        analysis = context.analysis
        caption = f"Sensitivity and specificity at each cutoff of {analysis.active.name}{analysis.active.at_horizon}."
        yield Figure("cutoff", "Performance by cutoff", caption, lambda: cutoffs_chart(analysis, context.cutoffs))
        for result in analysis.results:
            if text := binding(result):
                yield Text("binding", f"{result.name}: {text}" if len(analysis.results) > 1 else text)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        spec, goal = analysis.spec, analysis.spec.cutoffs.goal
        yield f"A score equal to its cutoff was called {'negative' if spec.cutoffs.strict else 'positive'}."
        for answer, when in _WHEN_SET.items():
            if typed := [own.name for own in analysis.results if own.is_typed and prespecification_of(own) == answer]:
                yield f"For {listed(typed, most=len(typed))}, the cutoff {when}."
        # This comes last, because the sentence on out-of-bag validation refers back to it.
        if chosen := [result.name for result in analysis.results if result.choice]:
            source = f" {cite('youden')}" if goal.criterion == "youden" else ""
            yield (
                f"For {listed(chosen, most=len(chosen))}, the cutoff was chosen from the data for the "
                f"{goal_words(goal)}{source}; of equally good cutoffs, the most sensitive was used."
            )
            if not spec.cutoffs.out_of_bag and not spec.study.validation:
                yield "Performance at such a cutoff is optimistic, since it was measured on the rows that chose it."

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        texts = _readout(result)
        said = {name: spoken(joined(texts[name], texts[f"{name}_interval"])) for name in TERMS}
        prevalence = result.spec.cutoffs.prevalence
        assumed = f", at an assumed prevalence of {share(prevalence)}" if prevalence else ""
        yield (
            f"{_opening(result)}, sensitivity was {said['sensitivity']}, specificity {said['specificity']}, "
            f"the positive predictive value {said['ppv']} and the negative predictive value {said['npv']}{assumed}."
        )
        yield f"The positive likelihood ratio was {said['lr_positive']} and the negative {said['lr_negative']}."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        score = quoted(result.score)
        if result.choice and result.choice.point == 0:
            yield Note("nobody-positive", f"No cutoff of {score} meets this goal better than calling nobody positive.")
        if result.summary.n_distinct == 1:
            yield Note("one-value", f"{score} has the same value in every row, so it cannot tell the classes apart.")
        if result.summary.n_distinct == 2:
            yield Note(
                "two-values",
                f"{score} has only two values. If these are predicted classes, use the scores or probabilities "
                "behind them: they give a full curve.",
            )

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        for result in analysis.results:
            if text := tied(result):
                yield Note("tied-cutoffs", text)
        if analysis.spec.cutoffs.cost_ratio != 1 and analysis.spec.cutoffs.criterion != "cost":
            yield Note("unused-option", "The cost ratio has no effect, since the criterion is not cost.")


def _opening(result: Result) -> str:
    if result.is_validation:
        return "At the same cutoff"
    if math.isinf(result.cutoff) and not result.scale.has_infinities:
        is_nobody = (result.cutoff > 0) == (result.direction == "higher")
        return f"At a cutoff that called {'nobody' if is_nobody else 'everybody'} positive"
    return f"With a result called positive when {result.condition}"


def tied(result: Result) -> str | None:
    if len(cutoffs := result.tied) < 2:
        return None
    # Only five are shown, so blanks stand in for the others, which are just counted.
    some = listed([*result.worded(cutoffs[:5]), *[""] * (len(cutoffs) - 5)], most=5)
    return f"For {quoted(result.score)}, {len(cutoffs):,} cutoffs are equally good: {some}. The most sensitive is used."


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


def _readout(result: Result) -> dict[str, str]:
    return {name: text for name, (text,) in readout(result, np.array([result.cutoff])).items()}


def _prevalence(result: Result) -> str:
    return percent(prevalence_of(result.curve, result.spec.cutoffs.prevalence))
