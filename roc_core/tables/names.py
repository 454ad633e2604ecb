"""What a table's columns are called."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import normalized
from roc_core.tables.rows import text_of
from roc_core.tables.table import Row


def column_names(header: Row, width: int, notes: list[str]) -> list[str]:
    """Trimmed, none blank and no two alike."""
    given = [normalized("NFC", " ".join(text_of(c).replace("\ufeff", "").split())) for c in header]
    given = (given + [""] * width)[:width]
    names: dict[str, None] = {}
    taken, renamed = set(given), []
    suffixes = defaultdict[str, Iterator[int]](lambda: count(2))
    for position, name in enumerate(given, 1):
        unique = stem = name or f"column_{position}"
        while unique in names or (unique != name and unique in taken):
            unique = f"{stem}_{next(suffixes[stem])}"
        names[unique] = None
        if name and unique != name:
            renamed.append(unique)
    if renamed:
        notes.append(f"Repeated column names were numbered: {listed(map(quoted, renamed), most=5)}.")
    return list(names)
