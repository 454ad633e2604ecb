"""The names of the objects that ROC Explorer writes. Whatever else a folder or bucket holds is somebody else's."""

import re
import secrets
import string

KEY_LENGTH = 22  # Of 36 characters each: 113 bits.
KEY = f"[a-z0-9]{{{KEY_LENGTH}}}"
OWNER = "[0-9a-f]{32}"
FOLDERS = ("uploads", "links", "makers", "guesses")  # Those that are counted and swept. secrets/ is kept.

_OWN = re.compile(
    rf"((uploads/{OWNER}|links)/{KEY}\.(json|data)|(makers/{OWNER}|guesses|secrets)/{KEY})"
    r"(\.[0-9a-f]{8}\.partial)?",
)


def new_key() -> str:
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(KEY_LENGTH))


def is_key(text: str) -> bool:
    """Only what passes this can become part of a path."""
    return re.fullmatch(KEY, text) is not None


def is_owner(text: str) -> bool:
    return re.fullmatch(OWNER, text) is not None


def is_own(name: str) -> bool:
    return _OWN.fullmatch(name) is not None


def partial_name(name: str) -> str:
    """Where an object is written until it is whole."""
    return f"{name}.{secrets.token_hex(4)}.partial"


def is_partial(name: str) -> bool:
    return name.endswith(".partial")


def key_of(name: str) -> str:
    return name.rpartition("/")[2].partition(".")[0]
