"""Tables that fit a printed page: the widths of their columns, and their parts if they are too wide."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from roc_core.report.blocks import TextTable

# In millimetres. The page's width fits both A4 and Letter. The letters are those of DejaVu Sans at 8 points,
# which is the widest that a computer without Arial will put in its place.
PAGE_WIDTH = 170
PADDING = 2.4
DIGIT = 1.8
BOLD = 1.15
WIDEST_NEED = 40  # A longer word is broken across lines.


def parts_of(table: TextTable) -> list[TextTable]:
    """Split by columns. Each part repeats the names, and the last has the footnotes."""
    needs, columns = _needs(table), list(range(len(table.header)))
    if sum(needs) <= PAGE_WIDTH:
        return [table]
    names, split = columns[: table.name_columns], table.main_columns or len(columns)
    room = PAGE_WIDTH - sum(needs[at] for at in names)
    groups = [*_packed_evenly(columns[len(names) : split], needs, room), *_packed_evenly(columns[split:], needs, room)]
    parts = []
    for group in groups:
        header, *rows = ([line[at] for at in (*names, *group)] for line in table.lines)
        parts.append(replace(table, header=header, rows=rows, footnotes=table.footnotes if group is groups[-1] else ()))
    return parts or [table]


def column_widths(table: TextTable) -> list[float]:
    """They add up to the page's width. What is spare goes first to the columns whose text would wrap."""
    needs = _needs(table)
    wishes = [
        max(need, _widest([heading], BOLD), _widest(cells))
        for need, (heading, *cells) in zip(needs, zip(*table.lines, strict=True), strict=True)
    ]
    if sum(needs) < PAGE_WIDTH < sum(wishes):
        granted = (PAGE_WIDTH - sum(needs)) / (sum(wishes) - sum(needs))
        return [need + granted * (wish - need) for need, wish in zip(needs, wishes, strict=True)]
    widths = wishes if sum(wishes) <= PAGE_WIDTH else needs
    return [width * PAGE_WIDTH / sum(widths) for width in widths]


def with_signs_attached(text: str) -> str:
    """So that no line ends between "≥" and its cutoff."""
    return re.sub(r"^([<>≤≥]) ", "\\1\N{NO-BREAK SPACE}", text)


def fits(texts: Iterable[str], width: float) -> bool:
    """Whether each stays on one line."""
    return _widest(texts) <= width + 1e-6


def _packed_evenly(columns: list[int], needs: list[float], room: float) -> list[list[int]]:
    """In as few groups as fit, with no column left alone at the end."""
    groups = _packed(columns, needs, room)
    while len(groups) > 1 and room > 2:
        room -= 2
        tighter = _packed(columns, needs, room)
        if len(tighter) != len(groups):
            break
        groups = tighter
    return groups


def _packed(columns: list[int], needs: list[float], room: float) -> list[list[int]]:
    groups: list[list[int]] = []
    for column in columns:
        if not groups or sum(needs[at] for at in (*groups[-1], column)) > room:
            groups.append([])
        groups[-1].append(column)
    return groups


def _needs(table: TextTable) -> list[float]:
    """Room for each column's longest word, and for its longest text on about two lines."""
    needs = []
    for heading, *cells in zip(*table.lines, strict=True):
        words = (word for text in set(cells) for word in with_signs_attached(text).split(" "))
        word = max(_widest(heading.split(), BOLD), _widest(words))
        needs.append(min(max(word, _widest([heading, *cells]) / 1.7), WIDEST_NEED))
    return needs


def _widest(texts: Iterable[str], weight: float = 1) -> float:
    return PADDING + weight * DIGIT * max((sum(map(_in_digits, text)) for text in set(texts)), default=0)


def _in_digits(character: str) -> float:
    if character in " \N{NO-BREAK SPACE}.,:;ijlI":
        return 0.5
    if character in "()-/frt":
        return 0.65
    if unicodedata.east_asian_width(character) in "WF" or character in "%MWm":
        return 1.6
    if character in "<>≤≥−+=w":
        return 1.33
    return 1.2 if character.isupper() else 1
