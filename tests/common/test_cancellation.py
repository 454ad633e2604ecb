import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from roc_core.common import parallel
from roc_core.common.cancellation import Cancelled, cancelled_when
from roc_core.common.concurrency import give_way, heavy_turn
from tests.servers import wait_until


def test_cancelled_work_leaves_the_queue():
    left = threading.Event()

    def wait():
        with cancelled_when(left.is_set), heavy_turn():
            pass

    with ThreadPoolExecutor(1) as pool, heavy_turn():
        waiting = pool.submit(wait)
        left.set()
        assert isinstance(waiting.exception(10), Cancelled)


def test_long_work_lets_others_go_first():
    def work():
        with heavy_turn():
            return "done"

    with ThreadPoolExecutor(1) as pool, heavy_turn():
        other = pool.submit(work)
        wait_until(lambda: give_way() or other.done(), 10)
    assert other.result() == "done"


def test_parallel_work_stops_between_items():
    done = []
    with cancelled_when(lambda: len(done) >= 5), pytest.raises(Cancelled):
        parallel.parallel_map(done.append, range(1000), size=parallel.WORTH_A_THREAD)
    assert 5 <= len(done) < 5 + parallel.THREADS
