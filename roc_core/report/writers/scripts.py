"""A zip file from which anybody can get the numbers again: the rows, two scripts and the command."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from roc_core.analysis import columns as table_columns
from roc_core.analysis.analysis import Analysis
from roc_core.analysis.names import Names, value_key
from roc_core.analysis.options import Pair, Preparation
from roc_core.analysis.scores import predictor_of
from roc_core.common.formatting import number
from roc_core.common.labels import find
from roc_core.report.writers.bundled_models import (
    described_models,
    labels_of,
    model_columns,
    model_names,
    predictor_roles,
)
from roc_core.report.writers.command import command_of
from roc_core.report.writers.csv_blocks import as_plain_text, csv_blocks
from roc_core.report.writers.templating import filled
from roc_core.report.writers.zip_blocks import zip_blocks
from roc_core.stats.design.design import numbered_by_first_rows
from roc_core.tables.layout import column_names
from roc_core.tables.reading import Reading
from roc_core.tables.values.columns import Categories, Numbers
from roc_core.tables.values.doubts import suspected_codes

BATCH = 50_000


def bundle(analysis: Analysis) -> Iterator[bytes]:
    columns = _columns(analysis)
    names = _names(analysis)
    rows = pa.table({name: columns[role] for role, name in names.items()})
    texts = _scripts(analysis, list(names)) | {"command.sh": f'{command_for_rows(analysis)} "$@"\n'}
    content = csv_blocks(lambda start: rows.slice(start, BATCH), range(0, len(rows), BATCH))
    members = {"rows.csv": content, **{name: [text.encode()] for name, text in texts.items()}}
    return zip_blocks(members, may_pass_2_gb=len(rows) > 1_000_000)


def _scripts(analysis: Analysis, roles: list[str]) -> dict[str, str]:
    spec, has_design = analysis.spec, not {"cluster", "weight", "time"}.isdisjoint(roles)
    in_words = [role for role in ("group", "fold") if role in roles] + (["outcome"] if spec.scores.classes else [])
    predictors = predictor_roles(analysis).items()
    in_words += [role for name, role in predictors if isinstance(predictor_of(analysis.table, name), Categories)]
    values = {
        "in_words": in_words,
        "models": described_models(analysis),
        "classes": _classes(analysis),
        "results": [own for result in analysis.results for own in analysis.at_horizons(result)],
        "columns": {score: f"score{position}" for position, score in enumerate(spec.scores.columns, 1)},
        "roles": roles,
        "spec": spec,
        "has_design": has_design,
    }
    return {
        "README.txt": filled("README.txt", **values),
        "reproduce.py": filled("reproduce.py", **values),
        "reproduce.R": filled("reproduce_design.R" if has_design else "reproduce.R", **values),
    }


def _classes(analysis: Analysis) -> dict[str, str]:
    """By score, its class as rows.csv spells it."""
    if not (classes := analysis.spec.scores.classes):
        return {}
    outcome = str(analysis.spec.study.outcome)
    labels = table_columns.categories(analysis.table, outcome).labels
    return {score: as_plain_text(labels[find(labels, own, outcome, "class_score")].name) for own, score in classes}


def _names(analysis: Analysis) -> dict[str, str]:
    """The columns' names in rows.csv, by the role under which the scripts know them."""
    spec = analysis.spec
    scores = {f"score{position}": score for position, score in enumerate(spec.scores.columns, 1)}
    # The command fits each model again, so no column may have a model's name.
    scores |= {role: f"{name} (predicted)" for role, name in scores.items() if name in dict(spec.scores.models)}
    roles = {
        "outcome": spec.study.outcome,
        **scores,
        **model_names(analysis),
        "fold": spec.study.fold,
        "count": spec.study.count,
        "weight": spec.study.weight,
        "time": spec.study.time,
        "cluster": "cluster" if spec.study.cluster else "",
        "group": spec.study.group,
        "part": "part" if spec.study.validation else "",
    }
    names = {role: as_plain_text(name) for role, name in roles.items() if name}
    return dict(zip(names, column_names(list(names.values()), len(names), []), strict=True))


