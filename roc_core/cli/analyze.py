"""Analyse a table, print the result, and write files for a paper."""

import argparse
from functools import partial
from pathlib import Path

from roc_core.api.sources import findings_of, open_source, with_second_source, writers_for
from roc_core.cli.arguments import add_options, reading_from, spec_from
from roc_core.common import cache
from roc_core.common.formatting import listed
from roc_core.problem import Problem
from roc_core.report.exports import EXPORTS, writer_of
from roc_core.report.gate import check_least_auc, fail_below
from roc_core.report.saving import save_all
from roc_core.report.writers.json import as_json
from roc_core.report.writers.terminal import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="A path, or an http(s) address.")
    add_options(parser)
    parser.add_argument("--rank", action="store_true", help="Rank all numeric columns by AUC. Needs no --score.")
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")
    parser.add_argument(
        "--fail-below",
        type=float,
        metavar="AUC",
        help="Exit with status 1 if a score's AUC is lower: on the validation set, if there is one.",
    )
    for what, export in EXPORTS.items():
        endings = listed((f".{ending}" for ending in export.writers), last="or")
        parser.add_argument(f"--{what}", type=Path, metavar="FILE", help=f"{export.help}: {endings}.")


@cache.holding()
def run(given: argparse.Namespace) -> None:
    if given.outcome is None and given.class_columns is None:
        raise Problem("The following arguments are required: --outcome. See roc-explorer analyze --help.")
    paths: dict[str, Path] = {what: path for what in EXPORTS if (path := getattr(given, what))}
    for what, path in paths.items():
        writer_of(what, path.suffix[1:])  # A wrong ending is refused before a long download.
    check_least_auc(given.fail_below)
    source = with_second_source(open_source(given.source, copy=False), given.test_file, copy=False)
    writers = writers_for(paths, source)
    needs_score = bool(paths) or given.fail_below is not None
    found = findings_of(
        source, reading_from(given), partial(spec_from, given), rank=given.rank, needs_score=needs_score
    )
    printed = (as_json if given.json else as_text)(found.analysis, found.ranking)
    source.check_unchanged()
    if found.analysis:
        contents = {path: write(found.analysis, source.name) for path, write in writers.items()}
        save_all(contents, before_replacing=source.check_unchanged)  # An export may read further columns.
    print(printed)
    if found.analysis and given.fail_below is not None:
        fail_below(found.analysis, given.fail_below)
