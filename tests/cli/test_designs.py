import json

import numpy as np
import pandas as pd
import pytest

from tests.cli.cohort import CLUSTERS, COHORT, COMPETING, FOLLOW_UP, TIMES, WEIGHTS, cohort
from tests.servers import TITANIC


@pytest.mark.parametrize(
    ("design", "auc", "variance", "sensitivity"),
    [
        (CLUSTERS, 0.884771732333, 0.000716827529365, 0.817073170732),
        (WEIGHTS, 0.904917774997, 0.000687634073921, 0.839558314675),
        ((*CLUSTERS, *WEIGHTS), 0.904917774997, 0.000685748587531, 0.839558314675),
    ],
)
def test_against_the_jackknife_of_rs_survey(command, design, auc, variance, sensitivity):
    curve = command.curve(COHORT, *design, "--cutoff", 0)
    assert (curve["auc"]["estimate"], curve["cutoff"]["sensitivity"]["estimate"]) == pytest.approx((auc, sensitivity))
    assert curve["auc"]["variance"] == pytest.approx(variance, rel=0.1)
    assert (curve["n_positive"], curve["n_negative"], curve["cutoff"]["is_weighted"]) == (82, 78, "w" in design)


@pytest.mark.parametrize(
    ("design", "aucs", "errors"),
    [
        (FOLLOW_UP, [0.757695790304, 0.745013847154], [0.0468012173276, 0.0489649539764]),
        (COMPETING, [0.748292227755, 0.727854587006], [0.0463380995906, 0.0469358789538]),
    ],
)
def test_against_riskregression_and_survival(command, design, aucs, errors):
    curves = command(COHORT, *design)["curves"]
    assert [curve["horizon"] for curve in curves] == [10, 30]
    assert [curve["auc"]["estimate"] for curve in curves] == pytest.approx(aucs)
    assert [curve["auc"]["variance"] ** 0.5 for curve in curves] == pytest.approx(errors, rel=0.03)
    assert [curve["harrell_c"]["estimate"] for curve in curves] == pytest.approx([0.706953642384] * 2)
    assert {curve["n_positive"] + curve["n_negative"] + curve["n_censored"] for curve in curves} == {160}


def test_the_default_interval(command):
    auc = command.curve(TITANIC, "--outcome", "Survived", "--score", "Fare", "--auc-interval", "wilson")["auc"]
    assert command.curve(TITANIC, "--outcome", "Survived", "--score", "Fare")["auc"] == auc
    perfect = command.curve("y,s\n0,1\n0,2\n0,3\n0,4\n1,5\n1,6\n1,7\n")["auc"]
    assert (perfect["method"], perfect["interval"]) == ("wilson", pytest.approx([0.4385029682449545, 1]))


def test_repeated_ids_are_clusters_by_default(command):
    once = cohort().assign(patient=range(160))
    copied = pd.concat([once] * 4).to_csv(index=False)
    plain, assumed = command.curve(once.to_csv(index=False)), command(copied)
    curve = assumed["curves"][0]
    assert (plain["n_clusters"], curve["n_clusters"]) == (None, 160)
    assert '"patient" repeats: 640 rows come from 160 subjects' in " ".join(assumed["notes"])
    assert curve["auc"]["interval"] == pytest.approx(plain["auc"]["interval"], abs=0.001)
    independent = command.curve(copied, "--independent")
    assert independent["n_clusters"] is None
    assert np.ptp(independent["auc"]["interval"]) < 0.55 * np.ptp(plain["auc"]["interval"])
    assert "repeats" not in command.notes(copied, "--cluster", "patient")


def test_unit_weights_and_no_censoring_give_the_plain_result(command):
    rows = cohort()
    text = rows.assign(w=7.5, days=np.where(rows.y, 1, 9)).to_csv(index=False)
    plain = command.curve(text)
    for design in (WEIGHTS, ("--time", "days", "--horizon", 5, "--positive", 1, "--negative", 0)):
        curve = command.curve(text, *design)
        assert json.dumps([curve["auc"], curve["cutoff"]]) == json.dumps([plain["auc"], plain["cutoff"]])


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("y,s,w\n0,1,1\n0,2,-2\n1,3,1\n", WEIGHTS, '"w" is -2 in row 2'),
        ("y,s,w\n0,1,1\n0,2,1\n1,3,inf\n", WEIGHTS, '"w" is inf in row 3'),
        ("status,s,days\n0,1,5\n2,2,-1\n2,3,1\n", (*TIMES, "--horizon", 2), '"days" is -1 in row 2'),
        (COHORT, (*TIMES, "--horizon", 9000), "horizon 9000 cannot be used"),
        (COHORT, TIMES, "Choose a horizon"),
        (COHORT, ("--horizon", 10), "follow-up times"),
        (COHORT, (*WEIGHTS, "--count", "days"), "count column cannot be combined with sampling weights"),
        (COHORT, (*FOLLOW_UP, "--count", "y"), "count column cannot be combined with follow-up"),
        (COHORT, (*CLUSTERS, "--independent"), "both in clusters and independent"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(command, text, options, said):
    assert said in command.refusal(text, *options)


@pytest.mark.parametrize("design", [("--cluster", "family"), ("--weight", "w")])
def test_a_group_with_no_row_in_one_set_has_undefined_rates(command, design):
    rows = [(row % 2, row % 7, "ab"[row % 4 // 2], "train", row // 3, 1 + row % 3) for row in range(24)]
    rows += [(row % 2, row % 5, "abc"[row % 3], "test", 20 + row // 2, 1 + row % 4) for row in range(18)]
    table = "y,s,g,set,family,w\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    found = command(table, "--group", "g", "--test", "set=test", *design)
    (empty,) = (curve for curve in found["curves"] if curve["group"] == "c")
    assert (empty["n_positive"], empty["n_negative"], empty["auc"]["estimate"]) == (0, 0, None)
    assert "nan" not in command.text(table, "--group", "g", "--test", "set=test", *design).split()
