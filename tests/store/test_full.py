"""A full store takes nothing new, and stops no link."""

import errno
from types import SimpleNamespace

import pytest

from roc_core.store.links import Links
from roc_core.store.records import configured_store
from roc_core.ui.app import create_app
from tests.store.test_store import ME, names

OURS = {"X-Requested-With": "roc-explorer"}


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_link_opens_exports_and_is_deleted_when_the_disk_is_full(store, monkeypatch):
    browser = create_app().server.test_client()
    key = browser.post("/share", json={}).json["key"]
    monkeypatch.setattr("pathlib.Path.touch", no_space)
    for maker in ("TemporaryFile", "mkstemp", "mkdtemp"):
        monkeypatch.setattr(f"tempfile.{maker}", no_space)
    assert "is full" in browser.post("/share", json={}).json["problem"]
    request = {"edits": [["data", f"link:{key}"]]}
    assert browser.get(f"/s/{key}").status_code == 200
    assert browser.post("/answer/view", json=request).json["drawn"]
    for export in ("table.csv", "report.html"):
        with browser.post(f"/export/{export}", json=request) as response:
            assert (response.status_code, b"Fare" in response.data) == (200, True)
    for export in ("table.xlsx", "reproduce.zip"):
        with browser.post(f"/export/{export}", json=request) as response:
            assert (response.status_code, response.data[:2]) == (200, b"PK")
    assert browser.post("/delete", data=f"link:{key}", headers=OURS).status_code == 200
    assert names(store) == []


def test_a_link_is_deleted_from_a_bucket_that_refuses_the_folders_marker(bucket, monkeypatch):
    links = Links(store := configured_store())
    stuck, link = (links.add(ME, "title", None, {}, b"x") for _ in range(2))
    files = store.objects._files

    def delete_file(path):
        if stuck.key not in path:
            files.delete_file(path)
        raise OSError("When creating key: the bucket's quota is exceeded")

    full = SimpleNamespace(delete_file=delete_file, get_file_info=files.get_file_info)
    monkeypatch.setattr(store.objects, "_files", full)
    links.delete(link)
    with pytest.raises(OSError, match="quota"):
        links.delete(stuck)
    assert {stuck.key in name for name in names(store)} == {True}
