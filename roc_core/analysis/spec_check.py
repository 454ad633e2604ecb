"""Check a Spec's columns against a table."""

from roc_core.analysis.options import Pair
from roc_core.analysis.spec import Spec
from roc_core.analysis.study_design import check_design
from roc_core.common.formatting import quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.table import Table
from roc_core.tables.two_files import VALIDATION


def with_table_names(spec: Spec, table: Table, *, needs_score: bool = True) -> Spec:
    """The spec with its columns spelled as the table has them."""

    def pairs(given: tuple[Pair, ...], option: str) -> tuple[Pair, ...]:
        return tuple((column and score(column, option), value) for column, value in given)

    def score(name: str, option: str) -> str:
        return name if name in dict(spec.scores.models) else table.require(name, option)

    spec = _with_class_scores(_with_models(_with_second_file(spec, table), table), table)
    if spec.study.outcome is None or (needs_score and not spec.scores.columns):
        lacking = "outcome" if spec.study.outcome is None else "score"
        raise Problem(f"Choose the {lacking} column.", lacking)
    spec = spec.with_options(
        outcome=table.require(spec.study.outcome, "outcome"),
        score=tuple(score(name, "score") for name in spec.scores.columns),
        lower=tuple(score(name, "lower") for name in spec.scores.lower),
        count=spec.study.count and table.require(spec.study.count, "count"),
        active=spec.display.active and score(spec.display.active, "active"),
        group=spec.study.group and table.require(spec.study.group, "group"),
        cluster=tuple(table.require(column, "cluster") for column in spec.study.cluster),
        weight=spec.study.weight and table.require(spec.study.weight, "weight"),
        time=spec.study.time and table.require(spec.study.time, "time"),
        levels=pairs(spec.scores.levels, "levels"),
        where=pairs(spec.study.where, "where"),
        test=pairs(spec.study.validation, "test"),
        train=pairs(spec.study.training, "train"),
        fold=spec.study.fold and table.require(spec.study.fold, "fold"),
        cutoff=pairs(spec.cutoffs.given, "cutoff"),
        probability=tuple(score(name, "probability") for name in spec.display.probabilities),
        unit=pairs(spec.names.units, "unit"),
    )
    _check_roles(spec, table)
    return spec


def _check_roles(spec: Spec, table: Table) -> None:
    if spec.study.outcome in spec.scores.columns:
        raise Problem(f"{quoted(str(spec.study.outcome))} cannot be both the outcome and a score.", "score")
    if spec.study.outcome == spec.study.group:
        raise Problem("The outcome cannot also be the group: each group would have one class.", "group")
    _check_combinations(spec)
    if table.validation_file and (absent := table.validation_file.lacks.intersection(spec.columns)):
        name = quoted(min(absent))
        raise Problem(f"The validation file has no column {name}. Give it the same name there.", "test_file")
    check_design(spec.study, spec.scores.columns)
    if len(set(spec.scores.columns)) < len(spec.scores.columns):
        raise Problem("The same score is given twice.", "score")
    for option, named in (
        ("lower", spec.scores.lower),
        ("active", [spec.display.active or ""]),
        ("levels", dict(spec.scores.levels)),
        ("cutoff", dict(spec.cutoffs.given)),
    ):
        if others := set(named) - {"", *spec.scores.columns}:
            raise Problem(f"{quoted(min(others))} is not one of the scores.", option)


def _with_second_file(spec: Spec, table: Table) -> Spec:
    if table.validation_file is None:
        return spec
    rows = ((table.validation_file.column, VALIDATION),)
    if spec.study.validation not in ((), rows):
        raise Problem("Give the validation set either as a file or as rows of the table, not both.", "test_file")
    return spec.with_options(test=rows)


def _with_models(spec: Spec, table: Table) -> Spec:
    """Models become scores, after the others."""
    if not (models := spec.scores.models):
        return spec
    for name in dict(models):
        if not name.strip() or table.column_named(name):
            raise Problem(f"A model needs a name that no column has, not {quoted(name)}. Give the name first.", "model")
    named = dict.fromkeys((name, table.require(column, "model")) for name, column in models)
    added = [name for name in dict(models) if name not in spec.scores.columns]
    return spec.with_options(model=tuple(named), score=(*spec.scores.columns, *added))


def _with_class_scores(spec: Spec, table: Table) -> Spec:
    """The classes' columns become the scores, and the active one's class is positive against the rest."""
    if not spec.scores.classes:
        return spec
    classes = {table.require(column, "class_score"): label for label, column in spec.scores.classes}
    if len(classes) < len(spec.scores.classes) or len(set(map(label_key, classes.values()))) < max(3, len(classes)):
        raise Problem("Give three classes or more, each once and with a column of its own.", "class_score")
    if {table.column_named(name) for name in spec.scores.columns} - classes.keys():
        raise Problem("A score for each class cannot be combined with other scores or models.", "class_score")
    active = table.column_named(spec.display.active or "")
    positive = classes.get(active or "", spec.scores.classes[0][0])
    return spec.with_options(
        class_score=tuple((label, column) for column, label in classes.items()),
        score=tuple(classes),
        positive=(positive,),
        negative=tuple(label for label in classes.values() if label != positive),
    )


def _check_combinations(spec: Spec) -> None:
    """What is not defined, or not built, is refused by name."""
    study, scores = spec.study, spec.scores
    for one, other, words, option in (
        (scores.models, study.time, "A logistic model cannot be fitted to follow-up, which it would ignore", "model"),
        (scores.models, study.count, "A model cannot be cross-validated on a table of counts", "model"),
        (
            scores.models,
            study.fold,
            "Folds describe predictions made elsewhere. A model fitted here has its own",
            "fold",
        ),
        (scores.classes, study.time, "A score for each class cannot be combined with follow-up", "class_score"),
        (scores.classes, study.fold, "A score for each class cannot be combined with folds", "fold"),
        (study.fold, study.time, "Folds cannot be combined with follow-up", "fold"),
        (study.fold, study.group, "Folds cannot be combined with groups", "fold"),
    ):
        if one and other:
            raise Problem(f"{words}.", option)
    if study.outcome in scores.predictors:
        raise Problem("The outcome cannot be one of a model's columns.", "model")
    if flipped := set(scores.lower) & dict(scores.models).keys():
        raise Problem(f"{quoted(min(flipped))} gives the probability of positive, so its direction is fixed.", "lower")
