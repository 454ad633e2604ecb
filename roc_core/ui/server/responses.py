"""The page's requests and answers as JSON."""

import json

from dash.development.base_component import Component
from flask import Response, request

from roc_core.problem import Problem
from roc_core.ui.answers import Answerer, failure
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from


def respond(answerer: Answerer, datasets: Datasets) -> Response:
    """To the request in hand. A Problem is an answer too."""
    try:
        found = answerer(request_from(request.get_json()), datasets)
    except Problem as problem:
        found = failure(problem)
    return as_json(found)


def as_json(content: object) -> Response:
    """It may hold Dash's components."""
    text = json.dumps(
        content, default=Component.to_plotly_json, allow_nan=False, ensure_ascii=False, separators=(",", ":")
    )
    return Response(text, mimetype="application/json")
