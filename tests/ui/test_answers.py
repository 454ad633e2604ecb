import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracles
from tests.servers import TITANIC, Server, serving_files, wait_until
from tests.ui.client import Client, at_cutoff


def assert_every_stop_is_exact(answer, y, s, rule):
    following = answer["props"]["following"]
    for cutoff, *shown in zip(*(following[f"text:{name}"].split("\n") for name in ("cutoff", "tp", "fp")), strict=True):
        called = oracles.RULES[rule](s, float(cutoff))
        counts = [f"{np.count_nonzero(called & side):,}" for side in (y, ~y)]
        assert shown == counts
    assert (np.diff(following["slider"]["places"]) > 0).all()


@pytest.mark.parametrize("shape", ["normal", "skewed", "tiny", "outlier", "saturated"])
@pytest.mark.parametrize(("direction", "strict", "rule"), [("higher", False, ">="), ("lower", True, "<")])
def test_stops_are_exact_and_spread_on_any_scale(client, shape, direction, strict, rule):
    rng = np.random.default_rng(0)
    y = rng.random(20_000) < 0.2
    z = rng.normal(size=len(y)) + y
    s = {
        "normal": z,
        "skewed": np.exp(6 * z),
        "tiny": 1 + z * 1e-12,
        "outlier": np.append(z[:-2], [1e300, -np.inf]),
        "saturated": 1 / (1 + np.exp(-15 * z)),
    }[shape]
    key = client.upload("outcome,score\n" + "".join(f"{a:d},{b!r}\n" for a, b in zip(y, s.tolist(), strict=True)))
    answer = client.view(("data", key), ("direction", direction), ("strict", strict))
    assert_every_stop_is_exact(answer, y, s, rule)
    places = answer["props"]["following"]["slider"]["places"]
    assert 1200 < len(places) < 2100
    assert np.subtract(*np.quantile(places, [0.9, 0.1])) > 0.25 * 1_000_000


@settings(max_examples=40)
@given(oracles.samples(most=45), st.booleans())
def test_any_scores_can_be_drawn(client, rows, strict):
    y, s, _ = map(np.array, zip(*rows, strict=True))
    key = client.upload("outcome,score\n" + "".join(f"{a},{b!r}\n" for a, b, _ in rows))
    assert_every_stop_is_exact(client.view(("data", key), ("strict", strict)), y == 1, s, ">" if strict else ">=")


@pytest.mark.parametrize(
    ("header", "outcome", "score"),
    [
        ("id,sex,outcome,perfect,score", "outcome", "score"),
        ("PatientId,gender,y_true,age,y_prob", "y_true", "y_prob"),
        ("n,sex,ill,first,second", "ill", "first"),
    ],
)
def test_columns_are_suggested_from_names_and_types(client, header, outcome, score):
    rows = "".join(f"{i + 1},{i % 3 % 2},{i % 2},{i % 2 * 100 + i},{i * 7 % 23 / 23}\n" for i in range(30))
    spec = client.view(("data", client.upload(f"{header}\n{rows}")))["view"]["spec"]
    assert (spec["outcome"], spec["score"]) == (outcome, [score])


def test_only_the_page_gets_answers_and_only_on_its_channels(client):
    as_json = {"Content-Type": "application/json"}
    assert client.post("answer/view", "{}", **as_json).status_code == 200
    assert client.post("answer/view", "{}", **as_json, **{"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert client.post("answer/view", "{", **as_json).status_code == 400
    assert client.post("answer/other", "{}", **as_json).status_code == 404


def test_the_page_refuses_to_fetch_from_loopback(client):
    with serving_files({"/t.csv": TITANIC.read_bytes()}) as (address, asked):
        assert "private or local" in client.post("fetch", f"{address}/t.csv").json()["problem"]
    assert asked == []


def test_every_worker_gives_the_same_answer_also_after_they_die(tmp_path):
    with Server(tmp_path, "--workers", 2) as server:
        client = Client(server.url)
        client.session.headers["Connection"] = "close"
        edits = [("data", client.upload(TITANIC.read_bytes())), ("score", ["Fare"]), ("cutoff", "26")]
        for _ in range(2):
            for _ in range(8):
                assert at_cutoff(client.view(*edits), "tp", "fp") == ["180", "146"]
            before = set(server.workers())
            server.kill_workers()
            wait_until(lambda before=before: not before & set(server.workers()))


def test_a_file_named_on_the_command_line_opens_first(tmp_path):
    (tmp_path / "mine.csv").write_text("outcome,score\n0,1\n0,3\n1,2\n1,4\n")
    with Server(tmp_path / "store", tmp_path / "mine.csv") as server:
        assert Client(server.url).view()["props"]["auc"]["children"] == "0.750"
