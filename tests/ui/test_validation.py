"""A validation set on the page: from a second file or from a column; a cutoff that moved; folds."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from roc_core.common import cache
from roc_core.store.records import configured_store
from roc_core.ui import answers, origins
from roc_core.ui.datasets import Datasets
from roc_core.ui.view import request_from
from tests.ui.buttons import press
from tests.ui.client import Client, at_cutoff
from tests.ui.cohorts import FIRST, SECOND, cells_at, csv

SPLIT = pd.concat([FIRST, SECOND]).assign(split=np.resize(["train", "train", "valid", "test", ""], 300))


def opened(client, frame, *edits):
    return client.view(("data", client.upload(csv(frame), "ward.csv")), ("score", ["marker"]), *edits)


def validated(client):
    second = client.upload(csv(SECOND), "later.csv")
    return opened(client, FIRST, ("test_file", second)), second


def held_cells(answer):
    return tuple(map(int, at_cutoff(answer, "held-tp", "held-fp", "held-tn", "held-fn")))


def cutoff(answer):
    return float(at_cutoff(answer, "cutoff")[0])


def test_a_second_file_is_judged_at_the_first_ones_cutoff(client):
    alone, (both, _) = opened(client, FIRST), validated(client)
    assert (cutoff(both), both["props"]["auc"]) == (cutoff(alone), alone["props"]["auc"])
    assert held_cells(both) == cells_at(SECOND, cutoff(alone))
    assert both["props"]["held-auc"]["children"] == f"{roc_auc_score(SECOND.outcome, SECOND.marker):.3f}"
    assert both["props"]["test_file-name"]["children"] == "later.csv"
    assert client.view(("test_file", None), view=both["view"])["view"] == alone["view"] | {"data": both["view"]["data"]}


def test_only_a_file_with_the_columns_in_use_is_offered(client):
    view = opened(client, FIRST)["view"]

    def is_offered(frame):
        return "props" in client.ask("offer", view=view, local={"second-file": client.upload(csv(frame))})

    assert is_offered(SECOND[["marker", "outcome"]].rename(columns=str.upper))
    assert not is_offered(SECOND.drop(columns="marker"))


def test_the_page_can_name_neither_a_path_nor_a_strangers_upload(client, api_server, tmp_path):
    (path := tmp_path / "private.csv").write_text(csv(SECOND))
    view, strangers = opened(client, FIRST)["view"], Client(api_server.url).upload(csv(SECOND))
    for name in (str(path), f"file:{path}", f"upload:{path}", "example:titanic", strangers):
        edited = client.view(("test_file", name), view=view)
        assert (edited["option"], edited["view"]) == ("test_file", view)
        forged = client.view(view=view | {"spec": view["spec"] | {"test_file": name}})
        assert (forged["option"], forged["drawn"]) == ("test_file", False)


def test_a_deleted_validation_file_says_so_and_can_be_dropped_again(client):
    both, second = validated(client)
    assert client.post("delete", second).ok
    gone = client.view(view=both["view"])
    assert "The validation file is no longer here" in gone["problem"]
    assert gone["names"] == list(FIRST)  # With none, the page's lists would drop what is chosen in them.
    assert press(client, gone, "remedies", "Clear “Validation file”")["props"]["auc"] == both["props"]["auc"]
    assert "props" in client.ask("offer", view=gone["view"], local={"second-file": client.upload(csv(SECOND))})


@pytest.mark.parametrize("deleted", [0, 1])
def test_deleting_either_upload_frees_what_came_from_both(deleted):
    datasets = Datasets(configured_store(), "b" * 32)
    keys = [datasets.uploads.add("t.csv", [csv(frame).encode()]) for frame in (FIRST, SECOND)]
    edits = [["data", f"upload:{keys[0]}"], ["test_file", f"upload:{keys[1]}"], ["derive", ["t", "-marker", "score"]]]
    assert answers.view(request_from({"edits": edits}), datasets)["drawn"]
    assert any(all(key in repr(source) for key in keys) for source in cache.source_keys())
    datasets.uploads.delete(keys[deleted])
    origins.release_outdated()
    assert keys[deleted] not in repr(cache.source_keys())


def test_a_link_holds_both_sets(client, api_server):
    both, second = validated(client)
    link = client.share(view=both["view"])["key"]
    assert client.post("delete", second).ok
    shared = Client(api_server.url).view(("data", f"link:{link}"))
    assert (held_cells(shared), shared["props"]["auc"]) == (held_cells(both), both["props"]["auc"])
    assert second not in json.dumps(shared)


def test_exports_name_the_file_and_not_its_key(client):
    both, second = validated(client)
    words = shlex.split(client.ask("export", view=both["view"])["props"]["export-command"]["children"])
    assert (words[2], words[words.index("--test-file") + 1]) == ("ward.csv", "later.csv")
    report = client.session.post(f"{client.url}export/report.html", json={"view": both["view"]}).text
    assert "later.csv" in report
    assert second.partition(":")[2] not in report


def test_a_column_of_three_sets_and_blanks_is_asked_about(client):
    asked = opened(client, SPLIT, ("test-column", "split"))
    assert (asked["asks"], asked["drawn"]) == (True, False)
    assert "blank in 60 rows" in asked["problem"]
    answer = press(client, asked, "questions", "Train on “train”, validate on “valid”")
    assert tuple(map(int, at_cutoff(answer, "tp", "fp", "tn", "fn"))) == cells_at(
        SPLIT.query("split == 'train'"), cutoff(answer)
    )
    assert held_cells(answer) == cells_at(SPLIT.query("split == 'valid'"), cutoff(answer))
    both = client.view(("test-value", ["valid", "test"]), view=answer["view"])
    assert held_cells(both) == cells_at(SPLIT.query("split in ('valid', 'test')"), cutoff(answer))
    moved = client.view(("train-value", ["train", "valid"]), view=both["view"])["props"]
    assert (moved["train-value"]["value"], moved["test-value"]["value"]) == (["train", "valid"], ["test"])
    assert client.view(("test-column", None), view=both["view"])["drawn"]


def test_a_column_of_two_sets_needs_no_question_and_they_can_swap(client):
    answer = opened(client, SPLIT.query("split in ('train', 'test')"), ("test-column", "split"))
    assert (answer["drawn"], answer["props"]["train-value"]["value"]) == (True, ["train"])
    swapped = client.view(("test-value", ["test", "train"]), view=answer["view"])["props"]
    assert (swapped["train-value"]["value"], swapped["test-value"]["value"]) == (["test"], ["train"])


@pytest.mark.parametrize("edit", [("prevalence", "2"), ("cost_ratio", "20"), ("min_sensitivity", "99")])
def test_a_cutoff_that_moved_says_so_and_can_be_kept(client, edit):
    before = opened(client, FIRST, ("criterion", "accuracy"))
    after = client.view(edit, ("tab", "cutoff"), view=before["view"])
    (old,), (new,) = at_cutoff(before, "cutoff"), at_cutoff(after, "cutoff")
    new = "above all values" if new == "inf" else new
    assert after["props"]["cutoff-moved"]["children"][0] == f"The cutoff moved from {old} to {new}. "
    kept = press(client, after, "cutoff-moved", f"Keep {old}")
    assert (cutoff(kept), kept["own"], kept["props"]["cutoff-moved"]["children"]) == (float(old), True, [])
    assert kept["view"]["spec"][edit[0]] == after["view"]["spec"][edit[0]]


def test_a_cutoff_that_stayed_says_nothing(client):
    assert opened(client, FIRST, ("min_sensitivity", "1"))["props"]["cutoff-moved"]["children"] == []


def test_folds_show_their_mean_and_refuse_groups(client):
    frame = FIRST.assign(fold=np.arange(len(FIRST)) % 4)
    answer = opened(client, frame, ("fold", "fold"))
    aucs = [roc_auc_score(own.outcome, own.marker) for _, own in frame.groupby("fold")]
    said = json.dumps(answer["props"]["urgent"])
    assert f"{np.mean(aucs):.3f} (" in said
    assert f"{np.std(aucs, ddof=1):.3f}" in said
    refused = client.view(("group", "fold"), view=answer["view"])
    assert refused["problem"] == "Folds cannot be combined with groups."
    assert client.view(("group", None), view=refused["view"])["view"] == answer["view"]


def test_counts_with_fractions_are_refused_without_a_flag(client):
    refused = opened(client, FIRST.assign(w=1.5), ("count", "w"))
    assert "whole number" in refused["problem"]
    assert "--" not in refused["problem"]
