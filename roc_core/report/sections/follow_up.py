"""Follow-up: the classes at each horizon, Harrell's C, the AUC against time and survival by the cutoff."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.follow_up import concordance_of
from roc_core.analysis.horizon_words import horizon_words
from roc_core.analysis.result import Result
from roc_core.charts.follow_up import survival_chart, time_chart
from roc_core.common.formatting import fixed, listed, number, share
from roc_core.report.blocks import Block, Context, Figure, Text, TextTable
from roc_core.report.differences import ci_heading
from roc_core.report.readout import interval, with_interval
from roc_core.report.references import Citations
from roc_core.report.sections.base import Fields, Section
from roc_core.report.sets import which_rows


class FollowUpSection(Section):
    tab = "follow-up"

    def curve_json(self, result: Result) -> Fields:
        return {"harrell_c": concordance_of(result)}

    def summary_rows(self, result: Result) -> dict[str, str]:
        if result.horizon is None:
            return {}
        return {
            "Censored by the horizon, n": f"{result.summary.n_censored or 0:,}",
            "Harrell's C, whole follow-up": with_interval(concordance_of(result)),
        }

    def terminal_lines(self, analysis: Analysis, result: Result) -> Iterator[str]:
        if concordance_of(result):
            yield f"  Harrell's C over the whole follow-up: {with_interval(concordance_of(result))}"

    def blocks(self, context: Context) -> Iterator[Block]:
        found, study = context.comparisons, context.analysis.spec.study
        if not study.time:
            return
        if context.medium == "terminal":
            if len(study.horizons) > 1:
                yield _horizons(found)
            return
        active, rows = found.active, which_rows(found)
        if context.medium == "page":
            yield Text("concordance", _concordance_words(active))
        curves = "Cumulative incidence" if context.analysis.flow.competing else "Kaplan-Meier curves"
        title = f"{curves} on each side of the cutoff"
        caption = f"{title} of {active.name}{rows}, with numbers at risk. The upright line is the horizon."
        if not active.is_typed and not active.is_validation:
            caption += " The cutoff was chosen on these rows, which flatters the gap."
        yield Figure("survival", title, caption, lambda: survival_chart(found), 400)
        level = share(context.analysis.spec.inference.confidence)
        caption = f"The AUC against time{rows}, with pointwise {level} intervals for {active.name}. Dots are horizons."
        yield Figure("auc-by-time", "AUC against time", caption, lambda: time_chart(found), 300)
        if context.medium == "page":  # The report has these in its summary.
            yield _horizons(found)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        study, flow, names = analysis.spec.study, analysis.flow, analysis.spec.names
        if not study.time:
            return
        horizons = listed(horizon_words(analysis.spec, horizon) for horizon in study.horizons)
        at = f"each horizon ({horizons})" if len(study.horizons) > 1 else f"the horizon ({horizons})"
        yield (
            f"Follow-up was measured by {names.quoted(study.time)}. At {at}, subjects who had had the event were "
            "positive, and those followed past it were negative (the cumulative/dynamic definition)."
        )
        if flow.competing:
            yield (
                f"Subjects with a competing event ({names.stated(str(study.outcome), flow.competing)}) by then "
                "were negative too, and risks on each side of the cutoff are Aalen-Johansen cumulative incidences."
            )
        yield (
            "Subjects censored by then had no weight, and the others were weighted by the inverse of the Kaplan-Meier "
            f"probability of remaining uncensored {cite('blanche')}. That takes censoring to be independent of the "
            "score, and the intervals take these weights as known."
        )
        competing = ", with competing events counted as censoring" if flow.competing else ""
        yield f"Harrell's C {cite('harrell')} covers the whole follow-up{competing}."
        if analysis.spec.inference.auc_interval == "bootstrap":
            yield "The AUC against time has Wilson intervals, and was not resampled."
        if len(study.horizons) > 1 and any(result.choice for result in analysis.results):
            yield "Cutoffs were chosen separately at each horizon."

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        if comparisons.analysis.spec.study.time:
            yield from map(_concordance_words, comparisons.scores)


def _concordance_words(result: Result) -> str:
    value = with_interval(concordance_of(result))
    return f"Over the whole follow-up, Harrell's C for {result.name}{result.in_set} was {value}."


def _horizons(found: Comparisons) -> TextTable:
    rows = [
        [
            number(own.horizon or 0),
            f"{own.summary.n_positive:,}",
            f"{own.summary.n_negative:,}",
            f"{own.summary.n_censored or 0:,}",
            fixed(own.summary.auc),
            interval(own.auc),
            own.scale.worded(own.cutoff, own.text),
        ]
        for own in found.analysis.at_horizons(found.active)
    ]
    header = ["Horizon", "Positive", "Negative", "Censored", "AUC", ci_heading(found), "Cutoff"]
    return TextTable("horizon-areas", f"{found.active.name} at each horizon", header, rows, depends_on_cutoff=True)
