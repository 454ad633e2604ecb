"""Models and several classes, as the page's scripts edit them."""

import io
import json
import zipfile

import numpy as np
import pytest

AGE_AND_SEX = ("combine", ""), ("model-add", "Age"), ("model-add", "Sex")
ANIMALS = ["cat", "dog", "fox"]


def predictions(classes, names=None, **extra):
    """Probabilities that favour the true class."""
    truth = np.arange(20 * len(classes)) % len(classes)
    scores = np.random.default_rng(0).random((len(truth), len(classes))) + 0.5 * np.eye(len(classes))[truth]
    scores /= scores.sum(axis=1, keepdims=True)
    header = ["kind", *(names or [f"p_{name}" for name in classes]), *extra]
    rows = [
        [classes[own], *scores[at].round(5), *(values[at % len(values)] for values in extra.values())]
        for at, own in enumerate(truth)
    ]
    return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()


def option(answer, name):
    return answer["view"]["spec"][name]


def text(answer, id):
    return json.dumps(answer["props"][id]["children"], ensure_ascii=False)


def test_a_model_is_offered_no_outcome_id_name_or_design_column(client):
    buttons = client.view(("group", "Pclass"), ("combine", ""))["props"]["model-columns"]["children"]
    assert [own["props"]["title"] for own in buttons] == ["Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]
    assert "outcome" in client.view(("combine", ""), ("model-add", "Survived"))["problem"]


def test_the_model_tab_comes_and_goes_with_the_model(client):
    made = client.view(*AGE_AND_SEX)
    assert "model" in made["tabs"] and made["active"] == "Model 1"
    assert made["props"]["auc-name"]["children"] == "Cross-validated AUC"
    assert "apparent AUC was 0.772" in text(made, "auc-note")
    for edits in ([("remove-score", "Model 1")], [("model-drop", "Age"), ("model-drop", "Sex")]):
        gone = client.view(*edits, view=made["view"])
        assert gone["drawn"] and "model" not in gone["tabs"]
        assert (option(gone, "score"), option(gone, "model")) == (["Fare"], [])


def test_a_fourth_model_is_refused(client):
    answer = client.view(*AGE_AND_SEX * 3, ("combine", ""))
    assert answer["problem"].startswith("Up to 3 models") and answer["drawn"]
    assert option(answer, "score") == ["Fare", "Model 1", "Model 2", "Model 3"]


def test_a_cutoff_survives_a_new_name_but_not_a_new_fit(client):
    named = client.view(*AGE_AND_SEX, ("cutoff", "0.5"), ("model-name", "Basics"))
    assert option(named, "cutoff") == [["Basics", "0.5"]] and named["active"] == "Basics"
    assert "already called" in client.view(("model-name", "age"), view=named["view"])["problem"]
    for edit in (("model-add", "Fare"), ("positive-one", "0")):
        assert option(client.view(edit, view=named["view"]), "cutoff") == []


def test_what_was_said_of_a_model_does_not_pass_to_the_next_with_its_old_name(client):
    said = ("name", ["label", "Model 1", "First"]), ("cutoff", "0.5"), ("beforehand", ["Model 1", "0.5", "yes"])
    answer = client.view(*AGE_AND_SEX, *said, ("model-name", "Basics"), *AGE_AND_SEX)
    assert option(answer, "score") == ["Fare", "Basics", "Model 1"]
    assert (option(answer, "fixed_before"), option(answer, "label")) == ([["Basics", "0.5"]], [])


def test_a_column_leaves_the_model_when_it_gets_another_role(client):
    answer = client.view(*AGE_AND_SEX, ("outcome", "Sex"), ("positive-one", "male"))
    assert answer["drawn"] and option(answer, "model") == [["Model 1", "Age"]]
    answer = client.view(*AGE_AND_SEX, ("model-add", "Fare"), ("remove-score", "Fare"))
    assert ["Model 1", "Fare"] in option(answer, "model")


def test_another_table_has_no_model(client):
    answer = client.view(("data", client.upload(b"y,x\n0,1\n1,2\n0,3\n1,4")), view=client.view(*AGE_AND_SEX)["view"])
    assert answer["drawn"] and option(answer, "model") == [] and answer["props"]["model-field"]["hidden"]


def test_a_refused_model_stays_editable(client):
    rows = [f"{int(at < 5)},{at * 7 % 11},{'abcdefg'[at % 7]}" for at in range(30)]
    data = client.upload("\n".join(["y,x,ward", *rows]).encode())
    refused = client.view(("data", data), ("combine", ""), ("model-add", "x"), ("model-add", "ward"))
    assert "only 5 subjects" in refused["problem"] and not refused["props"]["model-field"]["hidden"]
    assert "Remove Model 1" in text(refused, "remedies")
    assert client.view(("model-drop", "ward"), view=refused["view"])["drawn"]


def test_counts_refuse_a_model_at_once(client):
    answer = client.view(("count", "Pclass"), ("combine", ""))
    assert "table of counts" in answer["problem"] and answer["drawn"] and answer["props"]["model-field"]["hidden"]


@pytest.mark.parametrize(
    ("classes", "names"),
    [
        (ANIMALS, None),
        (["cat", "big cat", "fox"], ["P(cat)", "probBigCat", "fox_score"]),
        (range(1, 21), [f"p{number}" for number in range(1, 21)]),
    ],
)
def test_a_column_for_each_class_opens_against_the_rest(client, classes, names):
    answer = client.view(("data", client.upload(predictions(classes, names, predicted=classes))))
    expected = dict(zip(map(str, classes), names or ["p_cat", "p_dog", "p_fox"], strict=True))
    assert answer["drawn"] and option(answer, "outcome") == "kind"
    assert dict(option(answer, "class_score")) == expected


def test_numbered_readers_are_not_taken_for_classes(client):
    rows = [f"{at % 2},{at % 3 + 1},{at + 3},{at * 7 % 11},{at * 5 % 13}" for at in range(30)]
    data = client.upload("\n".join(["disease,grade,score1,score2,score3", *rows]).encode())
    assert option(client.view(("data", data)), "outcome") == "disease"
    assert option(client.view(("data", data), ("outcome", "grade")), "class_score") == []


def test_unmatched_classes_are_asked_for_and_can_change_places(client):
    data = client.upload(predictions(ANIMALS, ["p_cat", "b", "c"]))
    asked = client.view(("data", data), ("outcome", "kind"), ("each-class", ""))
    assert asked["asks"] and "score for dog?" in text(asked, "questions")
    done = client.view(("class-score", ["dog", "c"]), ("class-score", ["fox", "b"]), view=asked["view"])
    assert done["drawn"] and not done["asks"]
    swapped = client.view(("class-column-1", "b"), ("active", "b"), view=done["view"])
    assert dict(option(swapped, "class_score")) == {"cat": "p_cat", "dog": "b", "fox": "c"}
    assert swapped["props"]["roc-title"]["children"] == "dog against the rest"
    binary = client.view(("two-classes", ""), view=swapped["view"])
    assert option(binary, "class_score") == [] and binary["props"]["auc"] == swapped["props"]["auc"]


def test_more_than_twenty_classes_are_refused_in_words(client):
    data = client.upload(predictions(range(21)))
    assert "has 21 classes" in client.view(("data", data), ("outcome", "kind"), ("each-class", ""))["problem"]


def test_another_outcome_drops_the_classes(client):
    data = client.upload(predictions(ANIMALS, sick=[0, 1]))
    answer = client.view(("data", data), ("outcome", "sick"), ("score", "p_dog"))
    assert answer["drawn"] and (option(answer, "score"), option(answer, "class_score")) == (["p_dog"], [])


@pytest.fixture(params=["model", "compare"])
def shown(request, client):
    """A view of two models or of three classes, on the tab that reports them."""
    if request.param == "model":
        return client.view(*AGE_AND_SEX, *AGE_AND_SEX, ("model-add", "Parch"), ("tab", "model"))
    return client.view(("data", client.upload(predictions(ANIMALS))), ("active", "p_dog"), ("tab", "compare"))


def test_a_link_opens_whole(client, shown):
    opened = client.view(("data", f"link:{client.share(view=shown['view'])['key']}"))
    for id in ("auc", "auc-range", "auc-note", "roc-title", "column-rows"):
        assert opened["props"][id] == shown["props"][id]
    assert client.ask("tab", view=opened["view"])["props"] == client.ask("tab", view=shown["view"])["props"]


def test_every_tab_and_export_works(client, shown):
    for tab in shown["tabs"]:
        assert "problem" not in client.ask("tab", view=shown["view"], edits=[("tab", tab)])
    assert "src" in client.ask("export", view=shown["view"])["props"]["export-preview"]
    files = {}
    for name in ("figure.svg", "report.html", "table.csv", "table.xlsx", "summary.csv", "methods.txt", "reproduce.zip"):
        response = client.session.post(f"{client.url}export/{name}", json={"view": shown["view"]}, timeout=60)
        assert response.ok, response.text
        files[name] = response.content
    assert (b"Odds ratios" if option(shown, "model") else b"Hand-Till") in files["report.html"]
    assert any(name.endswith("reproduce.py") for name in zipfile.ZipFile(io.BytesIO(files["reproduce.zip"])).namelist())
