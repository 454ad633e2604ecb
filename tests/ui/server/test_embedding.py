import pytest

from roc_core.ui.app import create_app

SITES = "https://moodle.example.org https://*.example.edu"
OURS = {"X-Requested-With": "roc-explorer"}


@pytest.fixture
def browser(monkeypatch, tmp_path):
    monkeypatch.setenv("ROC_STORE", str(tmp_path))
    monkeypatch.setenv("ROC_EMBED_FROM", SITES)
    return create_app().server.test_client()


def ancestors(response):
    return response.headers["Content-Security-Policy"].partition("frame-ancestors ")[2]


def test_only_the_compact_view_may_be_framed_and_it_sets_no_cookie(browser):
    key = browser.post("/share", json={}).json["key"]
    for path in ("/", f"/s/{key}", "/s/gone", "/plan", "/manual/guide.md", f"/embed/{key}/manual/guide.md"):
        response = browser.get(path)
        assert (ancestors(response), response.headers["X-Frame-Options"]) == ("'none'", "DENY")
    page, dead = browser.get(f"/embed/{key}"), browser.get(f"/embed/{key[:-1]}")
    assert (page.status_code, dead.status_code, "does not lead anywhere" in dead.text) == (200, 404, True)
    for response in (page, dead):
        assert (ancestors(response), response.headers.get("X-Frame-Options")) == (SITES, None)
    later = browser.get(f"/embed/{key}/_dash-layout"), browser.post(f"/embed/{key}/answer/view", json={})
    assert [own.headers.get("Set-Cookie") for own in (page, dead, *later)] == [None] * 4


def test_the_compact_view_opens_its_own_link_only_and_stores_nothing(browser, tmp_path):
    key, other = (browser.post("/share", json={}).json["key"] for _ in range(2))
    upload = browser.post("/upload", data="y,s\n0,1\n1,2\n", headers=OURS).json["data"]
    stored = sorted(tmp_path.rglob("*"))
    answer = browser.post(f"/embed/{key}/answer/view", json={}).json
    assert (answer["props"]["auc"], "data" in answer["props"]) == ({"children": "0.692"}, False)
    for data in (f"link:{other}", upload, "example:titanic"):
        for request in ({"edits": [("data", data)]}, {"view": answer["view"] | {"data": data}}):
            assert "one shared view" in browser.post(f"/embed/{key}/answer/view", json=request).json["problem"]
    for route in ("share", "upload", "fetch", "delete", "answer/tab", "answer/share", "export/table.csv"):
        assert browser.post(f"/embed/{key}/{route}", json={}).status_code in (404, 405)
    assert sorted(tmp_path.rglob("*")) == stored


def test_without_the_setting_nothing_is_embedded(client, api_server):
    key = client.share()["key"]
    response = client.session.get(f"{api_server.url}embed/{key}")
    assert (response.status_code, ancestors(response)) == (404, "'none'")
    props = client.ask("share")["props"]
    assert (props["embed-sites"], props["share-list"]["rows"][0][-1]["embeds"]) == ({"children": ""}, None)
