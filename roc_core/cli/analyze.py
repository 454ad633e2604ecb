"""Analyse a table and print the result."""

import argparse
import re
from pathlib import Path

import pyarrow as pa

from roc_core.analysis.analysis import analyze
from roc_core.analysis.ranking import ranked
from roc_core.cli.arguments import add_options, reading_from, spec_from
from roc_core.report.document import as_json
from roc_core.report.summary import as_text
from roc_core.streams import opened
from roc_core.tables.opening import open_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="A path, or an http(s) address.")
    add_options(parser)
    parser.add_argument("--rank", action="store_true", help="Rank all numeric columns by AUC. Needs no --score.")
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")


def run(given: argparse.Namespace) -> None:
    table = open_table(_file(given.source), reading_from(given))
    spec = spec_from(given, table)
    analysis = analyze(table, spec) if spec.score or not given.rank else None
    ranking = ranked(table, spec) if given.rank else None
    print((as_json if given.json else as_text)(analysis, ranking))


def _file(source: str) -> pa.NativeFile:
    if re.match(r"\w\w+://", source):
        from roc_core.fetch import fetch

        return fetch(source, allow_private=True)[0]
    return opened(Path(source))
