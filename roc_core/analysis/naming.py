"""Check a Spec's columns against a table."""

from roc_core.analysis.options import Pair
from roc_core.analysis.spec import Spec
from roc_core.analysis.study_design import check_design
from roc_core.common.formatting import quoted
from roc_core.problem import Problem
from roc_core.tables.table import Table


def with_table_names(spec: Spec, table: Table, *, needs_score: bool = True) -> Spec:
    """The spec with its columns spelled as the table has them."""

    def pairs(given: tuple[Pair, ...], option: str) -> tuple[Pair, ...]:
        return tuple((column and table.require(column, option), value) for column, value in given)

    if spec.study.outcome is None or (needs_score and not spec.scores.columns):
        lacking = "outcome" if spec.study.outcome is None else "score"
        raise Problem(f"Choose the {lacking} column.", lacking)
    spec = spec.with_options(
        outcome=table.require(spec.study.outcome, "outcome"),
        score=tuple(table.require(score, "score") for score in spec.scores.columns),
        lower=tuple(table.require(score, "lower") for score in spec.scores.lower),
        count=spec.study.count and table.require(spec.study.count, "count"),
        active=spec.display.active and table.require(spec.display.active, "active"),
        group=spec.study.group and table.require(spec.study.group, "group"),
        cluster=tuple(table.require(column, "cluster") for column in spec.study.cluster),
        weight=spec.study.weight and table.require(spec.study.weight, "weight"),
        time=spec.study.time and table.require(spec.study.time, "time"),
        levels=pairs(spec.scores.levels, "levels"),
        where=pairs(spec.study.where, "where"),
        test=pairs(spec.study.validation, "test"),
        cutoff=pairs(spec.cutoffs.given, "cutoff"),
    )
    if spec.study.outcome in spec.scores.columns:
        raise Problem(f"{quoted(str(spec.study.outcome))} cannot be both the outcome and a score.", "score")
    if spec.study.outcome == spec.study.group:
        raise Problem("The outcome cannot also be the group: each group would have one class.", "group")
    check_design(spec.study, spec.scores.columns)
    if len(set(spec.scores.columns)) < len(spec.scores.columns):
        raise Problem("The same score is given twice.", "score")
    for option, named in (
        ("lower", spec.scores.lower),
        ("active", [spec.display.active or ""]),
        ("levels", dict(spec.scores.levels)),
        ("cutoff", dict(spec.cutoffs.given)),
    ):
        for column in set(named) - {"", *spec.scores.columns}:
            raise Problem(f"{quoted(column)} is not one of the scores.", option)
    return spec
