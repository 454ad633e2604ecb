import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import roc_core

SCORES = [1, 3, 2, 4]


@pytest.mark.parametrize(
    "outcome",
    [
        [0, 0, 1, 1],
        (False, False, True, True),
        np.array([-1, -1, 1, 1]),
        np.array([0.0, 0.0, 1.0, 1.0], np.float32),
        np.array(["no", "No ", "YES", "yes"]),
        pd.Series(["control", "control", "case", "case"], index=[9, 3, 7, 1]),
        pd.Series(["negative", "negative", "positive", "positive"], dtype="category"),
        pd.Series([0, 0, 1, 1], dtype="Int64"),
        pd.Series([False, False, True, True], dtype="boolean"),
    ],
)
def test_conventional_outcomes_in_any_container(outcome):
    assert roc_core.roc(outcome, SCORES).auc == 0.75


def test_named_classes():
    assert roc_core.roc([2, 2, 1, 1], SCORES, positive=1).auc == 0.75
    assert roc_core.roc([0, 0, 1, 1], SCORES, positive=0).auc == 0.25
    assert roc_core.roc([False, False, True, True], SCORES, positive=True).auc == 0.75
    assert roc_core.roc([False, False, True, True], SCORES, positive=0).auc == 0.25
    assert roc_core.roc(np.array([1.0, np.nan, 0, np.nan]), SCORES).n_dropped == 2
    curve = roc_core.roc([*"aabcz"], [*SCORES, 0], positive=["b", "c"], negative="a")
    assert (curve.auc, curve.n_dropped) == (0.75, 1)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_missing_values_are_left_out_and_counted(gap):
    curve = roc_core.roc([0, 0, 1, 1, gap, 1], pd.Series([*SCORES, 9, gap], dtype="Float64"))
    assert (curve.auc, curve.n_dropped) == (0.75, 2)


@pytest.mark.parametrize(
    ("outcome", "score", "keywords", "said"),
    [
        ([1, 1, 2, 2], SCORES, {}, "Choose which one is positive"),
        ([0, 1, 9, 1], SCORES, {"positive": 1}, r"9 \(1 row\)"),
        ([1, 1, 1, 1], SCORES, {}, "two classes"),
        ([0, 0, 1, 1], [1, 2, None, None], {}, "two classes"),
        ([], [], {}, "two classes"),
        ([0, 1], SCORES, {}, "2 rows"),
        ([0, 0, 1, 1], np.ones((4, 2)), {}, "shape"),
        ([0, 0, 1, 1], [*"abcd"], {}, "numbers"),
        ([0, 0, 1, 1], SCORES, {"direction": "auto"}, "higher"),
        ([0, 0, 1, 1], SCORES, {"counts": [1, 1.5, 1, 1]}, "1.5"),
        ([0, 0, 1, 1], SCORES, {"counts": [0, 0, 0, 0]}, "two classes"),
        ([0, 0, 1, 1], SCORES, {"counts": [1, 1e300, 1, 1]}, "limit"),
    ],
)
def test_bad_input_names_the_cause(outcome, score, keywords, said):
    with pytest.raises(ValueError, match=said):
        roc_core.roc(outcome, score, **keywords)


def test_importing_brings_no_heavy_library():
    code = "import sys, roc_core; print({'dash', 'matplotlib', 'pandas', 'scipy', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_masked_values_and_missing_times_are_missing():
    outcome = [0, 0, 1, 1, 0]
    for score in (np.ma.masked_equal([*SCORES, 99], 99), pd.to_timedelta([*SCORES, None], "D"), [*SCORES, pd.NA]):
        curve = roc_core.roc(outcome, score)
        assert (curve.auc, curve.n_dropped) == (0.75, 1)
    assert roc_core.roc(np.ma.array(outcome, mask=[0, 0, 0, 0, 1]), [*SCORES, 99]).auc == 0.75
    assert roc_core.roc(["False", "False", "True", "True"], SCORES, positive=True).auc == 0.75


def test_a_single_precision_score_reaches_its_own_cutoff():
    assert roc_core.roc([0, 1], np.float32([0.1, 0.7])).at(0.7).tp == 1


def test_polars_frames():
    frame = pl.DataFrame({"y": [0, 0, 1, 1], "n": [1, 1, 1, 1], "a": SCORES, "b": SCORES[::-1]})
    assert list(roc_core.compare(frame["y"], frame["a", "b"]).curves) == ["a", "b"]
    assert roc_core.rank(frame["y"], frame, counts=frame["n"])["auc"].to_dict() == {"a": 0.75, "b": 0.25}
    with pytest.raises(roc_core.Problem, match="by name"):
        roc_core.compare(frame["y"], [SCORES, SCORES])


def test_single_precision_is_the_same_on_every_route():
    scores = {"a": np.float32([0.1, 0.7, 0.7, 0.9]), "b": SCORES}
    assert roc_core.compare([0, 0, 1, 1], scores).curves["a"].at(0.7).tp == 2
    table = roc_core.count_table(pd.DataFrame({"y": [0, 0, 1, 1], **scores}), "y", "a")
    assert roc_core.roc(table["y"], table["a"], counts=table["count"]).at(0.7).tp == 2


def test_a_value_with_no_score_is_no_third_class(command):
    curve = roc_core.roc([0, 0, 1, 1, 9], [*SCORES, np.nan])
    same = command.curve("y,s\n0,1\n0,3\n1,2\n1,4\n9,\n")
    assert (curve.auc, curve.n_dropped) == (same["auc"]["estimate"], same["n_dropped"]) == (0.75, 1)
