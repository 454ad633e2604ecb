"""A fitted model as a formula, in the language of derived columns."""

import keyword
from collections.abc import Iterator

from roc_core.analysis.models import FittedModel, Term
from roc_core.common.formatting import number, quoted, shortened


def formula_of(fitted: FittedModel) -> str:
    """The probability of positive. Ten digits, since a column far from zero magnifies any rounding."""
    intercept, *slopes = fitted.model.coefficients.tolist()
    terms = "".join(
        f" {'-' if slope < 0 else '+'} {abs(slope):.10g} * {_written(term)}"
        for term, slope in zip(fitted.terms, slopes, strict=True)
    )
    return f"1 / (1 + exp(-({intercept:.10g}{terms})))"


def formula_remarks(fitted: FittedModel) -> Iterator[str]:
    if any(term.level is not None for term in fitted.terms):
        yield "A comparison is 1 where it holds, and otherwise 0."
    for term in fitted.terms:
        if term.clipped:
            low, high = map(number, term.clipped)
            yield f"For {quoted(term.column)}, enter {low} for a result below a limit and {high} for one above."
    if fitted.is_cross_validated:
        yield "This is the fit to all rows, so its values differ a little from the curve's cross-validated ones."


def _written(term: Term) -> str:
    name = term.column
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name) or keyword.iskeyword(name.lower()):
        name = _enclosed(name, "`")
    return name if term.level is None else "({} == {})".format(name, _enclosed(term.level, '"'))


def _enclosed(text: str, mark: str) -> str:
    return mark + shortened(text, len(text)).replace(mark, 2 * mark) + mark
