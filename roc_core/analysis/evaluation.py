"""A formula's value in every row, by a walk over its tree."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.classes import conventional_positive
from roc_core.analysis.formulas import Formula, formula_problem
from roc_core.analysis.operands import Operand, calculated, compared
from roc_core.common.arrays import Array
from roc_core.common.formatting import counted, listed, quoted
from roc_core.common.labels import find, label_key
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.tables.values.doubts import is_numeric

Function = Callable[..., Array]

_RISING: dict[str, Function] = {"log": np.log, "ln": np.log, "log2": np.log2, "log10": np.log10}
_RISING |= {"exp": np.exp, "sqrt": np.sqrt}
_ARITHMETIC: dict[type, Function] = {ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply}
_ARITHMETIC |= {ast.Div: np.divide, ast.Pow: np.power}
_TESTS: dict[type, Function] = {ast.Eq: np.equal, ast.NotEq: np.not_equal, ast.Lt: np.less, ast.LtE: np.less_equal}
_TESTS |= {ast.Gt: np.greater, ast.GtE: np.greater_equal}


@dataclass(frozen=True, eq=False)
class Evaluated:
    """`number_sources` are the table's own columns that were read as numbers, also through earlier formulas."""

    operand: Operand
    number_sources: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        return self.operand.values.nbytes + self.operand.side.nbytes + self.operand.is_unsettled.nbytes


def evaluated(formula: Formula, table: Table, earlier: Mapping[str, Evaluated]) -> Evaluated:
    walk = _Walk(formula.name, table, earlier)
    with np.errstate(all="ignore"):
        found = walk.value(formula.tree)
    if found.is_constant:
        raise formula_problem(formula.name, "uses no column.")
    has_no_value = f"The formula for {quoted(formula.name)} has no value in"
    if count := int(np.count_nonzero(found.is_unsettled & ~walk.lacks_input)):
        why = "where a result beyond a limit leaves it open. Leaving them out may bias it"
        walk.notes.append(f"{has_no_value} {counted(count, 'row')} {why}.")
    if count := int(np.count_nonzero(np.isnan(found.values) & ~found.is_unsettled & ~walk.lacks_input)):
        why = "where it is undefined, as for a division by 0 or the log of 0"
        walk.notes.append(f"{has_no_value} {counted(count, 'row')} {why}.")
    return Evaluated(found, tuple(dict.fromkeys(walk.number_sources)), tuple(dict.fromkeys(walk.notes)))


@dataclass
class _Walk:
    name: str
    table: Table
    earlier: Mapping[str, Evaluated]
    number_sources: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lacks_input: Array = field(default_factory=lambda: np.zeros((), bool))

    def value(self, node: ast.expr) -> Operand:
        match node:
            case ast.Constant(value=int() | float() as constant):
                return Operand(np.asarray(float(constant)))
            case ast.Name(id=column):
                return self._input(self._column(column))
            case ast.UnaryOp(op=ast.Not()):
                return replace(calculated(np.logical_not, self._truth(node.operand)), is_truth=True)
            case ast.UnaryOp():
                sign = -1 if isinstance(node.op, ast.USub) else 1
                return calculated(lambda values: sign * values, self.value(node.operand), slope=sign)
            case ast.BinOp():
                left, right = self.value(node.left), self.value(node.right)
                return calculated(_ARITHMETIC[type(node.op)], left, right, slope=_slope(node.op, left, right))
            case ast.BoolOp():
                join = np.logical_and if isinstance(node.op, ast.And) else np.logical_or
                return replace(_folded(join, *map(self._truth, node.values)), is_truth=True)
            case ast.Compare():
                pairs = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
                tests = (self._comparison(test, *pair) for test, pair in pairs)
                return replace(_folded(np.logical_and, *tests), is_truth=True)
            case ast.Call(func=ast.Name(id=function)):
                return _called(function.lower(), [self.value(argument) for argument in node.args])
        raise formula_problem(self.name, 'can use text only to compare a column with it, as in sex == "female".')

    def _input(self, operand: Operand) -> Operand:
        self.lacks_input = self.lacks_input | (np.isnan(operand.values) & ~operand.is_unsettled)
        return operand

    def _column(self, column: str) -> Operand:
        if found := self.earlier.get(column):
            self.number_sources += found.number_sources
            self.notes += found.notes
            return found.operand
        numbers = columns.numbers(self.table, column)
        if is_numeric(numbers):
            self.number_sources.append(column)
            self.notes += numbers.notes
            if numbers.n_words:
                such = f"{counted(numbers.n_words, 'row')} ({listed(map(quoted, numbers.words), most=5)})"
                self.notes.append(
                    f"Column {quoted(column)} is not a number in {such}, so formulas have no value there."
                )
            return Operand.of(numbers)
        with suppress(Problem):
            labels = columns.categories(self.table, column).labels
            if yes := conventional_positive(labels):
                return self._is_label(column, yes.name)
        advice = f"Compare it with a value, as in `{column}` == {quoted(numbers.words[0])}."
        raise formula_problem(self.name, f"needs numbers, but {quoted(column)} is in words. {advice}")

    def _is_label(self, column: str, text: str) -> Operand:
        found = columns.categories(self.table, column)
        self.notes += found.notes
        matches = found.codes == find(found.labels, text, column, "derive")
        return Operand(np.where(found.codes < 0, np.nan, matches), is_truth=True)

    def _truth(self, node: ast.expr) -> Operand:
        found = self.value(node)
        if not found.is_truth and not np.isin(found.values[~np.isnan(found.values)], (0, 1)).all():
            raise formula_problem(self.name, "needs a comparison, such as age >= 65, beside and, or and not.")
        return found

    def _comparison(self, test: ast.cmpop, left: ast.expr, right: ast.expr) -> Operand:
        for pair in ((left, right), (right, left)):
            match (test, *pair):
                case (ast.Eq() | ast.NotEq(), ast.Name(id=column), ast.Constant(value=str() as text)):
                    if column not in self.earlier:
                        matches = self._input(self._is_label(column, text))
                        return compared(_TESTS[type(test)], matches, Operand(np.ones(())))
                    if (key := label_key(text)) in ("true", "false"):
                        truth = Operand(np.asarray(float(key == "true")))
                        return compared(_TESTS[type(test)], self._truth(pair[0]), truth)
        return compared(_TESTS[type(test)], self.value(left), self.value(right))


def _folded(function: Function, *operands: Operand) -> Operand:
    return reduce(lambda left, right: calculated(function, left, right), operands)


def _called(function: str, arguments: list[Operand]) -> Operand:
    if function in _RISING:
        return calculated(_RISING[function], arguments[0], slope=1)
    if function == "abs":
        return calculated(np.abs, arguments[0], slope=arguments[0].is_never_negative)
    return _folded(np.minimum if function == "min" else np.maximum, *arguments)


def _slope(operator: ast.operator, left: Operand, right: Operand) -> float:
    """Its sign says whether the result rises or falls with its one column. 0 if neither is sure."""
    if right.is_constant:
        if isinstance(operator, ast.Add | ast.Sub):
            return 1
        return float(right.values) if not isinstance(operator, ast.Pow) or left.is_never_negative else 0
    if not left.is_constant:
        return 0
    constant = float(left.values)
    slopes: dict[type, float] = {ast.Add: 1, ast.Sub: -1, ast.Mult: constant}
    slopes |= {ast.Div: -constant * right.is_never_negative, ast.Pow: constant - 1 if constant > 0 else 0}
    return slopes[type(operator)]
