import numpy as np
import pandas as pd
import pytest

from roc_core.cli.main import main
from tests.cli.test_analyze import FARE
from tests.servers import TITANIC

THREE = ("--score", "a", "--score", "b", "--score", "c", "--lower", "c")


def flat(value):
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in flat(item)]
    return [value]


def test_a_count_table_gives_the_same_as_its_rows(command):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=60)
    scores = {name: (rng.integers(1, 7, 60) + 2 * y) / 10 for name in "abc"}
    table = pd.DataFrame({"y": y, **scores, "g": rng.integers(2, size=60), "t": rng.integers(2, size=60)})
    counts = rng.integers(1, 6, 60)
    options = (
        *THREE,
        "--group",
        "g",
        "--test",
        "t=1",
        "--partial",
        "sensitivity",
        ".7",
        "1",
        "--validate",
        "--prevalence",
        ".1",
        "--resamples",
        200,
        "--rank",
    )
    counted = command(table.assign(n=counts).to_csv(index=False), *options, "--count", "n")
    expanded = command(table.loc[table.index.repeat(counts)].to_csv(index=False), *options)
    assert flat(counted | {"n_rows": 0}) == pytest.approx(flat(expanded | {"n_rows": 0}))
    assert [(c["score"], c["group"]) for c in counted["curves"]] == [(s, g) for s in "abc" for g in (None, "0", "1")]
    pairs = [(c["first"], c["second"], c["paired"]) for c in counted["test"]["comparisons"]]
    assert pairs == [(0, 3, True), (0, 6, True), (3, 6, True), (1, 2, False), (4, 5, False), (7, 8, False)]


def test_groups_with_one_class_or_no_value_break_nothing(command):
    text = "y,s,g\n0,1,b\n0,3,b\n1,2,b\n1,4,b\n1,9,10\n0,1,9\n0,2,9\n1,3,9\n1,1,9\n1,5,\n"
    result = command(
        text,
        "--group",
        "g",
        "--cutoff",
        "2",
        "--auc-interval",
        "bootstrap",
        "--band",
        "--grey-zone",
        ".9",
        ".9",
        "--partial",
        "specificity",
        "0",
        ".5",
    )
    assert [(c["group"], c["auc"]["estimate"]) for c in result["curves"][1:]] == [
        ("9", 0.625),
        ("10", None),
        ("b", 0.75),
    ]
    lonely = result["curves"][2]["cutoff"]
    assert (lonely["sensitivity"]["estimate"], lonely["specificity"]["estimate"]) == (1, None)
    assert [(c["first"], c["second"]) for c in result["comparisons"]] == [(1, 3)]
    assert '"g" is missing in 1 row' in " ".join(result["notes"])
    assert "one class" in command.text(text, "--group", "g", "--prevalence", "0.1")


def test_a_group_that_is_only_held_out(command):
    result = command(TITANIC, *FARE, "--group", "Embarked", "--test", "Embarked=Q", "--prevalence", "0.2")
    assert [(c["n_positive"], c["test"]["n_positive"]) for c in result["curves"]] == [
        (312, 30),
        (93, 0),
        (0, 30),
        (217, 0),
    ]


def test_each_score_has_its_own_cutoff(command):
    two = (TITANIC, *FARE, "--score", "Age")
    for given in (["--cutoff", "30", "--cutoff", "18"], ["--cutoff", "Age=18", "--cutoff", "30"]):
        assert [c["cutoff"]["value"] for c in command(*two, *given)["curves"]] == [30, 18]


def test_ranking_needs_no_score(capsys):
    assert main(["analyze", str(TITANIC), "--outcome", "Survived", "--rank"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[:3] for line in lines[2:4]] == [["Fare", "891", "0.692"], ["Pclass", "891", "0.319"]]
    assert ("flatters" in " ".join(lines), 'rows where "Age" is missing' in " ".join(lines)) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--group", "Age"], "limit is 20"),
        (["--group", "Survived"], "one class"),
        (["--score", "Age"] * 8, "Up to 8"),
        (["--score", "fare"], "twice"),
    ],
)
def test_refusals(command, arguments, said):
    assert said in command.refusal(TITANIC, *FARE, *arguments)
