"""Results in Python's own numbers, printed briefly."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np

Value = TypeVar("Value")


def plain(value: Value) -> Value:
    """With each NumPy scalar in it as a float or an int."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        return cast(Value, value.item())
    if isinstance(value, tuple):
        return cast(Value, tuple(map(plain, value)))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: plain(getattr(value, field.name)) for field in fields(value)})
    return value


def brief(value: Any, *names: str) -> str:
    """These attributes of a result, with floats to four digits."""
    shown = {name: getattr(value, name) for name in names}
    return ", ".join(
        f"{name}={own:.4g}" if isinstance(own, float) else f"{name}={own!r}" for name, own in shown.items()
    )
