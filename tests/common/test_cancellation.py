import threading
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import roc_core
from roc_core.common import parallel
from roc_core.common.cancellation import Cancelled, cancelled_when
from roc_core.common.concurrency import RESAMPLING, give_way, heavy_turn
from roc_core.common.progress import reported_to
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


@pytest.mark.parametrize("figure", ["out_of_bag", "resampled"])
def test_resampling_waits_for_its_turn_and_holds_up_nobody_else(figure):
    def result(**options):
        frame = pd.DataFrame({"y": [0, 1] * 20, "s": range(40)})
        return roc_core.analyze(frame, outcome="y", score="s", **options)._analysis().active

    slow, plain, steps = result(validate=True, band=True), result(), []

    def resample():
        with reported_to(steps):
            return getattr(slow, figure)

    with ThreadPoolExecutor(2) as pool:
        with RESAMPLING.taken():
            waiting = pool.submit(resample)
            wait_until(lambda: steps == ["Waiting for other resampling"], 10)
            assert pool.submit(lambda: (plain.auc.estimate, plain.resampled.band)).result(5) == (0.525, None)
            assert not waiting.done()
        assert waiting.result(10) is not None
