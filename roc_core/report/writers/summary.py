"""The summary table: one column for each curve."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.common.formatting import UNDEFINED, share
from roc_core.common.progress import in_steps
from roc_core.report import sections
from roc_core.report.blocks import TextTable
from roc_core.report.sets import all_results


def summary_table(analysis: Analysis) -> TextTable:
    results = all_results(analysis)
    columns = [
        {name: text for section in sections.SECTIONS for name, text in section.summary_rows(result).items()}
        for result in in_steps("Summarising curves", results)
    ]
    names = dict.fromkeys(name for column in columns for name in column)
    header = [f"Estimate ({share(analysis.spec.inference.confidence)} CI)", *map(_heading, results)]
    rows = [[name, *(column.get(name, UNDEFINED) for column in columns)] for name in names]
    return TextTable("summary", "Summary", header, rows)


def _heading(result: Result) -> str:
    spec = result.spec
    group = "" if result.group is None else f", {spec.names.stated(str(spec.study.group), (result.group,))}"
    rows = f", {result.set_name}" if result.set_name else ""
    return result.whole_name + result.at_horizon + group + rows
