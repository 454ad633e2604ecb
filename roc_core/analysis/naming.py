"""Check a Spec's columns against a table."""

from dataclasses import replace

from roc_core.analysis.spec import Pair, Spec
from roc_core.common.formatting import quoted
from roc_core.problem import Problem
from roc_core.tables.table import Table


def with_table_names(spec: Spec, table: Table, *, needs_score: bool = True) -> Spec:
    """The spec with its columns spelled as the table has them."""

    def pairs(given: tuple[Pair, ...], option: str) -> tuple[Pair, ...]:
        return tuple((column and table.require(column, option), value) for column, value in given)

    if spec.outcome is None or (needs_score and not spec.score):
        lacking = "outcome" if spec.outcome is None else "score"
        raise Problem(f"Choose the {lacking} column.", lacking)
    spec = replace(
        spec,
        outcome=table.require(spec.outcome, "outcome"),
        score=tuple(table.require(score, "score") for score in spec.score),
        lower=tuple(table.require(score, "lower") for score in spec.lower),
        count=spec.count and table.require(spec.count, "count"),
        active=spec.active and table.require(spec.active, "active"),
        group=spec.group and table.require(spec.group, "group"),
        levels=pairs(spec.levels, "levels"),
        where=pairs(spec.where, "where"),
        test=pairs(spec.test, "test"),
        cutoff=pairs(spec.cutoff, "cutoff"),
    )
    if spec.outcome in spec.score:
        raise Problem(f"{quoted(str(spec.outcome))} cannot be both the outcome and a score.", "score")
    if spec.outcome == spec.group:
        raise Problem("The outcome cannot also be the group: each group would have one class.", "group")
    if len(set(spec.score)) < len(spec.score):
        raise Problem("The same score is given twice.", "score")
    for option, named in (
        ("lower", spec.lower),
        ("active", [spec.active or ""]),
        ("levels", dict(spec.levels)),
        ("cutoff", dict(spec.cutoff)),
    ):
        for column in set(named) - {"", *spec.score}:
            raise Problem(f"{quoted(column)} is not one of the scores.", option)
    return spec
