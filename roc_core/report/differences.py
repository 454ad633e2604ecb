"""Tests between two curves, in words and as a table."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.result import Result
from roc_core.common.formatting import UNDEFINED, counted, fixed, listed, p_value, share, span
from roc_core.report.blocks import TextTable
from roc_core.stats.inference.differences import Difference

PAIRS_IN_WORDS = 6


def curve_name(result: Result, *, with_score: bool) -> str:
    return _name(result, with_score) + result.at_horizon


def _name(result: Result, with_score: bool) -> str:
    return f"{result.whole_name}, {result.name}" if with_score and result.group is not None else result.name


def pair_name(found: Comparisons, test: Difference) -> str:
    first = _name(found.curves[test.first], with_score=len(found.scores) > 1)
    return f"{first} − {curve_name(found.curves[test.second], with_score=False)}"


def p_words(p: float) -> str:
    if math.isnan(p):
        return "p undefined"
    return "p < 0.0001" if p < 0.0001 else f"p = {p_value(p)}"


def ci_heading(found: Comparisons) -> str:
    return f"{share(found.analysis.spec.inference.confidence)} CI"


def is_adjusted(found: Comparisons, test: Difference) -> bool:
    """Whether its family has other tests. Two scores or two groups make one pair, at however many horizons."""
    return len(found.scores if test.paired else found.analysis.flow.groups) > 2


def differences_in_words(found: Comparisons, tests: Sequence[Difference], title: str) -> Iterator[str]:
    """Of AUCs, all between scores or all between groups. `title` is that of their table."""
    if len(tests) > PAIRS_IN_WORDS:
        between = "scores" if tests[0].paired else "groups"
        yield see_table(f"The {len(tests):,} differences in AUC between {between}", title)
        return
    for test in tests:
        pair, curves = pair_name(found, test), found.pair(test)
        if test.paired and any(map(found.is_apparent, curves)):
            yield f"The difference for {pair} was not tested, since these rows flatter a model fitted on them."
            continue
        p = p_words(test.p)
        if is_adjusted(found, test) and not math.isnan(test.p):
            p += f", adjusted {p_words(test.p_adjusted)}"
        ends = span(*map(fixed, test.difference.interval), joint=" to ")
        figures = p if ends == UNDEFINED else f"{ends}; {p}"
        gap = "undefined" if math.isnan(test.difference.estimate) else f"{fixed(test.difference.estimate)} ({figures})"
        if curves[0] is found.curves[test.first] or gap == "undefined":
            yield f"The difference in AUC for {pair} was {gap}."
        else:
            areas = listed(f"{fixed(own.summary.auc)} for {own.name}" for own in curves)
            rows = counted(test.n_rows, "row" if found.analysis.spec.study.cluster else "subject")
            yield f"On the {rows} with both scores, the AUC{curves[0].at_horizon} was {areas}, a difference of {gap}."


def see_table(subject: str, *titles: str) -> str:
    """For results that are too many for sentences."""
    named = listed(f'"{title}"' for title in titles)
    return f"{subject} are in the report's {'tables' if len(titles) > 1 else 'table'} {named}."


def with_shared_areas(table: TextTable, found: Comparisons, family: Sequence[Difference]) -> TextTable:
    """Where scores have gaps, a difference is not that of their own AUCs. So each pair's are given beside it."""
    if found.on_common_rows == found.scores:
        return table
    areas = ["AUCs on these rows", *(" − ".join(fixed(own.summary.auc) for own in found.pair(t)) for t in family)]
    header, *rows = ([*line[:2], own, *line[2:]] for line, own in zip(table.lines, areas, strict=True))
    return replace(table, header=header, rows=rows)


def reversed_words(found: Comparisons) -> str:
    """A marker that is read the wrong way round loses every test, however good it is."""
    if not (names := [own.name for own in found.scores if own.summary.auc < 0.5 and not own.is_model]):
        return ""
    return (
        f"The AUC is below 0.5 for {listed(names)}, so these differences may reflect the direction that was "
        "assumed, and not how well the classes are told apart."
    )


def tests_table(
    kind: str, title: str, found: Comparisons, family: Sequence[Difference], written: Callable[[float], str] = fixed
) -> TextTable:
    """`differences_table`, without Holm's p where that would only repeat p."""
    table = differences_table(kind, title, found, family, written)
    if is_adjusted(found, family[0]):
        return table
    return replace(table, header=table.header[:-1], rows=[row[:-1] for row in table.rows])


def differences_table(
    kind: str, title: str, found: Comparisons, family: Sequence[Difference], written: Callable[[float], str] = fixed
) -> TextTable:
    rows = [
        [
            pair_name(found, test),
            f"{test.n_rows:,}",
            written(test.difference.estimate),
            span(*map(written, test.difference.interval), joint=" to "),
            p_value(test.p),
            p_value(test.p_adjusted),
        ]
        for test in family
    ]
    return TextTable(kind, title, ["Pair", "n", "Diff.", ci_heading(found), "p", "Holm p"], rows)
