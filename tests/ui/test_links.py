import json

import pandas as pd
import pyarrow.parquet as pq
import pyreadstat
import pytest

from tests.ui.client import Client, at_cutoff

MESSY = """Ward of Dr Hidden
hidden;hidden;status;marker;grade;n;site
Hidden1;a;well;<0,01;low;2;A
Hidden2;a;well;0,03;low;1;A
Hidden3;a;Well;<0,05;mid;3;A
Hidden4;a;ill;0,02;Hidden remark;1;A
Hidden5;a;ill;>50;high;2;A
Hidden6;a;ill;Hidden word;high;1;A
Hidden7;a;Hidden class;1,5;mid;1;A
Hidden8;a;ill;777,25;high;1;Hidden site
Hidden9;a;well;12,5;mid;1;A
"""
CLASSES = [("outcome", "status"), ("positive", ["ill"]), ("negative", ["well"]), ("where-column", "site")]
VIEWS = [
    [("score", ["marker"]), ("cutoff", "0.015"), ("count", "n")],
    [("score", ["marker"]), ("direction", "lower"), ("strict", True), ("axis", "fpr"), ("tab", "data")],
    [("score", ["grade"]), ("levels", ["low", "mid", "high"])],
    [("score", ["n"]), ("count", "n")],
    [("score", ["marker", "grade"]), ("levels", ["low", "mid", "high"]), ("active", "marker"), ("group", "n")],
    [
        ("score", ["marker"]),
        ("test-column", "n"),
        ("test-value", "2"),
        ("train-value", ["1", "3"]),
        ("prevalence", "3"),
        ("min_sensitivity", "50"),
        ("rule-in", "90"),
    ],
]


def results(answer):
    assert answer["drawn"], answer["problem"]
    return {id: answer["props"][id] for id in ("following", "auc", "auc-range", "roc-chart-frame", "rows-used")}


@pytest.mark.parametrize("edits", VIEWS)
def test_a_link_gives_the_same_view_and_holds_nothing_else(client, api_server, edits):
    made = client.view(("data", client.upload(MESSY, "Hidden.csv")), *CLASSES, *edits)
    visitor, view = Client(api_server.url), made["view"]
    for sharer in (client, visitor):  # The second time, from the link itself.
        key = sharer.share(view=view)["key"]
        opened = visitor.view(("data", f"link:{key}"))
        view = opened["view"]
        assert results(opened) == results(made)
        # A link never looks for clusters that its maker did not have.
        assert view["spec"] == made["view"]["spec"] | {"independent": True}
        seen = [opened, visitor.ask("tab", view=view, edits=[("tab", "data")]), visitor.ask("share", view=view)]
        kept = [
            (api_server.store / f"links/{key}.json").read_text(),
            pq.read_table(api_server.store / f"links/{key}.data").to_pydict(),
        ]
        assert [word for word in ("Hidden", "hidden_2", "777.25") if word in json.dumps([seen, kept])] == []


def test_value_labels_survive(client, tmp_path):
    frame = pd.DataFrame({"outcome": [1, 1, 2, 2], "score": [1, 3, 2, 4]})
    pyreadstat.write_sav(frame, tmp_path / "t", variable_value_labels={"outcome": {1: "NA", 2: "ill", 3: "Hidden"}})
    made = client.view(("data", client.upload((tmp_path / "t").read_bytes())), ("positive-one", "ill"))
    opened = client.view(("data", "link:" + client.share(view=made["view"])["key"]))
    assert results(opened) == results(made)
    assert "Hidden" not in json.dumps(opened)


def test_expiry_is_stored_and_checked(client, api_server):
    assert "expires" in client.share(**{"share-expiry": "-1"})["problem"]
    key = client.share(**{"share-expiry": "7"})["key"]
    path = api_server.store / f"links/{key}.json"
    record = json.loads(path.read_text())
    assert record["expires"] - record["created"] == pytest.approx(7 * 86_400)
    assert client.view(("data", f"link:{key}"))["drawn"]
    path.write_text(json.dumps(record | {"expires": record["created"]}))
    assert "expired" in client.view(("data", f"link:{key}"))["problem"]
    assert client.session.get(f"{api_server.url}s/{key}").status_code == 404


