import os
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import requests

import roc_core
from roc_core.ui.server import private
from tests.ui.client import Client


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_only_the_secret_address_opens_the_frame(titanic, http, tmp_path):
    with roc_core.explore(titanic, outcome="Survived", score="Age", show=None) as explorer:
        secret = urlsplit(explorer.url).path
        root, page = explorer.url.removesuffix(secret), http.get(explorer.url)
        assert page.ok and "X-Frame-Options" not in page.headers and not page.cookies
        assert "Age" in http.post(f"{explorer.url}export/summary.csv", json={}).text
        assert http.post(f"{explorer.url}share", json={}).ok
        assert http.post(f"{root}/export/summary.csv", json={}).status_code == 404
        for path in ("/", "/_dash-layout", "/manual/a/b.md", "/manual/none.md", "/assets/none.css", secret[:-2] + "/"):
            refused = http.get(root + path)
            assert refused.status_code == 404 and secret not in refused.text
        manual = http.get(f"{root}/manual/guide.md")
        assert manual.ok and secret not in manual.text
        assert http.get(f"{root}/manual/pictures/first-screen.png").ok
        assert http.get(explorer.url, headers={"Host": "other.example"}).status_code == 400
    assert not (tmp_path / "store").exists()


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="Only Linux tells whose a connection is.")
def test_another_user_is_refused_even_with_the_address(titanic, http, monkeypatch):
    real, seen = private._users_connecting, []

    def as_another(*ports):
        seen.extend(real(*ports))
        return [os.geteuid() + 1]

    monkeypatch.setattr(private, "_users_connecting", as_another)
    with roc_core.explore(titanic, show=None) as explorer, pytest.raises(requests.ConnectionError):
        http.get(explorer.url)
    assert os.geteuid() in seen


def test_the_browser_is_not_started_with_the_secret(titanic, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with roc_core.explore(titanic, show="browser") as explorer:
        page = Path(url2pathname(urlsplit(opened[0]).path))
        assert explorer.url in page.read_text()
    assert not page.parent.exists()


def test_a_wrong_column_is_refused_at_once(titanic):
    with pytest.raises(roc_core.Problem, match='Did you mean "Fare"'):
        roc_core.explore(titanic, score="Fares", show=None)


def test_share_says_that_its_links_do_not_last(titanic, http):
    with roc_core.explore(titanic, outcome="Survived", score="Age", show=None) as explorer:
        answer = Client(explorer.url, http).ask("share")
    assert "end when Python does" in answer["props"]["share-temporary"]["children"]
