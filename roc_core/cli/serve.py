"""Serve the dashboard."""

import argparse
from pathlib import Path

from roc_core import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="A table to open in place of the example.")
    parser.add_argument("--host", default="127.0.0.1", help="Default 127.0.0.1: this computer only.")
    parser.add_argument("--port", type=int, help="Default PORT, or else 8050.")
    parser.add_argument("--workers", type=int, metavar="N", help="Processes. Default WEB_CONCURRENCY, or else 1.")


def run(given: argparse.Namespace) -> None:
    from roc_core.ui.server.serving import serve

    port = settings.port() if given.port is None else given.port
    serve(given.host, port, settings.workers() if given.workers is None else given.workers, given.file)
