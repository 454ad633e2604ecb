"""Setting a table up: questions, scores, the study design, derived columns, layouts and typed counts."""

import json

import pytest

from tests.ui.buttons import buttons, press

WARD = "status,marker,other,age\n" + "".join(
    f"{'ill' if i % 2 else 'well'},{'ND' if i % 10 == 0 else i + 9 * (i % 2)},{i * 7 % 11},{20 + i}\n"
    for i in range(40)
)
READY = [("positive-one", "ill"), ("score", ["other"])]


def then(client, answer, *edits):
    return client.view(*edits, view=answer["view"])


def spec(answer, *names):
    return [answer["view"]["spec"][name] for name in names]


@pytest.fixture
def ward(client):
    return client.view(("data", client.upload(WARD, "ward.csv")))


def test_questions_are_answered_with_buttons_and_can_be_taken_back(client, ward):
    assert ward["props"]["setup-title"]["children"] == "Two questions about ward.csv"
    one_left = press(client, ward, "questions", "Below every measured value")
    done = press(client, one_left, "questions", "ill (20 rows)")
    assert (one_left["asks"], done["asks"], done["drawn"]) == (True, False, True)
    assert spec(done, "below", "positive") == [[["marker", "ND"]], ["ill"]]
    data_tab = client.ask("tab", view=done["view"], edits=[("tab", "data")])
    again = then(client, done, *buttons(data_tab["props"]["given"]["children"])["Change"])
    assert (again["asks"], spec(again, "below")) == (True, [[]])


def test_a_repeatable_option_gains_an_answer_once(client, ward):
    edits = [("answer", json.dumps([["missing", [["marker", word]]]])) for word in ("ND", "x", "ND")]
    assert spec(then(client, ward, *edits), "missing") == [[["marker", "ND"], ["marker", "x"]]]


@pytest.mark.parametrize("edit", [("answer", "{"), ("answer", '[["nothing", 1]]'), ("split", "x"), ("derive", [])])
def test_a_malformed_edit_changes_nothing(client, edit):
    before = client.view()
    after = then(client, before, edit)
    assert (bool(after["problem"]), after["view"]) == (True, before["view"])


def test_columns_are_offered_when_none_is_chosen(client, ward):
    bare = then(client, ward, ("outcome", None), ("score", []))
    done = press(client, press(client, bare, "questions", "status"), "questions", "age")
    assert spec(done, "outcome", "score") == ["status", ["age"]]


def test_only_a_suggested_score_is_replaced(client, ward):
    assert spec(then(client, ward, ("score", "age"), ("score", "other")), "score") == [["age", "other"]]
    assert spec(then(client, ward, ("keep-score", ""), ("score", "age")), "score") == [["marker", "age"]]
    rows = client.view(("score", "Pclass"))["props"]["column-rows"]["rows"]
    assert [(row["name"], row["isActive"], bool(row["caution"])) for row in rows] == [
        ("Fare", False, False),
        ("Pclass", True, True),
    ]


def test_only_a_file_with_the_same_columns_keeps_the_settings(client, ward):
    ready = then(client, ward, *READY, ("footer_rows", "1"))
    same = then(client, ready, ("cutoff", "3"), ("data", client.upload(WARD + "ill,1,1,1\n")))
    assert spec(same, "positive", "score", "cutoff", "footer_rows") == [["ill"], ["other"], [["other", "3"]], None]
    other = then(client, ready, ("data", client.upload(WARD.replace("age", "years"))))
    assert spec(other, "positive", "score") == [[], ["marker"]]


@pytest.mark.parametrize(
    ("id", "option", "expected"),
    [
        ("outcome", "outcome", "age > 40"),
        ("group", "group", "age > 40"),
        ("where-column", "where", [["age > 40", "true"]]),
    ],
)
def test_a_measurement_is_split_where_the_user_says(client, ward, id, option, expected):
    asked = then(client, ward, *READY, (id, "age"), ("tab", "curve"))
    assert (asked["asks"], asked["props"]["split-at"]["value"]) == (True, "39.5")
    assert "one side" in then(client, asked, ("split", [option, "age", ">", "400"]))["problem"]
    split = then(client, asked, ("split", [option, "age", ">", "40"]))
    assert (split["drawn"], split["asks"], spec(split, option)) == (True, False, [expected])
    removed = then(client, split, ("remove-derived", "age > 40"))
    assert not any(spec(removed, option, "derive"))


def test_a_formula_is_checked_and_cannot_be_removed_from_under_another(client):
    assert "Fare" in client.ask("check", edits=[("derive", ["x", "Fair * 2", "score"])])["problem"]
    made = client.view(("derive", ["twice", "Fare * 2", ""]), ("derive", ["", "twice + 1", "score"]))
    assert (made["active"], made["props"]["auc"]["children"]) == ("twice + 1", "0.692")
    refused = then(client, made, ("remove-derived", "twice"))
    assert (bool(refused["problem"]), refused["view"]) == (True, made["view"])


def test_a_column_for_each_class_is_picked_by_hand(client):
    asked = client.view(("data", client.upload("a,b,c\n1.5,2.5,9\n3.5,4.5,7\n")), ("pick-classes", ""))
    done = press(client, press(client, asked, "questions", "b"), "questions", "a")
    assert (done["props"]["auc"]["children"], done["asks"]) == ("0.750", False)


def test_subjects_in_columns(client):
    data = client.upload("sample,s1,s2,s3,s4\noutcome,0,0,1,1\nscore,1,3,2,4\n")
    assert client.view(("data", data), ("transpose", True))["props"]["auc"]["children"] == "0.750"


def typed(client, rows):
    return client.session.post(client.url + "counts", json={"rows": rows}).json()


@pytest.mark.parametrize("grades", ["54321", "12345", ["sure, very", "likely", "maybe", "unlikely", "no"]])
def test_typed_grades_give_the_auc_of_hanley_and_mcneil(client, grades):
    reply = typed(client, list(zip(grades, ["33", "11", "2", "2", "3"], ["2", "11", "6", "6", "33"], strict=True)))
    assert client.view(("data", reply["data"]), *reply["edits"])["props"]["auc"]["children"] == "0.893"


@pytest.mark.parametrize(
    ("last", "said"),
    [
        (["b", "1.5", "2"], "whole number"),
        (["A", "1", "2"], "Two results"),
        (["b", "0", "2"], "Nobody"),
        (["", "", ""], "two results or more"),
    ],
)
def test_bad_counts_are_explained(client, last, said):
    assert said in typed(client, [["a", "0", "1"], last])["problem"]
