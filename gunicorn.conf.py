"""gunicorn reads this by itself, so `gunicorn app:server` runs as `roc-explorer serve` does."""

import sys

from roc_core import settings
from roc_core.problem import Problem
from roc_core.ui.server.serving import GUNICORN, check_setup

globals().update(GUNICORN)
bind = f"127.0.0.1:{settings.port()}"


def on_starting(_: object) -> None:
    try:
        check_setup()
    except Problem as problem:
        sys.exit(str(problem))
