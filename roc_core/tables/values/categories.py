"""A column read as labels."""

import numpy as np

from roc_core.common.formatting import listed, quoted
from roc_core.common.labels import MOST_LABELS, Label, label_key, merge_spellings
from roc_core.problem import Problem
from roc_core.tables.table import Cells
from roc_core.tables.values.buffers import as_numpy
from roc_core.tables.values.columns import Categories
from roc_core.tables.values.explaining import explained_categories
from roc_core.tables.values.meanings import annotated


def categories_of(cells: Cells, name: str) -> Categories:
    column = cells.whole
    # The first rows are tried alone, which refuses ten million distinct values quickly.
    for part in (column.slice(0, 10 * MOST_LABELS), column):
        encoded = part.dictionary_encode().combine_chunks()
        if len(encoded.dictionary) > MOST_LABELS:
            raise Problem(
                f"Column {quoted(name)} has more than {MOST_LABELS:,} different values, "
                "so it does not name classes or groups. Choose another column."
            )
    spellings = [str(value) for value in encoded.dictionary.to_pylist()]
    codes, labels = merge_spellings(as_numpy(encoded.indices, np.int32, -1), spellings, cells.value_labels)
    found = Categories(codes, labels, _merges(name, spellings, labels))
    return explained_categories(found, annotated(cells).meanings, name)


def _merges(name: str, spellings: list[str], labels: list[Label]) -> tuple[str, ...]:
    alike: dict[str, set[str]] = {label_key(label.code or label.name): set() for label in labels}
    for spelling in spellings:
        alike.get(label_key(spelling), set()).add(spelling.strip())
    merged = [listed(map(quoted, sorted(group)), most=4) for group in alike.values() if len(group) > 1]
    return (f"In column {quoted(name)}, these were read as one value: {'; '.join(merged[:4])}.",) if merged else ()
