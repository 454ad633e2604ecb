import json

import pandas as pd
import pyarrow.parquet as pq
import pytest

from roc_core.examples import path_of
from tests.ui.buttons import buttons, press
from tests.ui.client import Client, at_cutoff
from tests.ui.test_links import results

NODULES = pd.read_csv(path_of("simulated_nodules")).assign(patient=lambda rows: "Hidden" + rows["patient"])
NODULES["w"] = 1.5 + NODULES.index % 3
CLUSTERED = NODULES.sample(frac=1, random_state=0).to_csv(index=False)
FOLLOWED = path_of("simulated_relapse").read_text()
STATUSES = [("positive", ["relapse"]), ("negative", ["censored"]), ("competing", ["death"])]


def opened(client, table, *edits):
    return client.view(("data", client.upload(table)), *edits)


def text(answer, id):
    return json.dumps(answer["props"][id]["children"])


def test_an_assumed_cluster_is_said_and_can_be_turned_off_and_on(client):
    assumed = opened(client, CLUSTERED)
    assert "70 patients, found in column patient" in text(assumed, "design-summary")
    assert f"{len(NODULES)} rows in 70 clusters" in text(assumed, "cells-note")
    plain = press(client, assumed, "urgent", "Rows are independent")
    assert "One independent subject a row" in text(plain, "design-summary")
    assert text(plain, "auc-range") != text(assumed, "auc-range")
    assert results(client.view(("cluster", None), view=assumed["view"])) == results(plain)
    assert results(press(client, plain, "design-summary", "Use it as clusters")) == results(assumed)


def test_counts_with_fractions_are_offered_as_weights(client):
    refused = opened(client, CLUSTERED, ("independent", True), ("count", "w"))
    assert not refused["props"]["count-as-weight"]["hidden"]
    weighted = client.view(("count-as-weight", ""), view=refused["view"])
    assert weighted["props"]["cells-note"]["children"] == f"Weighted: {len(NODULES)} rows"
    assert sum(map(float, at_cutoff(weighted, "tp", "fp", "tn", "fn"))) == pytest.approx(len(NODULES), abs=0.2)
    assert sum(map(float, at_cutoff(weighted, "tp", "fn"))) == pytest.approx(
        float(weighted["props"]["n-positive"]["children"]), abs=0.11
    )


def test_time_and_status_are_asked_about_before_anything_is_drawn(client):
    answer = opened(client, FOLLOWED)
    for label in ("36", "relapse (", "censored is censored; death is a competing event"):
        assert answer["asks"] and not answer["drawn"]
        whole = next(own for own in buttons(answer["props"]["questions"]["children"]) if own.startswith(label))
        answer = press(client, answer, "questions", whole)
    example = client.view(("data", "example:simulated_relapse"))
    assert not answer["asks"] and not example["asks"]
    assert at_cutoff(answer, "tp", "fp", "tn", "fn") == at_cutoff(example, "tp", "fp", "tn", "fn")


def test_ignoring_the_follow_up_is_remembered(client):
    ignored = press(client, opened(client, FOLLOWED, *STATUSES[:2]), "questions", "Ignore the follow-up")
    again = client.view(("data", client.upload(FOLLOWED + "1,death,1,50\n")), view=ignored["view"])
    for answer in (ignored, again):
        assert answer["drawn"] and not answer["asks"] and "follow-up" not in answer["tabs"]
    offered = client.ask("export", view=again["view"])["props"]["chart"]["options"]
    assert [option["value"] for option in offered] == [
        "roc",
        "scores",
        "dots",
        "cutoff",
        "forest",
        "precision",
        "gains",
    ]


@pytest.mark.parametrize(
    ("formula", "edits"),
    [
        ("Pclass * 10 + SibSp", [("cluster", "D")]),
        ("Age + 1", [("time", "D"), ("add-horizon", "30")]),
        ("Pclass + 1", [("weight", "D")]),
        ("Pclass > 2", [("test-column", "D")]),
        ("Age / 100", [("add-score", "D"), ("probability", ["D"]), ("name", ["unit", "D", "centuries"])]),
    ],
    ids=["clusters", "follow-up", "weights", "validation", "score"],
)
def test_a_derived_column_leaves_nothing_behind(client, formula, edits):
    used = client.view(("derive", ["D", formula, ""]), *edits)
    assert used["drawn"] and "problem" not in used
    assert client.view(("remove-derived", "D"), view=used["view"])["view"]["spec"] == client.view()["view"]["spec"]


@pytest.mark.parametrize("typed", ["5000", "-1", "soon"])
def test_a_horizon_that_cannot_be_used_leaves_the_others(client, typed):
    answer = client.view(("data", "example:simulated_relapse"), ("add-horizon", typed))
    assert (answer["drawn"], answer["option"], answer["view"]["spec"]["horizon"]) == (True, "horizon", [12, 36, 60])


@pytest.mark.parametrize(
    ("table", "edits"),
    [
        (CLUSTERED, []),
        (CLUSTERED, [("weight", "w")]),
        (CLUSTERED, [("weight", "w"), ("independent", True)]),
        (FOLLOWED, [*STATUSES, ("add-horizon", "12"), ("add-horizon", "36"), ("active_horizon", "36.0")]),
    ],
    ids=["clusters", "both", "weights", "follow-up"],
)
def test_a_link_has_the_same_numbers_and_no_ids(client, api_server, table, edits):
    made = opened(client, table, ("resamples", "200"), *edits)
    key, visitor = client.share(view=made["view"])["key"], Client(api_server.url)
    link = visitor.view(("data", f"link:{key}"))
    assert results(link) == results(made) and not link["asks"]
    resampled = visitor.ask("resampled", view=link["view"])
    assert resampled == client.ask("resampled", view=made["view"])
    assert resampled["props"]["validation"]["children"]
    assert visitor.ask("rested", view=link["view"]) == client.ask("rested", view=made["view"])
    stored = api_server.store / "links" / key
    kept = [link, stored.with_suffix(".json").read_text(), pq.read_table(stored.with_suffix(".data")).to_pydict()]
    assert "Hidden" not in json.dumps(kept)


def test_the_share_dialog_says_what_becomes_of_the_ids(client):
    view = opened(client, CLUSTERED)["view"]
    assert "anonymous codes" in text(client.ask("share", view=view), "share-discloses")
    weighted = client.ask("share", view=view, edits=[("cluster", "w"), ("weight", "w")])
    assert "can be read" in text(weighted, "share-discloses")
