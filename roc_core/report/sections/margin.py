"""One-sided tests between paired AUCs: non-inferiority within a margin, or superiority at a margin of 0."""

import math
from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.common.formatting import UNDEFINED, fixed, number, p_value, share
from roc_core.report.blocks import Block, Context, Note, Text, TextTable
from roc_core.report.differences import p_words, pair_name, see_table
from roc_core.report.references import Citations
from roc_core.report.sections.base import Section
from roc_core.stats.inference.differences import Difference

PAIRS_IN_WORDS = 3


class MarginSection(Section):
    tab = "compare"

    def blocks(self, context: Context) -> Iterator[Block]:
        found = context.comparisons
        if not (tests := _tests(found)):
            return
        if context.medium == "page" and len(tests) == 1:
            yield Text("margin-verdict", _sentence(found, tests[0]))
        yield _table(found, tests)

    def methods(self, analysis: Analysis, cite: Citations) -> Iterator[str]:
        if tests := _tests(Comparisons.shown(analysis)):
            margin = analysis.spec.inference.margin
            aim = f"non-inferiority with a margin of {number(margin)} in AUC" if margin else "a higher AUC"
            unadjusted = ", not adjusted for multiplicity" if len(tests) > 1 else ""
            yield f"The first score of each pair was also tested for {aim}, one-sided{unadjusted}. {_rule(analysis)}"

    def results(self, comparisons: Comparisons) -> Iterator[str]:
        tests = _tests(comparisons)
        if len(tests) > PAIRS_IN_WORDS:
            title = _title(comparisons.analysis.spec.inference.margin)
            yield see_table(f"The {len(tests)} one-sided tests", title)
        else:
            yield from (_sentence(comparisons, test) for test in tests)

    def notes(self, analysis: Analysis) -> Iterator[Note]:
        if analysis.spec.inference.margin is not None and not Comparisons(analysis).has_pairs:
            yield Note("unused-option", "The margin has no effect, since it needs two scores for the same outcome.")


def _tests(found: Comparisons) -> list[Difference]:
    return [] if found.analysis.spec.inference.margin is None else found.between_scores


def _title(margin: float | None) -> str:
    return "Non-inferiority of the first score" if margin else "One-sided tests that the first score is better"


def _alpha(analysis: Analysis) -> float:
    """Half of what the two-sided interval leaves out, so that its lower limit and the test agree."""
    return (1 - analysis.spec.inference.confidence) / 2


def _rule(analysis: Analysis) -> str:
    margin, alpha = analysis.spec.inference.margin, _alpha(analysis)
    return (
        f"{'Non-inferiority' if margin else 'Superiority'} required the one-sided {share(1 - alpha)} lower confidence "
        f"limit of the difference to lie above {number(-(margin or 0))}, that is p < {alpha:.10g}."
    )


def _p(test: Difference) -> float:
    return math.nan if test.p_margin is None else test.p_margin


def _table(found: Comparisons, tests: list[Difference]) -> TextTable:
    margin, alpha = found.analysis.spec.inference.margin, _alpha(found.analysis)

    def verdict(p: float) -> str:
        if math.isnan(p):
            return "No test"
        if p >= alpha:
            return "Not shown"
        return "Non-inferior" if margin else "Better"

    rows = [
        [
            pair_name(found, test),
            f"{test.n_rows:,}",
            fixed(test.difference.estimate),
            UNDEFINED if math.isnan(_p(test)) else fixed(test.difference.low),
            p_value(_p(test)),
            verdict(_p(test)),
        ]
        for test in tests
    ]
    header = ["Pair", "n", "Diff.", f"Lower {share(1 - alpha)} limit", "One-sided p", "Verdict"]
    footnote = f'{_rule(found.analysis)} "Not shown" does not mean that the first score is worse.'
    return TextTable("margin", _title(margin), header, rows, footnotes=(footnote,))


def _sentence(found: Comparisons, test: Difference) -> str:
    margin, alpha = found.analysis.spec.inference.margin, _alpha(found.analysis)
    first, second = found.curves[test.first], found.curves[test.second]
    if math.isnan(_p(test)):
        return f"No one-sided test of {first.name} against {second.name}{second.at_horizon} was possible."
    verb = "was" if _p(test) < alpha else "was not shown to be"
    claim = f"non-inferior to {second.name} within {number(margin)}" if margin else f"better than {second.name}"
    return (
        f"{first.name} {verb} {claim}{second.at_horizon} (difference in AUC {fixed(test.difference.estimate)}, "
        f"one-sided {share(1 - alpha)} lower limit {fixed(test.difference.low)}; {p_words(_p(test))})."
    )
