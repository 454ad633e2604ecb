"""What the page makes of data that is damaged, deleted, saved again, or named alike."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from roc_core.common import cache
from roc_core.store.records import configured_store
from roc_core.ui import answers, app
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from
from tests.servers import wait_until

SMALL = "outcome,score\n0,1\n0,3\n1,2\n1,4\n"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def stored(server, data, suffix):
    return next(server.store.rglob(data.partition(":")[2] + suffix))


def titles(client):
    options = client.view()["props"]["data"]["options"]
    return {option["value"]: option["label"] for option in options if option["value"].startswith("upload:")}


def open_files(*pids):
    found = []
    for descriptor in (path for pid in pids for path in Path(f"/proc/{pid}/fd").iterdir()):
        with suppress(FileNotFoundError):
            found.append(str(descriptor.readlink()))
    return " ".join(found)


def test_every_upload_is_listed_under_a_name_that_never_changes(client):
    given = {client.upload(SMALL, "Pasted cells"): f"Pasted cells ({number})" for number in range(1, 23)}
    first, second, *_ = given
    given[first] = "Pasted cells"
    assert titles(client) == given
    assert client.post("delete", first).ok
    del given[first]
    assert titles(client) == given
    answer = client.view(("data", second))
    assert answer["props"]["dataset"]["children"] == "Pasted cells (2) · 4 rows · 2 columns"
    assert "(2)" not in client.ask("export", view=answer["view"])["props"]["export-command"]["children"]


@pytest.mark.parametrize(("suffix", "size"), [(".json", 0), (".data", len(SMALL) - 4)])
def test_a_damaged_upload_says_so_and_can_be_deleted(client, api_server, suffix, size):
    broken, sound = client.upload(SMALL, "a.csv"), client.upload(SMALL, "b.csv")
    os.truncate(stored(api_server, broken, suffix), size)
    assert client.view(("data", sound))["props"]["auc"]["children"] == "0.750"
    answer = client.view(("data", broken))
    assert ("damaged" in answer["problem"], answer["drawn"], answer["props"]["kept"]["hidden"]) == (True, False, False)
    assert client.post("delete", broken).ok
    assert titles(client) == {sound: "b.csv"}


def test_a_link_with_broken_content_says_so(client, api_server):
    link = "link:" + client.share()["key"]
    content = stored(api_server, link, ".data")
    content.write_bytes(bytes(content.stat().st_size))
    assert "damaged" in client.view(("data", link))["problem"]


@linux_only
def test_a_deleted_upload_is_closed_at_once(client, api_server):
    upload = client.upload(SMALL)
    key = upload.partition(":")[2]
    assert client.view(("data", upload))["drawn"]
    assert client.view(("data", upload), ("score", ["absent"]))["problem"]
    assert key in open_files(*api_server.workers())
    assert client.post("delete", upload).ok
    assert key not in open_files(*api_server.workers())


@linux_only
def test_what_another_worker_deletes_is_freed_with_its_results(monkeypatch):
    monkeypatch.setattr(app, "RELEASE_SECONDS", 0.1)
    app.create_app()
    here, there = (Datasets(configured_store(), "a" * 32) for _ in range(2))
    key = there.uploads.add("t.csv", [SMALL.encode()])
    before = cache.source_keys()
    assert answers.view(request_from({"edits": [["data", f"upload:{key}"]]}), here)["drawn"]
    derived = {
        "data": f"upload:{key}",
        "spec": {"format": 2, "outcome": "outcome", "score": ["t"], "derive": [["t", "-score"]]},
    }
    assert answers.view(request_from({"view": derived}), here)["drawn"]
    assert key in open_files(os.getpid())
    there.uploads.delete(key)
    wait_until(lambda: key not in open_files(os.getpid()) and cache.source_keys() <= before, 5)


def test_a_served_file_that_is_saved_again_is_read_again_whole(tmp_path):
    rows = [f"{int(row >= 50)},{row},{row + 0.5}\n" for row in range(100)]
    (file := tmp_path / "study.csv").write_text("outcome,score,later\n" + "".join(rows))
    http = app.create_app(file).server.test_client()

    def ask(*edits, view=None):
        return http.post("/answer/view", json={"view": view, "edits": edits}).json

    view = ask(("score", ["score"]))["view"]
    file.write_text("outcome,score,later\n" + "".join(reversed(rows)))
    assert ask(("score", ["later"]), view=view)["props"]["auc"]["children"] == "1.000"
    file.write_text(SMALL)
    assert ask(view=view)["props"]["auc"]["children"] == "0.750"
    file.unlink()
    assert "study.csv cannot be read" in ask(view=view)["problem"]
