"""Other people's files, damage, races, and a store that is large or absent."""

import json
import os
from pathlib import Path

import pytest

from roc_core.cli.main import main
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.shelf import configured_shelf
from roc_core.store.sweeping import sweep
from roc_core.store.uploads import Uploads
from tests.servers import free_port
from tests.store.test_store import DAY, ME, later, names


def test_the_sweep_leaves_other_peoples_files(shelf, monkeypatch):
    foreign = ["uploads/photo.jpg", "uploads/2020/a.json", "uploads/2020/a.data", "links/a.json", "makers/a.partial"]
    foreign += [f"uploads/{ME}/notes.txt", f"links/old/{'k' * 22}.data"]
    for name in foreign:
        shelf.objects.write(name, [b"{}"])
    shelf.objects.write(f"links/{'k' * 22}.data.0123abcd.partial", [b"ours"])
    later(monkeypatch, 30 * DAY)
    sweep(shelf)
    assert names(shelf) == sorted(foreign)
    assert shelf.room() == 1 << 20


def test_the_sweep_leaves_other_peoples_empty_folders(monkeypatch):
    shelf, uploads = configured_shelf(), Path(os.environ["ROC_STORE"], "uploads")
    for name in ("photos", ME):
        (uploads / name).mkdir(parents=True)
    later(monkeypatch, DAY)
    sweep(shelf)
    assert [folder.name for folder in uploads.iterdir()] == ["photos"]


@pytest.mark.parametrize("content", [b"", b"\0\xff\0", b'{"key": "a', b"[]", b"{}", b'{"format": 1}', b'{"format": 9}'])
def test_an_unreadable_link_affects_only_itself(content, monkeypatch, capsys):
    links = Links(shelf := configured_shelf())
    broken, sound, brief = (links.add(ME, "title", days, {}, b"x") for days in (None, None, 1))
    shelf.objects.write(f"links/{broken.key}.json", [content])
    later(monkeypatch, 2 * DAY)
    sweep(shelf)
    assert (links.find(brief.key), links.listed(ME)) == (None, [sound])
    with pytest.raises(Problem, match=r"damaged|newer version"):
        links.get(broken.key)
    assert main(["links", "list"]) == 0
    assert [line.split("\t")[0] for line in capsys.readouterr().out.splitlines()] == [sound.key, broken.key]
    assert main(["links", "delete", broken.key, sound.key]) == 0
    sweep(shelf)
    assert names(shelf) == []


def test_an_object_that_cannot_be_removed_does_not_stop_the_sweep(monkeypatch):
    uploads = Uploads(shelf := configured_shelf(), ME)
    keys = [uploads.add("t", [b"x"]) for _ in range(3)]
    delete, stuck = shelf.delete, []

    def delete_all_but_the_first(name):
        if not stuck:
            stuck.append(name)
            raise PermissionError
        delete(name)

    monkeypatch.setattr(shelf, "delete", delete_all_but_the_first)
    later(monkeypatch, 8 * DAY)
    with pytest.raises(PermissionError):
        sweep(shelf)
    assert sum(f"uploads/{ME}/{key}.json" in names(shelf) for key in keys) == 1


def test_content_that_is_cut_short_is_refused(shelf):
    uploads, links = Uploads(shelf, ME), Links(shelf)
    upload, link = uploads.add("t", [b"abc"]), links.add(ME, "title", None, {}, b"abc").key
    for store, key, folder in ((uploads, upload, f"uploads/{ME}"), (links, link, "links")):
        shelf.objects.write(f"{folder}/{key}.data", [b"ab"])
        with pytest.raises(Problem, match="damaged"):
            store.open(key)


