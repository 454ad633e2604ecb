"""Arithmetic and comparisons on columns that may hold missing values and results beyond a detection limit."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from roc_core.common.arrays import Array
from roc_core.tables.values.columns import Numbers
from roc_core.tables.values.limits import BEYOND_ALL


@dataclass(frozen=True, eq=False)
class Operand:
    """A column, or a constant with no dimensions. A truth value is 1 or 0, and NaN is missing.

    Where `side` is -1 or 1, the true value lies below or above the one given.
    `is_unsettled` marks what is missing only because a limit left it open.
    """

    values: Array
    side: Array = field(default_factory=lambda: np.zeros((), np.int8))
    is_unsettled: Array = field(default_factory=lambda: np.zeros((), bool))
    is_truth: bool = False

    @staticmethod
    def of(numbers: Numbers) -> "Operand":
        if not numbers.names:
            return Operand(numbers.values)
        side = (numbers.values == BEYOND_ALL).astype(np.int8) - (numbers.values == -BEYOND_ALL)
        values = np.where(side == 0, numbers.values, np.nan)
        # A result with no stated limit is known only to lie beyond every measured value.
        lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
        values[side < 0], values[side > 0] = lowest, highest
        for censored in numbers.censored:
            values[censored.rows] = np.where(np.isnan(censored.limits), values[censored.rows], censored.limits)
        return Operand(values, side)

    @property
    def is_constant(self) -> bool:
        return self.values.ndim == 0

    @property
    def is_never_negative(self) -> bool:
        return not (self.values < 0).any()


def calculated(function: Callable[..., Array], *operands: Operand, slope: float = 0) -> Operand:
    """With a `slope`, the function rises or falls with its one column, so a limit carries over. Else it is lost."""
    values = np.asarray(function(*(operand.values for operand in operands)), float)
    is_missing, is_unsettled = ~np.isfinite(values), np.zeros((), bool)
    side = np.zeros((), np.int8)
    for operand in operands:
        is_missing = is_missing | np.isnan(operand.values)
        is_unsettled = is_unsettled | operand.is_unsettled
        if slope:
            side = side + operand.side * (1 if slope > 0 else -1)
        else:
            is_unsettled = is_unsettled | (operand.side != 0)
    return Operand(np.where(is_missing | is_unsettled, np.nan, values), side, is_unsettled)


def compared(test: Callable[[Array, int], Array], left: Operand, right: Operand) -> Operand:
    """`test` is given the sign of left minus right, and 0. "<0.01" is less than 0.5, but may not be less than 0.005."""
    order = (left.values > right.values).astype(np.int8) - (left.values < right.values)
    lean = np.sign(left.side - right.side)
    is_open = (order * lean < 0) | (left.side * right.side > 0)
    is_unsettled = is_open | left.is_unsettled | right.is_unsettled
    is_missing = is_open | np.isnan(left.values) | np.isnan(right.values)
    values = np.where(is_missing, np.nan, test(np.where(order == 0, lean, order), 0))
    return Operand(values, is_unsettled=is_unsettled, is_truth=True)
