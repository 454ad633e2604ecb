"""Getting the page's scripts to the browser quickly."""

import hashlib
from pathlib import Path

import plotly
from dash import Dash
from dash.fingerprint import build_fingerprint, check_fingerprint
from flask import Flask, Request, Response, abort
from flask_compress import Compress

from roc_core.ui.server.media_types import register_media_types

SUITES = "_dash-component-suites/"

register_media_types()


def bundled(folder: str) -> Path:
    """A wheel carries the assets and the manual inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[2]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def plotly_url(app: Dash) -> str:
    """With a fingerprint, so that browsers keep it. Dash would load it late, and ask for it at each visit."""
    path = build_fingerprint("package_data/plotly.min.js", plotly.__version__, 0)
    return f"{app.config.requests_pathname_prefix}{SUITES}plotly/{path}"


def serve_modules(app: Dash) -> str:
    """Adds a route for the page's ES modules, and returns the tags that load them.

    Their folder is named after their content. Browsers can then keep them, and still never mix two releases.
    """
    modules = {path.name: path.read_bytes() for path in sorted(bundled("assets").glob("*.js"))}
    version = hashlib.sha256(repr(modules).encode()).hexdigest()[:12]

    def module(asked: str, name: str) -> Response:
        if name not in modules:
            abort(404)
        # During an upgrade, a page from one release may reach a worker of another.
        caching = "max-age=31536000, immutable" if asked == version else "no-store"
        return Response(modules[name], mimetype="text/javascript", headers={"Cache-Control": caching})

    app.server.add_url_rule("/assets/modules-<asked>/<name>", view_func=module)
    folder = f"{app.config.requests_pathname_prefix}assets/modules-{version}"
    # Without preloading, each level of imports would cost a round trip.
    preloads = "".join(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules)
    return f'{preloads}<script type="module" src="{folder}/main.js"></script>'


class _CompressedScripts(dict[str, bytes]):
    """Compressing Plotly takes a third of a second, so it is done once. Nothing else is kept."""

    def set(self, key: str, content: bytes) -> None:
        if not key.endswith(";"):
            self[key] = content


def _script_name(request: Request) -> str:
    arguments = request.view_args or {}
    if SUITES not in request.path or "fingerprinted_path" not in arguments:
        return ""
    return f"{arguments['package_name']}/{check_fingerprint(arguments['fingerprinted_path'])[0]}"


def compress(server: Flask) -> None:
    server.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_CACHE_BACKEND=_CompressedScripts,
        COMPRESS_CACHE_KEY=_script_name,
    )
    Compress(server)