def test_a_file_is_synced_before_it_is_renamed_and_its_folder_after(monkeypatch):
    shelf, synced = configured_shelf(), []
    path = Path(os.environ["ROC_STORE"], "links", "k" * 22 + ".data")
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor), path.exists())))
    shelf.objects.write(f"links/{path.name}", [b"abc"])
    (file, was_renamed), (folder, is_renamed) = synced[0], synced[-1]
    assert (file.st_ino, file.st_size, was_renamed) == (path.stat().st_ino, 3, False)
    assert (folder.st_ino, is_renamed) == (path.parent.stat().st_ino, True)


def test_an_idle_upload_is_opened_and_deleted_when_nothing_can_be_written(shelf, monkeypatch):
    def refuse(*_):
        raise Problem("full")

    uploads = Uploads(shelf, ME)
    key = uploads.add("t", [b"x"])
    later(monkeypatch, DAY)
    monkeypatch.setattr(shelf.objects, "write", refuse)
    assert (uploads.use(key), uploads.open(key).read_at(1, 0)) == ("t", b"x")
    uploads.delete(key)
    assert names(shelf) == []


def test_a_renewal_does_not_undo_a_deletion(shelf, monkeypatch):
    uploads, read, write = Uploads(shelf, ME), shelf.objects.read, shelf.objects.write
    after_reading, before_writing = (uploads.add("t", [b"x"]) for _ in range(2))
    later(monkeypatch, DAY)
    with monkeypatch.context() as race:
        race.setattr(shelf.objects, "read", lambda name: (read(name), uploads.delete(after_reading))[0])
        uploads.use(after_reading)
    with monkeypatch.context() as race:
        race.setattr(shelf.objects, "write", lambda *given: (uploads.delete(before_writing), write(*given))[1])
        race.setattr(os, "utime", lambda path, utime=os.utime: (uploads.delete(before_writing), utime(path))[1])
        uploads.use(before_writing)
    assert names(shelf) == []


def test_a_missing_bucket_is_said_at_once(bucket, monkeypatch):
    monkeypatch.setenv("ROC_STORE", "s3://never-made/roc")
    with pytest.raises(Problem, match="s3://never-made/roc does not exist"):
        configured_shelf()


def test_an_unreachable_bucket_is_said_at_once(bucket, monkeypatch):
    monkeypatch.setenv("ROC_S3_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(Problem, match="Cannot reach the bucket"):
        configured_shelf()


def test_a_store_that_is_a_file_is_said_at_once():
    Path(os.environ["ROC_STORE"]).touch()
    with pytest.raises(Problem, match="Set ROC_STORE to a folder"):
        configured_shelf()


@pytest.fixture
def two_workers(monkeypatch):
    """On a store of 1 MB that holds many objects."""
    monkeypatch.setenv("ROC_MAX_STORE_MB", "1")
    shelves = configured_shelf(), configured_shelf()
    (links := Path(os.environ["ROC_STORE"], "links")).mkdir()
    for number in range(300):
        (links / f"{number:022}.data").touch()
    for shelf in shelves:
        shelf.room()
    return shelves


def test_a_large_store_is_not_listed_for_each_upload(two_workers, monkeypatch):
    shelf, listed = two_workers[0], []
    entries = shelf.objects.entries
    monkeypatch.setattr(shelf.objects, "entries", lambda folder: (listed.append(folder), entries(folder))[1])
    shelf.room(1000)
    key = Uploads(shelf, ME).add("t", [bytes(1000)])
    Links(shelf).add(ME, "title", None, {}, b"x")
    assert set(listed) <= {f"uploads/{ME}"}
    assert shelf.room() == configured_shelf().room()
    assert json.loads(shelf.objects.read(f"uploads/{ME}/{key}.json"))["size"] == 1000


def test_workers_on_a_large_store_keep_its_cap_and_see_each_others_deletions(two_workers):
    one, other = (Uploads(shelf, ME) for shelf in two_workers)
    key = one.add("t", [bytes(600_000)])
    with pytest.raises(Problem, match="full"):
        other.add("t", [bytes(600_000)])
    one.delete(key)
    assert other.add("t", [bytes(300_000)] * 2)
