"""An analysis as a few lines for a terminal."""

from collections.abc import Iterator

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.ranking import Ranked
from roc_core.report import sections
from roc_core.report.blocks import Block, Context, Text, TextTable, aligned
from roc_core.report.sections.ranking import ranking_note, ranking_notes, ranking_table
from roc_core.report.sets import in_each_set
from roc_core.report.writers.notes import all_notes

RANKED_SHOWN = 25


def as_text(analysis: Analysis | None, ranked: Ranked | None = None) -> str:
    lines = list(_analysis(analysis)) if analysis else []
    if ranked:
        shown = ranked.order()[:RANKED_SHOWN].tolist()
        notes = [line for note in ranking_notes(ranked, shown) if (line := f"Note: {note}") not in lines]
        lines += [*_table(ranking_table(ranked, shown)), ranking_note(ranked), *notes]
    return "\n".join(lines).strip()


def _analysis(analysis: Analysis) -> Iterator[str]:
    for result in analysis.results:
        for own in in_each_set(analysis, result):
            for section in sections.SECTIONS:
                yield from section.terminal_lines(analysis, own)
        yield ""
    context = Context.of(analysis, "terminal")
    lines: list[str] = []
    for section in sections.SECTIONS:
        found = [line for block in section.blocks(context) for line in _block(block)]
        if section.follows_judged_rows:
            lines += found
        else:
            yield from found
    if lines and (name := context.comparisons.active.set_name):
        yield f"In the {name}:"
    yield from lines
    yield from (f"Note: {note}" for note in all_notes(analysis))
    yield ""


def _block(block: Block) -> list[str]:
    if isinstance(block, TextTable):
        return _table(block)
    return [block.text, ""] if isinstance(block, Text) else []


def _table(table: TextTable) -> list[str]:
    return [table.title, *aligned(table.lines), *(f"  {note}" for note in table.footnotes), ""]
