"""A Spec from keyword arguments. What each option accepts follows from its declaration."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.options import Pair
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.analysis.spec_format import changed
from roc_core.api.arrays import label_names
from roc_core.api.pairs import cutoffs_by_score, listed_pairs, typed_pair, typed_pairs
from roc_core.common.options import declared
from roc_core.problem import Problem
from roc_core.tables.reading import Reading
from roc_core.tables.reshaping import with_class_columns
from roc_core.tables.table import Table


def reading_of(keywords: Mapping[str, Any]) -> Reading:
    given = {name: keywords[name] for name in declared(Reading) if keywords.get(name) is not None}
    own = {
        name: _several(name, v) if OPTIONS[name].takes == "several" else _single(name, v) for name, v in given.items()
    }
    return changed(Spec(), **own).reading


def spec_of(keywords: Mapping[str, Any], table: Table, base: Spec) -> Spec:
    """An option that is None keeps its value in `base`."""
    keywords = with_class_columns(keywords)
    outcome = str(keywords.get("outcome", base.study.outcome))
    values = {name: _value(name, given, table, outcome) for name, given in keywords.items() if given is not None}
    if "cutoff" in values:
        values["cutoff"] = cutoffs_by_score(values["cutoff"], values.get("score", base.scores.columns))
    return _with_declared_levels(changed(base, **values), table)


@contextmanager
def naming_the_keyword(keywords: Container[str] = OPTIONS) -> Iterator[None]:
    """A refusal ends with the option that settles it, as the command's ends with its flag."""
    try:
        yield
    except Problem as problem:
        if problem.option is None or problem.option not in keywords:
            raise
        raise Problem(f"{problem} ({problem.option}=)", problem.option) from None


def _value(name: str, given: Any, table: Table, outcome: str) -> Any:
    option = OPTIONS[name]
    if option.takes == "pairs":
        return _pairs(name, given, table)
    if option.takes == "lists":
        if isinstance(given, tuple | list) and not given:
            return ()
        if not hasattr(given, "items"):
            raise Problem(f'The option "{name}" takes a dict, such as {{"combined": ["age", "marker"]}}.', name)
        return listed_pairs([(str(key), list(map(str, _items(own)))) for key, own in given.items()], name)
    if option.takes == "numbers":
        return _items(given)
    if option.takes == "several":
        return _several(name, given)
    if option.takes == "texts":
        column = outcome if option.metavar == "VALUE" else ""
        return [_label(name, item, table, column) for item in _items(given)]
    return _single(name, given)


def _several(name: str, given: Any) -> list[Any]:
    return [_text(name, item) for item in _items(given)] if name == "class_columns" else _items(given)


def _single(name: str, given: Any) -> Any:
    if OPTIONS[name].takes == "text":
        return _text(name, given)
    return given.item() if isinstance(given, np.generic) else given


def _pairs(name: str, given: Any, table: Table) -> list[Pair]:
    if isinstance(given, str):
        return typed_pairs(given, name, table)
    pairs = []
    for item in given.items() if hasattr(given, "items") else _items(given):
        if not (isinstance(item, tuple | list) and len(item) == 2):
            pairs.append(typed_pair(_text(name, item), name, table))
            continue
        column, values = _text(name, item[0]), _items(item[1])
        if not values:  # An empty filter would otherwise keep every row.
            raise Problem(f'No value is given for "{column}".', name)
        labelled = column if str(OPTIONS[name].metavar).endswith("VALUE") else ""
        pairs += [(column, _label(name, value, table, labelled)) for value in values]
    return pairs


def _label(name: str, value: Any, table: Table, column: str) -> str:
    """True and 1 name each other, so which is meant depends on what the column holds."""
    text = _text(name, value)
    if column and not isinstance(value, str) and value in (0, 1):
        with suppress(Problem):
            return label_names(text, columns.categories(table, table.require(column, name)).labels)[0]
    return text


def _text(name: str, value: Any) -> str:
    if _is_many(value):
        raise Problem(f'The option "{name}" takes a name or a value here, not a {type(value).__name__}.', name)
    return str(value)


def _items(given: Any) -> list[Any]:
    return list(given) if _is_many(given) else [given]


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _with_declared_levels(spec: Spec, table: Table) -> Spec:
    """Spelled out, so that the page shows the order and a report's command repeats it."""
    given = {column and table.column_named(column) for column, _ in spec.scores.levels}
    if "" in given:
        return spec
    scores = [name for name in map(table.column_named, spec.scores.columns) if name and name not in given]
    added = [(name, level) for name in scores for level in table.levels.get(name, ())]
    return replace(spec, scores=replace(spec.scores, levels=(*spec.scores.levels, *added)))
