"""Analyse a table, print the result, and write files for a paper."""

import argparse
import os
import re
from pathlib import Path

import pyarrow as pa

from roc_core.analysis.analysis import analyze
from roc_core.analysis.ranking import ranked
from roc_core.cli.arguments import add_options, reading_from, spec_from
from roc_core.common.formatting import listed
from roc_core.common.streams import opened
from roc_core.problem import Problem
from roc_core.report.exports import EXPORTS, writer_of
from roc_core.report.saving import save_all
from roc_core.report.writers.json import as_json
from roc_core.report.writers.terminal import as_text
from roc_core.tables.opening import open_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="A path, or an http(s) address.")
    add_options(parser)
    parser.add_argument("--rank", action="store_true", help="Rank all numeric columns by AUC. Needs no --score.")
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")
    for what, export in EXPORTS.items():
        endings = listed((f".{ending}" for ending in export.writers), last="or")
        parser.add_argument(f"--{what}", type=Path, metavar="FILE", help=f"{export.help}: {endings}.")


def run(given: argparse.Namespace) -> None:
    paths: dict[str, Path] = {what: path for what in EXPORTS if (path := getattr(given, what))}
    writers = {path: writer_of(what, path.suffix[1:]) for what, path in paths.items()}
    file, name = _file(given.source)
    source = Path(given.source)
    if len(writers) < len(paths) or any(
        path.exists() and source.exists() and path.samefile(source) for path in writers
    ):
        raise Problem("Each file to write needs a name of its own, other than the table's.")
    version = _version(file)
    table = open_table(file, reading_from(given))
    spec = spec_from(given, table)
    analysis = analyze(table, spec) if spec.scores.columns or writers or not given.rank else None
    ranking = ranked(table, spec) if given.rank else None
    printed = (as_json if given.json else as_text)(analysis, ranking)
    if _version(file) != version:  # Columns are read at different times, and must all come from one version.
        raise Problem(f"{name} changed while it was being read. Try again.")
    save_all({path: write(analysis, name) for path, write in writers.items() if analysis})
    print(printed)


def _version(file: pa.NativeFile) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns


def _file(source: str) -> tuple[pa.NativeFile, str]:
    if re.match(r"\w\w+://", source):
        from roc_core.store.download import fetch

        return fetch(source, allow_private=True)
    return opened(Path(source)), Path(source).name