def _columns(analysis: Analysis) -> dict[str, pa.Array]:
    sample, used = analysis.sample, analysis.sample.used_rows
    study = analysis.spec.study
    columns = {"outcome": pa.array(sample.design.is_positive[used].astype(np.int8)), **model_columns(analysis, used)}
    if analysis.spec.scores.classes:
        columns["outcome"] = labels_of(table_columns.categories(analysis.table, str(study.outcome)), used)
    if study.fold:
        columns["fold"] = labels_of(table_columns.categories(analysis.table, study.fold), used)
    for position, score in enumerate(sample.scores.values(), 1):
        columns[f"score{position}"] = pa.array(score.values[used], from_pandas=True)
    if sample.design.counts is not None:
        columns["count"] = pa.array(sample.design.counts[used])
    if sample.design.weights is not None:
        columns["weight"] = pa.array(sample.design.weights[used])
    if (follow_up := sample.design.follow_up) is not None:
        columns["time"] = pa.array(follow_up.times[used])
        columns["outcome"] = pa.array((follow_up.is_event[used] + 2 * follow_up.is_competing[used]).astype(np.int8))
    if sample.design.clusters is not None:
        columns["cluster"] = pa.array(numbered_by_first_rows(sample.design.clusters[used]) + 1)
    if sample.groups is not None:
        columns["group"] = labels_of(sample.groups, used)
    if sample.is_validation is not None:
        columns["part"] = pa.array(["training", "validation"]).take(sample.is_validation[used].astype(np.int8))
    return columns


def _like_codes(analysis: Analysis, column: Numbers | Categories) -> list[float]:
    """The values that would be asked about in rows.csv."""
    if isinstance(column, Categories):
        return []
    return suspected_codes(Numbers(column.values[analysis.sample.used_rows]), 0)


def _labels(analysis: Analysis, renamed: dict[str, str], names: dict[str, str]) -> tuple[Pair, ...]:
    """The names given, for rows.csv, where the classes are 1 and 0 and the sets have a column of their own."""
    given, study, flow = analysis.spec.names, analysis.spec.study, analysis.flow
    outcome = str(study.outcome)
    gone = [*dict(study.validation), *study.cluster]
    classes: list[Pair] = []
    if not analysis.spec.scores.classes:
        values = (*flow.positive, *flow.negative, *flow.competing)
        gone += [key for value in values for key in (value, value_key(outcome, value))]
        for code, own in (("1", flow.positive), ("0", flow.negative)):
            if len(own) == 1 and given.of_value(outcome, own[0]) != Names().of_value(outcome, own[0]):
                classes.append((value_key(names["outcome"], code), given.of_value(outcome, own[0])))
    kept = ((renamed.get(name, name), text) for name, text in given.labels if name in renamed or name not in gone)
    return (*kept, *classes)


def command_for_rows(analysis: Analysis) -> str:
    """The same analysis, of rows.csv."""
    names = _names(analysis)
    spec = analysis.spec
    scores = {score: names[f"score{position}"] for position, score in enumerate(spec.scores.columns, 1)}
    scores |= {name: name for name in dict(spec.scores.models)}
    predictors = {column: names[role] for column, role in predictor_roles(analysis).items()}
    renamed = predictors | scores

    def answered(answer: str, given: tuple[Pair, ...]) -> tuple[Pair, ...]:
        typed = (own for own in analysis.results if given and own.is_typed and own.prespecified == answer)
        return tuple((scores[own.score], number(own.cutoff)) for own in typed)

    on_rows = spec.with_options(
        model=tuple((name, predictors[column]) for name, column in spec.scores.models),
        class_score=tuple((label, scores[score]) for score, label in _classes(analysis).items()),
        fold=names.get("fold"),
        train=(),
        outcome=names["outcome"],
        score=tuple(scores.values()),
        lower=tuple(scores[score] for score in spec.scores.lower),
        active=scores[analysis.active.score],
        cutoff=tuple((scores[result.score], number(result.cutoff)) for result in analysis.results if result.is_typed),
        count=names.get("count"),
        group=names.get("group"),
        test=((names["part"], "validation"),) if spec.study.validation else (),
        weight=names.get("weight"),
        time=names.get("time"),
        cluster=(names["cluster"],) if spec.study.cluster else (),
        positive=("1",) if spec.study.time else (),
        negative=("0",) if spec.study.time and analysis.flow.negative else (),
        competing=("2",) if analysis.flow.competing else (),
        levels=(),
        probability=tuple(scores[name] for name in spec.display.probabilities if name in scores),
        fixed_before=answered("yes", spec.display.fixed_before),
        fixed_after=answered("no", spec.display.fixed_after),
        unit=tuple((renamed[name], unit) for name, unit in spec.names.units if name in renamed),
        label=_labels(analysis, renamed, names),
        where=(),
    )
    # The rows hold derived and explained values, so the formulas and answers have done their work.
    percent = tuple(scores[name] for name, scale in analysis.scales.items() if scale.is_percent)
    read: dict[str, Numbers | Categories] = {
        scores[name]: analysis.sample.scores[name] for name in spec.scores.measured
    }
    read |= {name: predictor_of(analysis.table, column) for column, name in predictors.items()}
    measured = tuple((name, number(code)) for name, own in read.items() for code in _like_codes(analysis, own))
    on_rows = replace(on_rows, preparation=Preparation(measured=measured, percent=percent))
    return command_of(replace(on_rows, reading=Reading(delimiter=",", decimal=".", header_row=1)), "rows.csv")
