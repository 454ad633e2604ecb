"""`cached_property` as Python 3.12 has it."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

Value = TypeVar("Value", covariant=True)


class cached_property(functools.cached_property[Value]):  # noqa: TID251
    """In Python 3.11 all instances share one lock, so one visitor's slow curve would hold up everybody's."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        super().__init__(function)
        self.lock = nullcontext()
