"""Tokens that show that a browser gave the password.

They are signed with a random secret as well as the password. With the password alone, a token would let its finder
try passwords at leisure, and forged tokens would be guesses that nothing counts.
"""

import hmac
import re
import secrets
import time

from roc_core.store.names import KEY, key_of, new_key
from roc_core.store.objects import Damaged, Objects

UNLOCKED_SECONDS = 30 * 86_400
SECRET_BYTES = 32
TOKEN = re.compile(rf"({KEY})\.([0-9]{{1,12}})\.([0-9a-f]{{64}})")


class Unlocks:
    """A token names its secret in secrets/, so it does no harm if two replicas each make one at the same time."""

    def __init__(self, objects: Objects, password: bytes) -> None:
        self._objects, self._password = objects, password

    def new_token(self) -> str:
        key, secret = self._any_secret()
        expires = int(time.time()) + UNLOCKED_SECONDS
        return f"{key}.{expires}.{self._signature(secret, expires)}"

    def is_valid(self, token: str) -> bool:
        if not (parts := TOKEN.fullmatch(token)):
            return False
        key, expires, signature = parts[1], int(parts[2]), parts[3]
        if expires <= time.time() or (secret := self._secret(key)) is None:
            return False
        return hmac.compare_digest(signature, self._signature(secret, expires))

    def _signature(self, secret: bytes, expires: int) -> str:
        return hmac.digest(secret, b"%d:%b" % (expires, self._password), "sha256").hex()

    def _secret(self, key: str) -> bytes | None:
        """None if it is gone or damaged."""
        try:
            secret = self._objects.read(f"secrets/{key}")
        except Damaged:
            return None
        return secret if secret and len(secret) == SECRET_BYTES else None

    def _any_secret(self) -> tuple[str, bytes]:
        for entry in self._objects.entries("secrets"):
            if secret := self._secret(key := key_of(entry.name)):
                return key, secret
        key, secret = new_key(), secrets.token_bytes(SECRET_BYTES)
        self._objects.write(f"secrets/{key}", [secret])
        return key, secret
