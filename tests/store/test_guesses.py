import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from roc_core.problem import Problem
from roc_core.store.guesses import MOST_WRONG, Guesses, TooManyGuesses
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from tests.store.test_store import DAY, later, names


def not_called():
    pytest.fail("The password was compared.")


def test_guesses_made_at_once_on_two_replicas_share_one_limit(store):
    replicas, compared = [Guesses(store.objects), Guesses(configured_store().objects)], []

    def guess(number):
        with suppress(TooManyGuesses):
            replicas[number % 2].judge(lambda: compared.append(number))

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(guess, range(32)))
    assert len(names(store)) == len(compared) <= MOST_WRONG
    for number in range(MOST_WRONG):
        guess(number)
    assert len(names(store)) == len(compared) == MOST_WRONG


def test_only_wrong_guesses_count_and_only_for_a_minute(monkeypatch):
    guesses = Guesses((store := configured_store()).objects)
    for _ in range(MOST_WRONG):
        assert (guesses.judge(lambda: True), guesses.judge(lambda: False)) == (True, False)
    with pytest.raises(TooManyGuesses, match=r"Wait \d+ seconds"):
        guesses.judge(not_called)
    age(store, 61)
    assert not guesses.judge(lambda: False)
    assert len(names(store)) == 1
    later(monkeypatch, DAY)
    sweep(store)
    assert names(store) == []


def age(store, seconds):
    for name in names(store):
        os.utime(Path(os.environ["ROC_STORE"], name), (time.time() - seconds,) * 2)


def test_a_replica_whose_clock_is_ahead_keeps_the_limit(monkeypatch):
    guesses = Guesses(configured_store().objects)
    monkeypatch.setattr("roc_core.store.guesses.time", SimpleNamespace(time=lambda: time.time() + 600))
    for _ in range(MOST_WRONG):
        guesses.judge(lambda: False)
    with pytest.raises(TooManyGuesses):
        guesses.judge(not_called)


def test_a_guess_that_cannot_be_counted_is_not_compared(monkeypatch):
    def refuse(*_):
        raise Problem("full")

    monkeypatch.setattr(objects := configured_store().objects, "write", refuse)
    with pytest.raises(Problem, match="full"):
        Guesses(objects).judge(not_called)
