import time
from types import SimpleNamespace

from roc_core.store.objects import Damaged
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from roc_core.store.unlocks import Unlocks
from tests.store.test_store import DAY, later, names


def test_a_token_holds_on_every_replica_for_30_days_or_until_the_password_changes(store, monkeypatch):
    token, replica = Unlocks(store.objects, b"one").new_token(), Unlocks(configured_store().objects, b"one")
    replica.new_token()
    later(monkeypatch, 29 * DAY)
    sweep(store)
    assert (replica.is_valid(token), len(names(store))) == (True, 1)
    assert not Unlocks(store.objects, b"two").is_valid(token)
    monkeypatch.setattr("roc_core.store.unlocks.time", SimpleNamespace(time=lambda: time.time() + 31 * DAY))
    assert not replica.is_valid(token)


def test_a_token_cannot_be_altered_or_made_from_the_password_alone():
    unlocks = Unlocks((store := configured_store()).objects, b"one")
    key, expires, signature = (token := unlocks.new_token()).split(".")
    for wrong in ("", "é", f"{key}.{int(expires) + 1}.{signature}", f"{'k' * 22}.{expires}.{signature}", f"../{token}"):
        assert not unlocks.is_valid(wrong)
    store.objects.write(f"secrets/{key}", [bytes(32)])
    assert not unlocks.is_valid(token)


def test_a_damaged_secret_is_replaced():
    unlocks = Unlocks((store := configured_store()).objects, b"one")
    store.objects.write(damaged := f"secrets/{'k' * 22}", [])
    token = unlocks.new_token()
    assert unlocks.is_valid(token)
    assert f"secrets/{token.partition('.')[0]}" != damaged


def test_an_unreadable_secret_locks_nobody_out(monkeypatch):
    unlocks = Unlocks((store := configured_store()).objects, b"one")
    old, read = unlocks.new_token(), store.objects.read

    def read_all_but_the_old(name):
        if name == f"secrets/{old.partition('.')[0]}":
            raise Damaged
        return read(name)

    monkeypatch.setattr(store.objects, "read", read_all_but_the_old)
    assert (unlocks.is_valid(old), unlocks.is_valid(unlocks.new_token())) == (False, True)
