"""The grey zone between a rule-out and a rule-in cutoff."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.analysis.scale import OPPOSITE
from roc_core.common.formatting import percent, quoted, share
from roc_core.report.blocks import Block, Context, Note, TextTable, aligned
from roc_core.report.readout import cell_text, spoken
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.stats.cutoffs.zones import OUT_OF_REACH

ZONE_HEADER = ["Zone", "Rule", "Share", "Positive", "Negative", "Risk"]


class GreyZoneSection(Section):
    def curve_json(self, result: Result) -> Fields:
        return {"grey_zone": result.zones}

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if rows := zone_rows(result):
            yield from aligned([ZONE_HEADER, *rows])
            yield f"  {zone_note(result)}"

    def blocks(self, context: Context) -> Iterator[Block]:
        if context.medium != "report":
            return
        for result in context.comparisons.scores:
            if rows := zone_rows(result):
                weighted = ", weighted" if result.summary.is_weighted else ""
                title = f"Rule-out and rule-in zones of {result.name}{result.at_horizon}{weighted}"
                yield TextTable("zones", title, ZONE_HEADER, rows, footnotes=(zone_note(result),))

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if goals := analysis.spec.cutoffs.grey_zone:
            sensitivity, specificity = map(share, goals)
            yield (
                f"A rule-out cutoff was set for a minimum sensitivity of {sensitivity}, "
                f"and a rule-in cutoff for a minimum specificity of {specificity}."
            )

    def curve_results(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if rows := zone_rows(result):
            zones = (
                f"{name.lower()} ({rule}), {part} with a risk of {spoken(risk)}" for name, rule, part, *_, risk in rows
            )
            opening = "The subjects fell"
            if prevalence := result.spec.cutoffs.prevalence:
                opening = f"At an assumed prevalence of {share(prevalence)}, subjects would fall"
            yield f"{opening} into these zones: {'; '.join(zones)}."

    def cautions(self, analysis: Analysis, result: Result) -> Iterator[Note]:
        if result.spec.cutoffs.grey_zone and result.scale.has_infinities and result.zones is None:
            yield Note("no-grey-zone", f"{quoted(result.score)} has no grey zone. {OUT_OF_REACH}")


def zone_note(result: Result) -> str:
    """Which of the table's figures are counted, and which are reweighted."""
    counts = "weighted counts" if result.summary.is_weighted else "raw counts"
    if prevalence := result.spec.cutoffs.prevalence:
        return (
            f"Positive and Negative are {counts}. Share and Risk are reweighted to a prevalence of {share(prevalence)}."
        )
    return f"Positive and Negative are {counts}, and Share and Risk follow from them."


def zone_rows(result: Result, *, with_name: bool = True) -> list[list[str]]:
    if (found := result.zones) is None:
        return []
    scale, (out, into) = result.scale, result.texts([found.rule_out, found.rule_in])

    def condition(cutoff: float, text: str, rule: str) -> str:
        whole = scale.condition(cutoff, text, rule)
        return whole if with_name else whole.removeprefix(f"{scale.name} ").removeprefix("is ")

    rules = [
        ("Ruled out", condition(found.rule_out, out, OPPOSITE[result.rule]), found.ruled_out),
        (
            "Grey zone",
            "in between" if found.rule_out != found.rule_in else "none: one cutoff meets both goals",
            found.grey,
        ),
        ("Ruled in", condition(found.rule_in, into, result.rule), found.ruled_in),
    ]
    return [
        [name, rule, percent(zone.share), cell_text(zone.n_positive), cell_text(zone.n_negative), percent(zone.risk)]
        for name, rule, zone in rules
    ]
