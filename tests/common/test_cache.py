import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np

from roc_core import settings
from roc_core.common import cache
from roc_core.common.concurrency import heavy_turn
from roc_core.stats.inference.intervals import Estimate


def new_key():
    return object(), "value"


def test_a_value_is_built_once_for_many_threads(monkeypatch):
    key, builds, lock_on = new_key(), [], cache._lock_on
    all_missed = threading.Barrier(6, timeout=30)

    def lock_once_all_have_missed(key):
        all_missed.wait()
        return lock_on(key)

    def build():
        builds.append(7)
        return 7

    monkeypatch.setattr(cache, "_lock_on", lock_once_all_have_missed)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: cache.get_or_compute(key, build), range(6))) == [7] * 6
    assert len(builds) == 1


def test_the_cache_is_bounded_in_bytes_and_large_values_leave_the_small_ones():
    small, *keys = (new_key() for _ in range(6))
    cache.put(small, 7)
    for key in keys:
        cache.put(key, SimpleNamespace(nbytes=settings.cache_bytes() * 0.4))
    assert [cache.get(key) is not None for key in [small, *keys]] == [True, False, False, False, True, True]
    huge = SimpleNamespace(nbytes=settings.cache_bytes() * 2)
    assert cache.get_or_compute(new_key(), lambda: huge) is huge


def test_heavy_builds_take_turns_while_light_ones_go_on():
    started, release = threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(cache.get_or_compute, new_key(), lambda: (started.set(), release.wait(10))[1], heavy=True)
        started.wait(10)
        second = pool.submit(cache.get_or_compute, new_key(), release.is_set, heavy=True)
        assert cache.get_or_compute(new_key(), release.is_set) is False
        release.set()
        assert (first.result(), second.result()) == (True, True)


def test_the_heavy_turn_does_not_wait_for_a_thread_that_waits_for_it():
    key, is_inside = new_key(), threading.Event()

    def light():
        is_inside.set()
        return cache.get_or_compute(new_key(), lambda: 7, heavy=True)

    with ThreadPoolExecutor(1) as pool:
        with heavy_turn():
            waiting = pool.submit(cache.get_or_compute, key, light)
            is_inside.wait(10)
            assert cache.get_or_compute(key, lambda: 7) == 7
        assert waiting.result(10) == 7


def test_one_piece_of_work_keeps_what_outgrows_the_cache():
    key, huge = new_key(), SimpleNamespace(nbytes=settings.cache_bytes() * 2)
    with cache.holding():
        cache.put(key, huge)
        assert cache.get(key) is huge
    assert cache.get(key) is None


def test_a_source_outlives_what_was_made_from_it():
    source, large = object(), SimpleNamespace(nbytes=settings.cache_bytes() * 0.3)
    for name in (cache.ITSELF, "first", "second", "third"):
        cache.put((source, name), large)
    assert [cache.get((source, name)) is large for name in (cache.ITSELF, "first", "third")] == [True, False, True]


def test_arrays_count_however_deep_they_lie():
    key, array = new_key(), np.broadcast_to(0.0, settings.cache_bytes() // 16)
    cache.put(key, ([Estimate(array, array, 0)], {"more": array}))
    assert cache.get(key) is None
