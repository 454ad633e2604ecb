"""What makes the server safe to host: whose browser it is, which requests are taken, headers and logs."""

import hashlib
import logging
import re
import secrets
import traceback
from collections.abc import Callable, Iterable
from typing import Any

from flask import Flask, Response, abort, g, request
from werkzeug.exceptions import HTTPException

from roc_core import settings

COOKIE = "roc_owner"
COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow. Each visit renews it.
MOST_REQUEST_BYTES = 1 << 20
STORING = ("transfers", "sharing")  # The routes whose work belongs to the cookie.
EMBEDDED = "embedding"  # The routes of the compact view, which has no cookie. Only its page may be framed.
UNDER_PREFIX = "roc_explorer.under_prefix"  # In the WSGI environment.
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
POLICY = (
    "default-src 'self'; script-src 'self' {hashes}; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)

log = logging.getLogger("roc_explorer")
WSGI = Callable[[dict[str, Any], Any], Iterable[bytes]]


def owner() -> str:
    """The store holds only this digest, so that its files do not give away anybody's cookie."""
    return hashlib.sha256(g.cookie.encode()).hexdigest()[:32]


def protect(server: Flask, prefix: str, script_hashes: Iterable[str], *, is_private: bool = False) -> None:
    """A private server needs no cookie. A notebook may frame it, since no other site knows its address."""
    headers = HEADERS | {"Content-Security-Policy": POLICY.format(hashes=" ".join(script_hashes))}
    embedding_sites = settings.embed_from()
    server.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    server.register_error_handler(Exception, _failed)

    @server.before_request
    def admit() -> None:
        sent = request.cookies.get(COOKIE, "")
        g.cookie = sent if re.fullmatch(r"[\w-]{43}", sent, re.ASCII) else secrets.token_urlsafe(32)
        if request.method == "POST" and (_is_cross_site() or request.content_encoding):
            abort(403, "This request did not come from the page itself.")

    @server.after_request
    def finish(response: Response) -> Response:
        response.headers.update(headers)
        if not is_private:
            _limit_framing(response, embedding_sites if request.endpoint == f"{EMBEDDED}.page" else [])
        if request.path.startswith(("/assets/", "/_dash-component-suites/")):
            if "m" in request.args:  # Dash puts the file's time there.
                response.headers["Cache-Control"] = "max-age=31536000, immutable"
            return response
        response.headers["Cache-Control"] = "no-store"
        if response.status_code >= 400 and 0 < (request.content_length or 0) <= MOST_REQUEST_BYTES:
            request.stream.read()  # A refused body left unread would cost the next request its connection.
        if response.status_code == 200 and not is_private and _may_set_cookie(response):
            set_cookie(response, COOKIE, g.cookie, COOKIE_SECONDS, prefix)
        return response


def set_cookie(response: Response, name: str, value: str, seconds: int, prefix: str) -> None:
    """One that scripts cannot read, and that stays on HTTPS if it was set there."""
    secure = request.is_secure or request.headers.get("X-Forwarded-Proto") == "https"
    response.set_cookie(name, value, seconds, path=prefix, secure=secure, httponly=True, samesite="Lax")


def _limit_framing(response: Response, sites: list[str]) -> None:
    ancestors = " ".join(sites) or "'none'"
    response.headers["Content-Security-Policy"] += f"; frame-ancestors {ancestors}"
    if not sites:
        response.headers["X-Frame-Options"] = "DENY"


def _may_set_cookie(response: Response) -> bool:
    """Only where the browser would have sent the one it has. It does not at /roc, if the prefix is /roc/.

    A proxy may hide where a page was asked for, but the page always asks for its layout under the prefix.
    """
    if request.blueprint == EMBEDDED:
        return False
    if response.mimetype == "text/html":
        return bool(request.environ.get(UNDER_PREFIX))
    return request.path == "/_dash-layout" or request.blueprint in STORING


def _is_cross_site() -> bool:
    """Another site's page can send neither this header nor JSON, as this server never allows it to."""
    is_ours = request.headers.get("X-Requested-With") == "roc-explorer" or request.is_json
    return not is_ours or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"


def _failed(error: Exception) -> tuple[dict[str, str], int]:
    if isinstance(error, HTTPException):
        return {"problem": str(error.description)}, error.code or 400
    log_failure(error)
    return {"problem": "Something went wrong on the server. Nothing was changed."}, 500


def log_failure(error: Exception) -> None:
    """Where it happened, but not its message or the address: those can hold data and keys."""
    log.error("%s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def without_prefix(app: WSGI, prefix: str) -> WSGI:
    """Works whether or not the proxy takes the prefix off."""

    def stripped(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        environ[UNDER_PREFIX] = environ["PATH_INFO"].startswith(prefix)
        if (environ["PATH_INFO"] + "/").startswith(prefix):
            environ["PATH_INFO"] = "/" + environ["PATH_INFO"][len(prefix) :]
        return app(environ, start_response)

    return stripped
