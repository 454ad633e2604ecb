"""The order that a column's own type declares: a pandas or Arrow ordered categorical, or a Polars Enum."""

from typing import Any


def ordered_levels(column: Any) -> tuple[str, ...]:
    """Lowest first. Empty if there is no order, or if it is only that of the numbers themselves."""
    levels = _declared(column)
    if all(isinstance(level, int | float) for level in levels) and levels == sorted(levels):
        return ()
    return tuple(map(str, levels))


def _declared(column: Any) -> list[Any]:
    dtype = getattr(column, "dtype", None)
    if type(dtype).__name__ == "Enum" or getattr(dtype, "ordered", False):
        return list(column.dtype.categories.to_list())
    if hasattr(dtype, "pyarrow_dtype"):
        column = getattr(column, "array", column).__arrow_array__()
    if getattr(getattr(column, "type", None), "ordered", False):
        chunks = getattr(column, "chunks", [column])
        return list(dict.fromkeys(level for chunk in chunks for level in chunk.dictionary.to_pylist()))
    return []
