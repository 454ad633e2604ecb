"""The password that a host can ask for before anything is stored. assets/password.js asks for it."""

import hashlib
import hmac
import unicodedata

from dash import Dash
from flask import Flask, Response, abort, jsonify, request
from flask.typing import ResponseReturnValue

from roc_core.common.concurrency import Slots
from roc_core.store.guesses import Guesses, TooManyGuesses
from roc_core.store.objects import Objects
from roc_core.store.unlocks import UNLOCKED_SECONDS, Unlocks
from roc_core.ui.panels import password as dialog
from roc_core.ui.server.guard import STORING, set_cookie

COOKIE = "roc_unlock"
# The page shows this only if it cannot ask, or if the browser did not keep the cookie.
LOCKED = "Uploading, fetching and sharing need this server's password. Allow cookies, reload the page and try again."
CHECKING = Slots(4, "The server is checking other passwords. Try again in a moment.")


def require(app: Dash, prefix: str, password: str, objects: Objects) -> None:
    server: Flask = app.server
    expected = _digest(password)
    guesses, unlocks = Guesses(objects), Unlocks(objects, expected)
    app.layout.children.append(dialog.layout())

    @server.before_request
    def refuse_locked() -> ResponseReturnValue | None:
        """Not 401, which makes a browser forget a password that it gave to a proxy."""
        is_guarded = request.blueprint in STORING and request.endpoint != "sharing.delete"
        if is_guarded and not unlocks.is_valid(request.cookies.get(COOKIE, "")):
            return {"problem": LOCKED, "locked": True}, 403
        return None

    @server.post("/unlock")
    def unlock() -> Response:
        given = _digest(request.get_data(as_text=True))
        with CHECKING.taken():
            if not guesses.judge(lambda: hmac.compare_digest(given, expected)):
                abort(403, "That is not the password. Try again.")
            token = unlocks.new_token()
        response = jsonify({})
        set_cookie(response, COOKIE, token, UNLOCKED_SECONDS, prefix)
        return response

    @server.errorhandler(TooManyGuesses)
    def ask_to_wait(refusal: TooManyGuesses) -> ResponseReturnValue:
        return {"problem": str(refusal)}, 429, {"Retry-After": str(refusal.seconds)}


def _digest(password: str) -> bytes:
    """Of one length, so that comparing takes one time. Keyboards differ in how they spell an accented letter."""
    return hashlib.sha256(unicodedata.normalize("NFC", password).encode(errors="surrogatepass")).digest()
