import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from roc_core import settings
from roc_core.common import cache


def test_a_value_is_built_once_for_many_threads():
    key, builds = object(), []

    def build():
        builds.append(time.sleep(0.05))
        return 7

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: cache.get_or_compute(key, build), range(6))) == [7] * 6
    assert len(builds) == 1


def test_the_cache_is_bounded_in_bytes():
    keys = [object() for _ in range(5)]
    for key in keys:
        cache.put(key, SimpleNamespace(nbytes=settings.cache_bytes() * 0.4))
    assert [cache.get(key) is not None for key in keys] == [False, False, False, True, True]
    huge = SimpleNamespace(nbytes=settings.cache_bytes() * 2)
    assert cache.get_or_compute("huge", lambda: huge) is huge


def test_heavy_builds_take_turns_while_light_ones_go_on():
    started, release = threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(cache.get_or_compute, object(), lambda: (started.set(), release.wait(10))[1], heavy=True)
        started.wait(10)
        second = pool.submit(cache.get_or_compute, object(), release.is_set, heavy=True)
        assert cache.get_or_compute(object(), release.is_set) is False
        time.sleep(0.05)
        release.set()
        assert (first.result(), second.result()) == (True, True)
