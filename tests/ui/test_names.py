"""Names and units, and what else is said of one score or one cutoff."""

import json

import pytest

from tests.ui.client import at_cutoff

NAMED = [("name", ["label", "Fare", "<b>运费"]), ("name", ["unit", "Fare", "£"])]
BEFORE = "specified before the data"


def methods(client, answer, *edits):
    return client.ask("export", view=answer["view"], edits=edits)["props"]["export-methods"]["children"]


def test_names_reach_the_page_and_a_link(client):
    named = client.view(*NAMED, ("name", ["label", "Survived:1", "Lived"]), ("cutoff", "20"))
    linked = client.view(("data", "link:" + client.share(view=named["view"])["key"]))
    for answer in (named, linked):
        assert at_cutoff(answer, "condition") == ["<b>运费 ≥ 20 £"]
        assert answer["props"]["column-positive"]["children"] == "Lived"
        assert answer["props"]["column-rows"]["rows"][0]["brief"] == "<b>运费"
    emptied = client.view(("name", ["label", "Fare", " "]), view=named["view"])
    assert at_cutoff(emptied, "condition") == ["Fare ≥ 20 £"]


def test_what_was_said_of_a_column_that_has_gone_does_no_harm(client):
    gone = [("name", ["label", "gone", "A"]), ("name", ["unit", "gone", "mg"]), ("probability", ["gone"])]
    answer = client.view(*NAMED, *gone, ("score", ["Age"]))
    assert answer["drawn"] and "gone" not in json.dumps(answer["props"]["reading-note"])
    assert at_cutoff(client.view(("score", ["Fare"]), view=answer["view"]), "condition")[0].endswith("£")


@pytest.mark.parametrize("said", [("beforehand", ["Fare", "20", "yes"]), ("prespecified", "yes")])
def test_specified_beforehand_goes_with_its_cutoff(client, said):
    answer = client.view(("cutoff", "20"), said)
    assert BEFORE in methods(client, answer)
    assert BEFORE not in methods(client, answer, ("cutoff", "30"))
    other = client.ask("export", view=answer["view"], edits=[("add-score", "Age"), ("cutoff", "20")])
    assert [row["answer"] for row in other["props"]["beforehand"]["rows"]] == ["yes", "unsaid"]


def test_another_scores_caution_names_it_and_its_remedy_turns_that_score(client):
    answer = client.view(("score", ["Fare", "Pclass"]), ("active", "Fare"))
    [caution] = answer["props"]["urgent"]["children"]
    text, _, remedy = caution["props"]["children"]
    assert "Pclass" in text
    mended = client.view(*json.loads(remedy["props"]["data-edits"]), view=answer["view"])
    assert mended["view"]["spec"]["lower"] == ["Pclass"]


def test_the_curve_tab_gives_the_auc_of_the_set_that_it_shows(client):
    props = client.view(("split", ["test", "Pclass", ">=", "3"]), ("sets", "validation"))["props"]
    assert props["roc-title"]["children"].endswith("validation set")
    assert props["auc"]["children"] == props["held-auc"]["children"]


def test_the_readout_is_offered_as_a_table_to_copy(client):
    props = client.ask("extras", view=client.view()["view"])["props"]
    names = [row[0] for row in props["readout-figures"]["rows"]]
    assert names[:2] == ["Cutoff", "True positives"] and {"True negatives", "Sensitivity", "LR+"} <= set(names)
