import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from roc_core import settings
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.records import configured_store
from roc_core.store.uploads import Uploads
from tests.store.test_store import ME, THEM, later, names

LIMIT = 100_000


@pytest.fixture
def limited(store):
    return configured_store(LIMIT)


@pytest.mark.parametrize(
    ("environment", "megabytes"),
    [
        ({}, 5120),
        ({"ROC_MAX_STORE_MB": "6000"}, 2048),
        ({"ROC_MAX_STORE_MB": "100"}, 50),
        ({"ROC_MAX_STORE_MB": "100", "ROC_MAX_UPLOAD_MB": "1"}, 25),
        ({"ROC_PASSWORD": "open"}, None),
        ({"ROC_PASSWORD": "open", "ROC_MAX_BROWSER_MB": "7"}, 7),
    ],
)
def test_the_limit_that_the_settings_give(monkeypatch, environment, megabytes):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert settings.most_browser_bytes() == (megabytes and megabytes * settings.MB)


def test_uploads_and_links_count_together_and_only_against_their_owner(limited):
    links, uploads = Links(limited), Uploads(limited, ME)
    link = links.add(ME, "title", None, {}, bytes(40_000))
    uploads.add("t", [bytes(40_000)])
    before = names(limited)
    for attempt in (
        lambda: uploads.add("t", [bytes(15_000)] * 2),
        lambda: links.add(ME, "title", None, {}, bytes(30_000)),
        lambda: links.add(ME, "title", None, {"long": "x" * 30_000}, b"x"),
    ):
        with pytest.raises(Problem, match=r"MB that one browser may keep.*Delete now"):
            attempt()
    assert names(limited) == before
    assert Uploads(limited, THEM).add("t", [bytes(90_000)])
    links.delete(link)
    assert uploads.add("t", [bytes(30_000)])


def test_uploads_made_at_once_do_not_pass_the_limit(limited):
    all_begun = threading.Barrier(4, timeout=60)

    def content():
        all_begun.wait()
        yield bytes(40_000)

    def upload(_):
        with suppress(Problem):
            return Uploads(configured_store(LIMIT), ME).add("t", content())

    with ThreadPoolExecutor(4) as pool:
        kept = list(filter(None, pool.map(upload, range(4))))
    assert len(kept) <= 2
    assert len(names(limited)) == 2 * len(kept)


def test_an_upload_stops_once_another_has_taken_its_room():
    store = configured_store(LIMIT)

    def content():
        yield bytes(20_000)
        store.objects.write(f"uploads/{ME}/{'k' * 22}.data.0123abcd.partial", [bytes(95_000)])
        yield bytes(20_000)
        pytest.fail("It was taken in to the end.")

    with pytest.raises(Problem, match="one browser"):
        Uploads(store, ME).add("t", content())


def test_what_a_killed_process_left_does_not_count(monkeypatch):
    store = configured_store(LIMIT)
    store.objects.write(f"uploads/{ME}/{'k' * 22}.data.0123abcd.partial", [bytes(95_000)])
    later(monkeypatch, 120)
    assert Uploads(store, ME).add("t", [bytes(90_000)])
