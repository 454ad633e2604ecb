"""The notes and cautions of all sections."""

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.report import sections
from roc_core.report.blocks import Note


def all_notes(analysis: Analysis, *, with_values: bool = True) -> list[str]:
    """Each text once. Without `with_values`, no cell of the table is quoted."""
    notes = data_notes(analysis)
    notes += [note for result in analysis.results for note in cautions(analysis, result)]
    notes += [note for section in sections.SECTIONS for note in section.notes(analysis)]
    return list(dict.fromkeys(note.text if with_values else note.without_values or note.text for note in notes))


def data_notes(analysis: Analysis) -> list[Note]:
    return [note for section in sections.SECTIONS for note in section.data_notes(analysis)]


def cautions(analysis: Analysis, result: Result) -> list[Note]:
    return [note for section in sections.SECTIONS for note in section.cautions(analysis, result)]
