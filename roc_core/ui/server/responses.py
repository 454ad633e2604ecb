"""The page's requests and answers as JSON.

A slow answer comes as lines of JSON, if the client accepts that: a `step` for each report of progress, then the answer.
Progress travels in the response itself because the next request might reach another worker.
"""

import json
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain

from dash.development.base_component import Component
from flask import Response, request

from roc_core.common import cache
from roc_core.common.cancellation import cancelled_when, wait_for
from roc_core.common.progress import reported_to
from roc_core.problem import Problem
from roc_core.ui.answers import Answer, Answerer, failure
from roc_core.ui.datasets import Datasets
from roc_core.ui.server.guard import log_failure
from roc_core.ui.view import request_from

JSON_LINES = "application/x-ndjson"
QUICK_SECONDS = 0.8  # Just short of when assets/progress.js shows the first step.
STEP_SECONDS = 0.25


def respond(answerer: Answerer, datasets: Datasets) -> Response:
    """To the request in hand. A Problem is an answer too."""
    sent = request.get_json()

    @cache.holding()
    def work() -> Answer:
        try:
            return answerer(request_from(sent), datasets)
        except Problem as problem:
            return failure(problem)

    if JSON_LINES not in request.accept_mimetypes.values():
        return as_json(work())
    messages = _steps_then_answer(work)
    first = next(messages)
    if "step" not in first:
        messages.close()
        return as_json(first)
    # Without the header, nginx would hold the steps back.
    response = Response(_lines(chain([first], messages)), mimetype=JSON_LINES, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(messages.close)
    return response


def _steps_then_answer(work: Callable[[], Answer]) -> Generator[Answer]:
    """The work has a thread of its own, and is cancelled when this generator ends."""
    steps: list[str] = []
    has_ended = threading.Event()

    def watched_work() -> Answer:
        with cancelled_when(has_ended.is_set), reported_to(steps):
            return work()

    with ThreadPoolExecutor(1) as pool:
        future, seconds = pool.submit(watched_work), QUICK_SECONDS
        try:
            while True:
                with suppress(TimeoutError):
                    wait_for(future, seconds)
                if future.done():
                    break
                yield {"step": "".join(steps[-1:])}
                seconds = STEP_SECONDS
            yield future.result()
        finally:
            has_ended.set()


def _lines(messages: Iterator[Answer]) -> Iterator[str]:
    try:
        for message in messages:
            yield _json_text(message) + "\n"
    except Exception as error:  # The status has been sent, so Flask's handler cannot report it.
        log_failure(error)
        yield _json_text({"problem": "Something went wrong on the server.", "unanswered": True}) + "\n"


def as_json(content: object) -> Response:
    return Response(_json_text(content), mimetype="application/json")


def _json_text(content: object) -> str:
    """It may hold Dash's components."""
    return json.dumps(
        content, default=Component.to_plotly_json, allow_nan=False, ensure_ascii=False, separators=(",", ":")
    )
