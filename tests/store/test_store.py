import json
import os
import stat
import time
from pathlib import Path

import pytest
from pyarrow import fs

from roc_core.cli.main import main
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.records import configured_store
from roc_core.store.sweeping import sweep
from roc_core.store.uploads import Upload, Uploads

DAY = 86_400
ME, THEM = "a" * 32, "b" * 32
ABANDONED = f"uploads/{ME}/{'k' * 22}.data"


def later(monkeypatch, seconds):
    now = time.time()
    for module in ("objects", "folder", "links"):
        monkeypatch.setattr(f"roc_core.store.{module}.time", type("Clock", (), {"time": lambda: now + seconds}))


def names(store):
    """Of all that is there, ours or not."""
    root = store.objects._root
    found = store.objects._files.get_file_info(fs.FileSelector(root, allow_not_found=True, recursive=True))
    return sorted(file.path.removeprefix(f"{root}/") for file in found if file.is_file)


def test_an_upload_opens_only_for_its_owner(store):
    mine, theirs = Uploads(store, ME), Uploads(store, THEM)
    key = mine.add("t.csv", [b"ab", b"c"])
    assert (mine.get(key).title, mine.open(key).read_at(9, 0), mine.listed()) == (
        "t.csv",
        b"abc",
        [Upload(key, "t.csv")],
    )
    for wrong in (key, f"../{ME}/{key}", "", key + "\n"):
        for attempt in (theirs.get, theirs.open):
            with pytest.raises(Problem, match="only in the browser"):
                attempt(wrong)
    mine.delete(key)
    assert names(store) == []


def test_a_failed_write_leaves_nothing(store):
    def cut_off():
        yield b"abc"
        raise ConnectionError

    with pytest.raises(ConnectionError):
        Uploads(store, ME).add("t.csv", cut_off())
    assert names(store) == []


def test_a_full_store_refuses_and_evicts_nothing(store):
    links, uploads = Links(store), Uploads(store, ME)
    link, key = links.add(ME, "title", None, {}, bytes(400_000)), uploads.add("t", [bytes(400_000)])
    before = names(store)
    with pytest.raises(Problem, match="full"):
        uploads.add("t", [bytes(200_000)] * 2)
    assert names(store) == before
    with pytest.raises(Problem, match="full"):
        links.add(ME, "title", None, {}, bytes(400_000))
    assert links.listed(ME) == [link]
    uploads.delete(key)
    assert uploads.add("t", [bytes(200_000)] * 2)


def test_sweeping_removes_the_expired_and_the_abandoned(store, monkeypatch):
    links, uploads = Links(store), Uploads(store, ME)
    lasting, brief = (links.add(ME, "title", days, {}, b"x") for days in (None, 7))
    key = uploads.add("t", [b"x"])
    store.objects.write(ABANDONED, [b"x"])
    before = names(store)
    sweep(store)
    assert names(store) == before
    later(monkeypatch, 6.9 * DAY)
    sweep(store)
    assert set(before) - set(names(store)) == {ABANDONED}
    later(monkeypatch, 7.1 * DAY)
    for attempt in (lambda: links.get(brief.key), lambda: uploads.get(key)):
        with pytest.raises(Problem):
            attempt()
    sweep(store)
    assert names(store) == [f"links/{lasting.key}.data", f"links/{lasting.key}.json", f"makers/{ME}/{lasting.key}"]


def test_use_renews_an_upload_and_files_are_private():
    store, folder = configured_store(), Path(os.environ["ROC_STORE"])
    key = Uploads(store, ME).add("t", [b"x"])
    Links(store).add(ME, "title", None, {}, b"x")
    for path in [folder, *folder.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)
        os.utime(path, (time.time() - 6 * DAY,) * 2)
    Uploads(store, ME).get(key)
    assert store.objects.entry(f"uploads/{ME}/{key}.json").age < 60


def test_a_newer_format_is_refused_not_misread(store):
    link = Links(store).add(ME, "title", None, {}, b"x")
    record = json.loads(store.objects.read(f"links/{link.key}.json"))
    store.objects.write(f"links/{link.key}.json", [json.dumps(record | {"format": record["format"] + 1}).encode()])
    with pytest.raises(Problem, match="newer version"):
        Links(store).get(link.key)


def test_the_operator_lists_and_deletes_links(store, capsys):
    first, second = (Links(store).add(maker, "y by s", None, {}, b"x") for maker in (ME, THEM))
    assert main(["links", "delete", second.key, "unknown"]) == 2
    assert main(["links", "delete", f"https://a.test/roc/s/{first.key}"]) == 0
    capsys.readouterr()
    assert main(["links", "list"]) == 0
    key, _, expires, title = capsys.readouterr().out.strip().split("\t")
    assert (key, expires, title) == (second.key, "never", "y by s")
