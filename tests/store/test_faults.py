"""Other people's files, damage, races, and a store that is large or absent."""

import json
import os
from pathlib import Path

import pytest

from roc_core.cli.main import main
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from roc_core.store.uploads import Uploads
from tests.servers import free_port
from tests.store.test_store import DAY, ME, later, names


def test_the_sweep_leaves_other_peoples_files(store, monkeypatch):
    foreign = ["uploads/photo.jpg", "uploads/2020/a.json", "uploads/2020/a.data", "links/a.json", "makers/a.partial"]
    foreign += [f"uploads/{ME}/notes.txt", f"links/old/{'k' * 22}.data"]
    for name in foreign:
        store.objects.write(name, [b"{}"])
    store.objects.write(f"links/{'k' * 22}.data.0123abcd.partial", [b"ours"])
    later(monkeypatch, 30 * DAY)
    sweep(store)
    assert names(store) == sorted(foreign)
    assert store.room() == 1 << 20


def test_the_sweep_leaves_other_peoples_empty_folders(monkeypatch):
    store, uploads = configured_store(), Path(os.environ["ROC_STORE"], "uploads")
    for name in ("photos", ME):
        (uploads / name).mkdir(parents=True)
    later(monkeypatch, DAY)
    sweep(store)
    assert [folder.name for folder in uploads.iterdir()] == ["photos"]


@pytest.mark.parametrize("content", [b"", b"\0\xff\0", b'{"key": "a', b"[]", b"{}", b'{"format": 1}', b'{"format": 9}'])
def test_an_unreadable_link_affects_only_itself(content, monkeypatch, capsys):
    links = Links(store := configured_store())
    broken, sound, brief = (links.add(ME, "title", days, {}, b"x") for days in (None, None, 1))
    store.objects.write(f"links/{broken.key}.json", [content])
    later(monkeypatch, 2 * DAY)
    sweep(store)
    assert (links.find(brief.key), links.listed(ME)) == (None, [sound])
    with pytest.raises(Problem, match=r"damaged|newer version"):
        links.get(broken.key)
    assert main(["links", "list"]) == 0
    assert [line.split("\t")[0] for line in capsys.readouterr().out.splitlines()] == [sound.key, broken.key]
    assert main(["links", "delete", broken.key, sound.key]) == 0
    sweep(store)
    assert names(store) == []


def test_an_object_that_cannot_be_removed_does_not_stop_the_sweep(monkeypatch):
    uploads = Uploads(store := configured_store(), ME)
    keys = [uploads.add("t", [b"x"]) for _ in range(3)]
    delete, stuck = store.delete, []

    def delete_all_but_the_first(name):
        if not stuck:
            stuck.append(name)
            raise PermissionError
        delete(name)

    monkeypatch.setattr(store, "delete", delete_all_but_the_first)
    later(monkeypatch, 8 * DAY)
    with pytest.raises(PermissionError):
        sweep(store)
    assert sum(f"uploads/{ME}/{key}.json" in names(store) for key in keys) == 1


def test_content_that_is_cut_short_is_refused(store):
    uploads, links = Uploads(store, ME), Links(store)
    upload, link = uploads.add("t", [b"abc"]), links.add(ME, "title", None, {}, b"abc").key
    for holder, key, folder in ((uploads, upload, f"uploads/{ME}"), (links, link, "links")):
        store.objects.write(f"{folder}/{key}.data", [b"ab"])
        with pytest.raises(Problem, match="damaged"):
            holder.open(key)


def test_a_file_is_synced_before_it_is_renamed_and_its_folder_after(monkeypatch):
    store, synced = configured_store(), []
    path = Path(os.environ["ROC_STORE"], "links", "k" * 22 + ".data")
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor), path.exists())))
    store.objects.write(f"links/{path.name}", [b"abc"])
    (file, was_renamed), (folder, is_renamed) = synced[0], synced[-1]
    assert (file.st_ino, file.st_size, was_renamed) == (path.stat().st_ino, 3, False)
    assert (folder.st_ino, is_renamed) == (path.parent.stat().st_ino, True)


def test_an_idle_upload_is_opened_and_deleted_when_nothing_can_be_written(store, monkeypatch):
    def refuse(*_):
        raise Problem("full")

    uploads = Uploads(store, ME)
    key = uploads.add("t", [b"x"])
    later(monkeypatch, DAY)
    monkeypatch.setattr(store.objects, "write", refuse)
    assert (uploads.get(key).title, uploads.open(key).read_at(1, 0)) == ("t", b"x")
    uploads.delete(key)
    assert names(store) == []


def test_a_renewal_does_not_undo_a_deletion(store, monkeypatch):
    uploads, read, write = Uploads(store, ME), store.objects.read, store.objects.write
    after_reading, before_writing = (uploads.add("t", [b"x"]) for _ in range(2))
    later(monkeypatch, DAY)
    with monkeypatch.context() as race:
        race.setattr(store.objects, "read", lambda name: (read(name), uploads.delete(after_reading))[0])
        uploads.get(after_reading)
    with monkeypatch.context() as race:
        race.setattr(store.objects, "write", lambda *given: (uploads.delete(before_writing), write(*given))[1])
        race.setattr(os, "utime", lambda path, utime=os.utime: (uploads.delete(before_writing), utime(path))[1])
        uploads.get(before_writing)
    assert names(store) == []


def test_a_missing_bucket_is_said_at_once(bucket, monkeypatch):
    monkeypatch.setenv("ROC_STORE", "s3://never-made/roc")
    with pytest.raises(Problem, match="s3://never-made/roc does not exist"):
        configured_store()


def test_an_unreachable_bucket_is_said_at_once(bucket, monkeypatch):
    monkeypatch.setenv("ROC_S3_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(Problem, match="Cannot reach the bucket"):
        configured_store()


def test_a_store_that_is_a_file_is_said_at_once():
    Path(os.environ["ROC_STORE"]).touch()
    with pytest.raises(Problem, match="Set ROC_STORE to a folder"):
        configured_store()


@pytest.fixture
def two_workers(monkeypatch):
    """On a store of 1 MB that holds many objects."""
    monkeypatch.setenv("ROC_MAX_STORE_MB", "1")
    shelves = configured_store(), configured_store()
    (links := Path(os.environ["ROC_STORE"], "links")).mkdir()
    for number in range(300):
        (links / f"{number:022}.data").touch()
    for store in shelves:
        store.room()
    return shelves


def test_a_large_store_is_not_listed_for_each_upload(two_workers, monkeypatch):
    store, listed = two_workers[0], []
    entries = store.objects.entries
    monkeypatch.setattr(store.objects, "entries", lambda folder: (listed.append(folder), entries(folder))[1])
    store.room(1000)
    key = Uploads(store, ME).add("t", [bytes(1000)])
    Links(store).add(ME, "title", None, {}, b"x")
    assert set(listed) <= {f"uploads/{ME}"}
    assert store.room() == configured_store().room()
    assert json.loads(store.objects.read(f"uploads/{ME}/{key}.json"))["size"] == 1000


def test_workers_on_a_large_store_keep_its_cap_and_see_each_others_deletions(two_workers):
    one, other = (Uploads(store, ME) for store in two_workers)
    key = one.add("t", [bytes(600_000)])
    with pytest.raises(Problem, match="full"):
        other.add("t", [bytes(600_000)])
    one.delete(key)
    assert other.add("t", [bytes(300_000)] * 2)
