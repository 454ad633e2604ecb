"""A formula's text as a checked tree. It is parsed, and never compiled or run."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass

from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem

LONGEST_FORMULA = 1_000
DEEPEST_FORMULA = 50
FUNCTIONS = ("log", "ln", "log2", "log10", "exp", "sqrt", "abs", "min", "max")

_NODES = (
    *(ast.Name, ast.Load, ast.Constant, ast.Call, ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub),
    *(ast.UAdd, ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
_SPELLINGS = {"^": "**", "=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "−": "-"}
_SPELLINGS |= {"AND": "and", "OR": "or", "NOT": "not"}
_TOKEN = re.compile(r"""(?:`[^`]*`)+|(?:"[^"]*")+|'[^']*'|<>|[<>=!]=|[=^≠≤≥×−#]|\b(?:AND|OR|NOT)\b""")
_HELP = (
    f"Use numbers, columns, + - * / ^, comparisons, and, or, not, and {listed(FUNCTIONS, most=20)}. "
    "Put a name with spaces or signs in backticks, as in `Day 3 CRP`."
)


@dataclass(frozen=True)
class Formula:
    """The names in `tree` are spelled as the table has them."""

    name: str
    tree: ast.expr


def formula_problem(name: str, why: str) -> Problem:
    return Problem(f"The formula for {quoted(name)} {why}", "derive")


def parse_formula(name: str, text: str, column_named: Callable[[str], str]) -> Formula:
    if len(text) > LONGEST_FORMULA:
        raise formula_problem(name, f"has more than {LONGEST_FORMULA:,} characters. Split it into several columns.")
    backticked: dict[str, str] = {}

    def respelled(token: re.Match[str]) -> str:
        mark = token[0][0]  # Within a name or a text, it is written twice.
        if mark == "`":
            backticked[placeholder := f"_backticked_{len(backticked)}"] = token[0][1:-1].replace(2 * mark, mark)
            return f" {placeholder} "
        if mark in "\"'":
            return repr(token[0][1:-1].replace(2 * mark, mark))
        return "?" if token[0] == "#" else _SPELLINGS.get(token[0], token[0])  # A # would hide the rest.

    def check(node: ast.AST, depth: int) -> None:
        if depth > DEEPEST_FORMULA:
            raise formula_problem(name, f"is over {DEEPEST_FORMULA} steps deep. Split it into several columns.")
        if not _is_allowed(node):
            raise formula_problem(name, f"holds something that a formula cannot. {_HELP}")
        if isinstance(node, ast.Name):
            node.id = column_named(backticked.get(node.id, node.id))
        for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
            check(child, depth + 1)

    try:
        tree = ast.parse(" ".join(_TOKEN.sub(respelled, text).split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise formula_problem(name, f"cannot be read. {_HELP}") from None
    check(tree, 1)
    return Formula(name, tree)


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]) if function.lower() in FUNCTIONS:
            return len(arguments) > 1 if function.lower() in ("min", "max") else len(arguments) == 1
        case ast.Call():
            return False
        case ast.Constant(value=value):
            return isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 1e300)
    return isinstance(node, _NODES)
