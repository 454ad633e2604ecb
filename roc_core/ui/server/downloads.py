"""Handing out exports."""

import re
from collections.abc import Callable, Generator, Iterator

from flask import Blueprint, Response, abort, request

from roc_core.common import cache
from roc_core.common.concurrency import Slots, heavy_turn
from roc_core.report.exports import EXPORTS, begun, writer_of
from roc_core.report.readout import CELLS
from roc_core.report.row_tables import rows_in_cell
from roc_core.report.writers.rows import rows_csv
from roc_core.ui.answers import state_of
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels.rows import chosen_cell
from roc_core.ui.server.media_types import MEDIA_TYPES
from roc_core.ui.view import request_from

EXPORTING = Slots(4, "The server is making as many files as it can. Try again in a moment.")


def routes(current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("downloads", __name__)

    @blueprint.post("/export/<what>.<ending>")
    @cache.holding()
    def export(what: str, ending: str) -> Response:
        write = writer_of(what, ending) if what in EXPORTS else abort(404)
        state = state_of(request_from(request.get_json()), current())
        analysis = state.analysis
        source = "rows.csv" if state.dataset.kind == "link" else state.dataset.name
        title = state.spec.display.chart if what == "figure" else what
        is_heavy = state.table.heavy and what in ("table", "rows", "reproduce")
        return _attachment(f"{title} {analysis.active.score}", ending, lambda: write(analysis, source), is_heavy)

    @blueprint.post("/export/cell.csv")
    def cell_rows() -> Response:
        state = state_of(request_from(request.get_json()), current())
        analysis, (result, cell) = state.analysis, chosen_cell(state)
        title = f"{CELLS[cell].name}s {result.score}"
        return _attachment(title, "csv", lambda: rows_csv(rows_in_cell(analysis, result, cell)), state.table.heavy)

    return blueprint


def _attachment(title: str, ending: str, write: Callable[[], Iterator[bytes]], is_heavy: bool) -> Response:
    name = "-".join(re.findall("[A-Za-z0-9]+", title))[:60]
    content = _within_limits(write, is_heavy)
    response = Response(
        begun(content),
        content_type=MEDIA_TYPES.get(f".{ending.lower()}", "application/octet-stream"),
        headers={"Content-Disposition": f"attachment; filename={name}.{ending}"},
    )
    response.call_on_close(content.close)
    return response


def _within_limits(write: Callable[[], Iterator[bytes]], is_heavy: bool) -> Generator[bytes]:
    """The place is held to the last byte. The turn is held for a block at a time, and never while the client reads."""
    with EXPORTING.taken():
        with heavy_turn(is_heavy):
            content = write()
            block = next(content, None)
        while block is not None:
            yield block
            with heavy_turn(is_heavy, is_begun=True):
                block = next(content, None)
