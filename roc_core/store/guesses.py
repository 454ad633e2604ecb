"""A limit on wrong passwords, for all workers and replicas together.

It is for the whole site: a guesser can change cookies at will, and behind a proxy an address means nothing.
"""

import math
import time
from collections.abc import Callable

from roc_core.common.formatting import counted
from roc_core.problem import Problem
from roc_core.store.names import new_key
from roc_core.store.objects import Entry, Objects

MOST_WRONG = 10
WINDOW_SECONDS = 60


class TooManyGuesses(Problem):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            f"Too many wrong passwords were tried on this server. Wait {counted(seconds, 'second')} and try again."
        )
        self.seconds = seconds


class Guesses:
    """Each wrong guess is an empty object in guesses/."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects

    def judge(self, is_right: Callable[[], bool]) -> bool:
        """Past the limit this raises TooManyGuesses, and `is_right` is not called.

        A bucket has no locks. So a guess is written first and the others are counted after: of any that are made
        at once, the last sees them all.
        """
        self._check_limit(self._objects.entries("guesses"), time.time())  # So that a flood writes nothing.
        name, is_wrong = f"guesses/{new_key()}", False
        self._objects.write(name, [])
        try:
            others = {entry.name: entry for entry in self._objects.entries("guesses")}
            now = others.pop(name).modified  # By the store's clock, which a replica's may differ from.
            self._check_limit(list(others.values()), now)
            for entry in others.values():
                if now - entry.modified > WINDOW_SECONDS:
                    self._objects.delete(entry.name)
            is_wrong = not is_right()
        finally:
            if not is_wrong:
                self._objects.delete(name)
        return not is_wrong

    def _check_limit(self, entries: list[Entry], now: float) -> None:
        recent = sorted(entry.modified for entry in entries if abs(now - entry.modified) < WINDOW_SECONDS)
        if len(recent) >= MOST_WRONG:
            raise TooManyGuesses(math.ceil(recent[-MOST_WRONG] + WINDOW_SECONDS - now))
