"""Handing out exports."""

import mimetypes
import re
from collections.abc import Callable

from flask import Blueprint, Response, abort, request

from roc_core.report.exports import EXPORTS, begun, writer_of
from roc_core.turns import Places, heavy_turn
from roc_core.ui.answers import scene_of
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from

EXPORTING = Places(4, "The server is making as many files as it can. Try again in a moment.")


def routes(current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("downloads", __name__)

    @blueprint.post("/export/<what>.<ending>")
    def export(what: str, ending: str) -> Response:
        write = writer_of(what, ending) if what in EXPORTS else abort(404)
        scene = scene_of(request_from(request.get_json()), current())
        analysis = scene.analysis
        source = "rows.csv" if scene.dataset.kind == "link" else scene.dataset.name
        with EXPORTING.taken(), heavy_turn(scene.table.heavy and what in ("table", "reproduce")):
            content = begun(write(analysis, source))
        words = [scene.spec.chart if what == "figure" else what, *re.findall("[A-Za-z0-9]+", analysis.active.score)]
        name = f"{'-'.join(words)[:60]}.{ending}"
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return Response(content, content_type=kind, headers={"Content-Disposition": f"attachment; filename={name}"})

    return blueprint
