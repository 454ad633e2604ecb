"""Routes that change the store or hand out files. Dash would carry each file whole, inside JSON."""

import mimetypes
import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from flask import Blueprint, Response, abort, request

from roc_core import settings
from roc_core.analysis.snapshot import snapshot
from roc_core.fetch import fetch
from roc_core.printing import listed, shortened
from roc_core.problem import Problem
from roc_core.report.exports import EXPORTS, begun, writer_of
from roc_core.streams import blocks, capped, check_size, from_offset
from roc_core.tables.reading import Reading
from roc_core.turns import Places, heavy_turn
from roc_core.ui.answers import scene_of
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels.share import EXPIRIES
from roc_core.ui.view import request_from

Reply = dict[str, str]

TRANSFERS = Places(6, "The server is taking in as many files as it can. Try again in a moment.")
EXPORTING = Places(4, "The server is making as many files as it can. Try again in a moment.")


def routes(current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("actions", __name__)

    def stored(name: str, content: Iterable[bytes]) -> Reply:
        datasets = current()
        key = datasets.uploads.add(shortened(name, 200) or "table", content)
        try:
            datasets.find(f"upload:{key}").table(Reading())
        except Problem as problem:
            if problem.option is None:  # No way of reading it would help.
                datasets.uploads.delete(key)
                raise
        return {"data": f"upload:{key}"}

    def check_room(size: int) -> None:
        check_size(size)
        current().shelf.room(size)

    @blueprint.post("/room")
    def room() -> Reply:
        """Asked before an upload: a browser does not read a refusal that comes while it is still sending."""
        with TRANSFERS.taken():
            check_room(request.args.get("bytes", 0, int))
        return {}

    @blueprint.post("/upload")
    def upload() -> Reply:
        request.max_content_length = 2**62  # The size limit is checked here, for a clearer message.
        with TRANSFERS.taken():
            check_room(request.content_length or 0)
            return stored(unquote(request.headers.get("X-File-Name", "")), _whole_body())

    @blueprint.post("/fetch")
    def fetch_url() -> Reply:
        with TRANSFERS.taken():
            file, name = fetch(request.get_data(as_text=True), allow_private=settings.fetch_private())
            return stored(name, blocks(from_offset(file).read))

    @blueprint.post("/share")
    def share() -> Reply:
        datasets = current()
        scene = scene_of(request_from(request.get_json()), datasets)
        if (expiry := scene.local("share-expiry", "never")) not in EXPIRIES:
            raise Problem("Choose when the link expires.")
        spec = scene.analysis.spec
        with heavy_turn(scene.table.heavy):
            view, content = snapshot(scene.analysis)
        title = f"{spec.outcome} by {listed(spec.score)}"
        days = None if expiry == "never" else int(expiry)
        return {"key": datasets.links.add(datasets.owner, title, days, view, content).key}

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

    @blueprint.post("/delete")
    def delete() -> Reply:
        datasets = current()
        kind, _, key = request.get_data(as_text=True).partition(":")
        if kind == "upload":
            datasets.uploads.use(key)
            datasets.uploads.delete(key)
        elif (link := datasets.links.get(key)).maker == datasets.owner:
            datasets.links.delete(link)
        else:
            raise Problem("Only the browser that made a link can delete it.")
        return {"data": datasets.first}

    return blueprint


def _whole_body() -> Iterable[bytes]:
    """gunicorn ends a cut-off body as if it were complete."""
    received = 0
    for block in capped(blocks(request.stream.read)):
        received += len(block)
        yield block
    if received < (request.content_length or 0):
        raise Problem("The upload was cut off. Try again.")
