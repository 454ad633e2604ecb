"""gunicorn reads this by itself, so `gunicorn app:server` runs as `roc-explorer serve` does."""

from roc_core import settings
from roc_core.ui.server.serving import GUNICORN

globals().update(GUNICORN)
bind = f"127.0.0.1:{settings.port()}"