LIMITS = """outcome,marker,grade,site,ward
0,<0.01,low,A,x
0,<0.02,low,A,y
0,3,high,A,x
1,2,high,A,x
1,4,high,A,x
0,<0.777,rare,B,x
1,>888,high,B,x
"""


def at_site_a(client, *edits):
    return client.view(("data", client.upload(LIMITS)), ("where-column", "site"), *edits)


def shared(client, api_server, made):
    """The link's first answer, and all that is stored or shown."""
    key = client.share(view=made["view"])["key"]
    opened = client.view(("data", f"link:{key}"))
    assert opened["drawn"], opened["problem"]
    assert at_cutoff(opened, "tp", "fp", "tn", "fn") == at_cutoff(made, "tp", "fp", "tn", "fn")
    return opened, json.dumps(opened) + (api_server.store / f"links/{key}.json").read_text()


@pytest.mark.parametrize(("typed", "named"), [("2", "2"), ("<0.777", "<0.02"), (">888", ">limit")])
def test_a_link_names_only_the_limits_of_its_own_rows(client, api_server, typed, named):
    opened, everything = shared(client, api_server, at_site_a(client, ("score", ["marker"]), ("cutoff", typed)))
    assert [limit in everything for limit in ("<0.777", ">888", "<0.02")] == [False, False, True]
    assert opened["view"]["spec"]["cutoff"] == [["marker", named]]


def test_a_link_to_part_of_a_link_names_no_limit_of_the_rest(client, api_server):
    whole, _ = shared(client, api_server, at_site_a(client, ("score", ["marker"]), ("group", "ward")))
    _, everything = shared(client, api_server, client.view(("where-column", "ward"), view=whole["view"]))
    assert [limit in everything for limit in ("<0.02", "<limit")] == [False, True]


def test_the_dialog_lists_what_a_link_tells_of_other_rows(client):
    made = at_site_a(client, ("score", ["grade"]), ("levels", ["low", "rare", "high"]))
    *_, facts = client.ask("share", view=made["view"])["props"]["share-discloses"]["children"]
    assert [item["props"]["children"] for item in facts["props"]["children"]] == [
        '2 rows left out where "site" is not "A"',
        'The order of "grade" includes "rare"',
    ]


def test_the_dialog_and_the_link_have_the_same_further_columns(client):
    made = at_site_a(client, ("score", ["marker"]))
    local = {"further": ["ward", "grade", "marker"]}
    said = json.dumps(client.ask("share", view=made["view"], local=local)["props"]["share-discloses"]["children"])
    assert json.dumps('5 rows of "outcome", "marker", "site", "grade" and "ward"') in said
    opened = client.view(("data", "link:" + client.share(view=made["view"], **local)["key"]))
    assert opened["names"] == ["outcome", "marker", "site", "grade", "ward"]
    about = client.ask("tab", view=opened["view"], edits=[("tab", "data")])["props"]["about"]["children"]
    assert "the columns that its maker chose" in about


def test_a_further_column_comes_from_both_files(client):
    first = client.upload("outcome,score,other\n0,1,1.5\n0,3,2.5\n1,2,2.25\n1,4,3.5\n")
    second = client.upload("other;outcome;score\n1,25;0;1\n3,75;0;2\n2,75;1;3\n4,5;1;4\n")
    made = client.view(("data", first), ("score", ["score"]), ("test_file", second))
    opened = client.view(("data", "link:" + client.share(view=made["view"], further=["other"])["key"]))
    owners, visitors = (client.view(("score", ["other"]), view=own["view"]) for own in (made, opened))
    assert visitors["props"]["held-auc"] == {"children": "0.750"}
    assert visitors["props"]["following"] == owners["props"]["following"]


def test_the_list_of_data_leads_back_to_the_links_that_still_open(client):
    first, second, deleted = (f"link:{client.share()['key']}" for _ in range(3))
    assert client.post("delete", deleted).ok

    def offered(*links):
        options = client.ask("view", links=links)["props"]["data"]["options"]
        return {own["value"]: own["label"] for own in options if own["value"].startswith("link:")}

    assert offered() == {}
    assert offered(first, deleted, "link:../uploads") == {first: "Shared: Survived by Fare"}
    assert len(set(offered(first, second).values())) == 2
    assert client.view(("data", first))["props"]["data"]["value"] == first
