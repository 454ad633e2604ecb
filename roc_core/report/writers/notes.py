"""The notes and cautions of all sections."""

from collections.abc import Iterable
from dataclasses import replace

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.result import Result
from roc_core.report import sections
from roc_core.report.blocks import Note


def all_notes(analysis: Analysis, *, with_values: bool = True) -> list[str]:
    """Each text once. Without `with_values`, no cell of the table is quoted."""
    notes = data_notes(analysis)
    notes += [note for result in analysis.results for note in cautions(analysis, result)]
    notes += _named(analysis, (note for section in sections.SECTIONS for note in section.notes(analysis)))
    return list(dict.fromkeys(note.text if with_values else note.without_values or note.text for note in notes))


def data_notes(analysis: Analysis) -> list[Note]:
    return _named(analysis, (note for section in sections.SECTIONS for note in section.data_notes(analysis)))


def cautions(analysis: Analysis, result: Result) -> list[Note]:
    return _named(analysis, (note for section in sections.SECTIONS for note in section.cautions(analysis, result)))


def _named(analysis: Analysis, notes: Iterable[Note]) -> list[Note]:
    """Notes quote columns as the table spells them. Here they get the names that were given."""
    named = analysis.with_names
    return [replace(n, text=named(n.text), without_values=n.without_values and named(n.without_values)) for n in notes]
