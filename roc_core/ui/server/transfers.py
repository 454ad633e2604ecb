"""Taking in a file, by upload or from an address."""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, request

from roc_core import settings
from roc_core.common.cancellation import Cancelled, check_cancelled
from roc_core.common.concurrency import Slots
from roc_core.common.formatting import shortened
from roc_core.common.streams import blocks, capped, check_size, from_offset
from roc_core.problem import Problem
from roc_core.store.download import fetch
from roc_core.tables.reading import Reading
from roc_core.ui.datasets import Datasets
from roc_core.ui.panels import counts

Reply = dict[str, str]

TRANSFERS = Slots(6, "The server is taking in as many files as it can. Try again in a moment.")


def routes(current: Callable[[], Datasets]) -> Blueprint:
    blueprint = Blueprint("transfers", __name__)

    def stored(name: str, content: Iterable[bytes]) -> Reply:
        datasets = current()
        check_cancelled()
        key = datasets.uploads.add(shortened(name, 200) or "table", content)
        try:
            _check_readable(datasets, key)
            check_cancelled()
        except (Problem, Cancelled):
            datasets.uploads.delete(key)
            raise
        return {"data": f"upload:{key}"}

    def check_room(size: int) -> None:
        check_size(size)
        datasets = current()
        datasets.store.room(size)
        datasets.store.allowance(datasets.owner).check(size)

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

    @blueprint.post("/counts")
    def typed_counts() -> dict[str, Any]:
        sent = request.get_json()
        content, edits = counts.as_upload(sent.get("rows") if isinstance(sent, dict) else None)
        with TRANSFERS.taken():
            check_room(len(content))
            return {**stored(counts.NAME, [content]), "edits": edits}

    @blueprint.post("/fetch")
    def fetch_url() -> Reply:
        with TRANSFERS.taken():
            file, name = fetch(request.get_data(as_text=True), allow_private=settings.fetch_private())
            return stored(name, blocks(from_offset(file).read))

    return blueprint


def _check_readable(datasets: Datasets, key: str) -> None:
    try:
        datasets.find(f"upload:{key}").table(Reading())
    except Problem as problem:
        if problem.option is None:  # No way of reading it would help.
            raise


def _whole_body() -> Iterable[bytes]:
    """gunicorn ends a cut-off body as if it were complete."""
    received = 0
    for block in capped(blocks(request.stream.read)):
        received += len(block)
        yield block
    if received < (request.content_length or 0):
        raise Problem("The upload was cut off. Try again.")
