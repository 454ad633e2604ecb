"""A slow answer reports its steps, to a client that asks for them."""

import json
import threading

import pytest
from flask import Flask

from roc_core.common.progress import step
from roc_core.problem import Problem
from roc_core.ui.server import responses


def response_of(answerer, accept=responses.JSON_LINES):
    with Flask(__name__).test_request_context(json={}, headers={"Accept": accept}):
        return responses.respond(answerer, None)


@pytest.mark.parametrize("accept", ["*/*", responses.JSON_LINES])
def test_a_quick_answer_is_plain_json(monkeypatch, accept):
    monkeypatch.setattr(responses, "QUICK_SECONDS", 60)
    assert response_of(lambda *_: {"props": {}}, accept).json == {"props": {}}


@pytest.mark.parametrize(
    ("error", "last"),
    [
        (None, {"props": {}}),
        (Problem("No rows."), {"problem": "No rows.", "option": Problem("").option}),
        (TimeoutError("secret"), {"problem": "Something went wrong on the server.", "unanswered": True}),
    ],
)
def test_a_slow_answer_or_its_failure_follows_the_steps(monkeypatch, error, last):
    monkeypatch.setattr(responses, "QUICK_SECONDS", 0)
    was_seen = threading.Event()

    def slow(*_):
        with step("Counting"):
            assert was_seen.wait(60)
        if error:
            raise error
        return {"props": {}}

    response = response_of(slow)
    messages = map(json.loads, response.response)
    assert {"step": "Counting"} in messages
    was_seen.set()
    assert (list(messages)[-1], response.headers["X-Accel-Buffering"]) == (last, "no")
