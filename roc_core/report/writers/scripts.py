"""A zip file from which anybody can get the numbers again: the rows, two scripts and the command."""

from collections.abc import Iterator

import pyarrow as pa

from roc_core.analysis.analysis import Analysis
from roc_core.analysis.scores import predictor_of
from roc_core.report.writers.bundled_command import command_for_rows
from roc_core.report.writers.bundled_models import described_models, predictor_roles
from roc_core.report.writers.bundled_rows import bundled_classes, bundled_columns, bundled_names
from roc_core.report.writers.csv_blocks import csv_blocks
from roc_core.report.writers.templating import filled
from roc_core.report.writers.zip_blocks import zip_blocks
from roc_core.tables.values.columns import Categories

BATCH = 50_000


def bundle(analysis: Analysis) -> Iterator[bytes]:
    columns = bundled_columns(analysis)
    names = bundled_names(analysis)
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
        "classes": bundled_classes(analysis),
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
