from datetime import datetime

import pytest

from roc_core.cli.main import main
from roc_core.store.links import Links
from roc_core.store.records import configured_store
from tests.store.test_store import ME


def test_a_listed_time_says_its_zone(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ROC_STORE", str(tmp_path))
    link = Links(configured_store()).add(ME, "y by s", None, {}, b"x")
    assert main(["links", "list"]) == 0
    made = datetime.fromisoformat(capsys.readouterr().out.split("\t")[1])
    assert made.tzinfo is not None
    assert made.timestamp() == pytest.approx(link.created, abs=60)
