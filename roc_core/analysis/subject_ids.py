"""Clusters by default, where a column is plainly a subject's ID and its values repeat.

If the rows were independent after all, little is lost. The other way round, intervals would be far too narrow.
"""

import re
from dataclasses import replace

import numpy as np

from roc_core.analysis import columns
from roc_core.analysis.cached import description_of
from roc_core.analysis.options import Scores, Study
from roc_core.analysis.spec import Spec
from roc_core.common.cache import cached_heavy
from roc_core.tables.table import Table

_SUBJECT = "patient|patientin|paciente|subject|participant|person|individual|user|customer|animal|mouse|donor"
_NUMBER = "id|identifier|no|nr|num|number|code|key|uid|uuid"
# The plainest names come first.
_NAMES = (
    re.compile(rf"({_SUBJECT})({_NUMBER})?|({_NUMBER})({_SUBJECT})|(pat|pt|subj|usubj)({_NUMBER})|mrn|pid"),
    re.compile(r"(record|study|case)?id"),
)
FEWEST_SUBJECTS = 3  # "Patient" can also hold yes and no.
MOST_TRIED = 3


def with_default_clusters(table: Table, spec: Spec) -> Spec:
    if spec.study.cluster or spec.study.independent:
        return spec
    name = repeated_id(table, spec.study, spec.scores)
    return spec.with_options(cluster=(name,)) if name else spec


@cached_heavy
def repeated_id(table: Table, study: Study, scores: Scores) -> str | None:
    numbers = [*scores.measured, *scores.predictors, *study.number_columns]
    taken = {study.outcome, study.group, study.fold, *numbers}
    keys = {name: re.sub(r"[\W_]", "", name).lower() for name in table.names if len(name) < 40 and name not in taken}
    named = [name for pattern in _NAMES for name, key in keys.items() if pattern.fullmatch(key)][:MOST_TRIED]
    # With the other columns, so that a text file is read only once.
    for name, ids in columns.read(table, numbers, study.label_columns, named)[2].items() if named else ():
        if FEWEST_SUBJECTS <= ids.codes.max() + 1 < np.count_nonzero(ids.codes >= 0):
            found = description_of(table, replace(study, cluster=(name,)), scores)[0].clustering
            if found and FEWEST_SUBJECTS <= found.n_clusters < found.n_rows:
                return name
    return None
