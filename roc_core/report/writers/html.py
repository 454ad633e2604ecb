"""The report: one HTML file that needs nothing else, and holds no row-level data."""

from collections.abc import Iterator
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.comparisons import Comparisons
from roc_core.charts.catalogue import chart_of
from roc_core.charts.matplotlib_renderer import rendered
from roc_core.common.formatting import listed, share, shortened
from roc_core.report import calibrating, choice, comparing
from roc_core.report.comparing import TextTable
from roc_core.report.methods import paragraphs
from roc_core.report.notes import notes
from roc_core.report.overview import overview
from roc_core.report.writers.command import command_of
from roc_core.report.writers.templating import filled

CURVES_A_TABLE = 3


def report(analysis: Analysis, source: str) -> str:
    spec, found = analysis.spec, Comparisons.shown(analysis)
    figures = []
    for name, caption in _captions(found).items():
        svg = rendered(chart_of(analysis, name), spec.with_options(size="single"), "svg").decode()
        figures.append((caption, svg[svg.index("<svg") :]))
    bindings = filter(None, map(choice.binding, analysis.results))
    remarks = [calibrating.remarks(found.active)] if found.active.calibration else []
    return filled(
        "report.html",
        title=f"ROC analysis: {shortened(str(spec.study.outcome))} by {listed(own.name for own in analysis.results)}",
        paragraphs=paragraphs(analysis),
        grids=list(_grids(found)),
        figures=figures,
        notes=[*notes(analysis, with_values=False), *bindings, *remarks],
        command=command_of(spec, source),
    )


def _captions(found: Comparisons) -> dict[str, str]:
    spec, name = found.analysis.spec, found.active.name
    level, rows = share(spec.inference.confidence), ", on the held-out rows" if found.is_validation else ""
    marks = " Dots mark the cutoffs." if spec.display.marks else ""
    band = f" The band joins pointwise {level} intervals for {name}." if spec.inference.band else ""
    part = (
        f" The grey region is the partial AUC, {spec.inference.partial_range}." if spec.inference.partial_range else ""
    )
    captions = {
        "roc": f"ROC curve{'s' * (len(found.curves) > 1)}; the diagonal is chance.{marks}{band}{part}",
        "cutoff": f"Sensitivity and specificity at each cutoff of {name}.",
        "precision": f"Precision against recall{rows}; the grey line is the prevalence. AP: average precision.",
    }
    if len(found.curves) > 1:
        captions["forest"] = f"AUCs with {level} confidence intervals{rows}."
    if found.active.calibration:
        captions["calibration"] = f"Calibration of {name}{rows}, with {level} confidence intervals."
        captions["decision"] = f"Net benefit by threshold probability{rows}."
    return captions


def _grids(found: Comparisons) -> Iterator[TextTable]:
    analysis, rows = found.analysis, ", on the held-out rows" if found.is_validation else ""
    whole = overview(analysis)
    for start in range(1, len(whole.header), CURVES_A_TABLE):
        header, *lines = ([line[0], *line[start : start + CURVES_A_TABLE]] for line in whole.lines)
        yield TextTable("Summary" if start == 1 else "Summary, continued", header, lines)
    for grid in comparing.tests(found):
        yield replace(grid, title=grid.title + rows)
    for result in found.scores:
        if zones := choice.zone_rows(result):
            yield TextTable(f"Rule-out and rule-in zones of {result.name}{rows}", choice.ZONE_HEADER, zones)
        if result.calibration:
            yield TextTable(
                f"Precision and calibration of {result.name}{rows}",
                ["Figure", result.name],
                calibrating.figures(result),
            )
