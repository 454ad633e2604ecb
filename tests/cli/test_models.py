import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from tests.cli.markers import CLASSES, analysed, markers, run
from tests.report.writers.test_design_scripts import unpacked

AWKWARD = 'a `b` "c"'


def test_the_printed_formula_gives_the_fitted_probabilities(command):
    rows, options = markers(), ("--model", "m", "s", AWKWARD, "crp", "--test", "split=test")
    _, folder = unpacked(command, rows.to_csv(index=False), *options)
    fitted = pd.read_csv(folder / "rows.csv")["m (predicted)"]
    text = command.text(rows.to_csv(index=False), *options)
    formula, low = re.search(r"is: (1 / .*)", text)[1], re.search(r'For "crp", enter (\S+) for', text)[1]
    entered = rows.assign(crp=rows.crp.replace("<2", low)).to_csv(index=False)
    _, folder = unpacked(command, entered, "--derive", f"p={formula}", "--score", "p")
    assert pd.read_csv(folder / "rows.csv")["p"].to_numpy() == pytest.approx(fitted.to_numpy(), abs=1e-8)


def test_separated_classes_get_firths_fit(command):
    columns = {"y": [0] * 6 + [1] * 6, "a": [*range(1, 7), *range(8, 14)], "b": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]}
    result = analysed(command, pd.DataFrame(columns), "--model", "m", "a", "b", "--methods", command.folder / "m.txt")
    (model,) = result["models"]
    found = [model["intercept"], *(term["coefficient"] for term in model["terms"])]
    assert found == pytest.approx([-4.100271, 0.737591, -0.199619], abs=1e-4)
    assert "fewer than 10 for each term" in " ".join(result["notes"])
    assert "Firth D." in (command.folder / "m.txt").read_text("utf-8")


def test_each_rule_is_stated(command):
    rows = markers().assign(twice=lambda own: 2 * own.s, same=1)
    rows.loc[[0, 1], "t"] = np.nan
    rows.loc[3, "arm"] = "new"
    result = analysed(command, rows, "--model", "m", "s", "twice", "same", "t", "arm", "crp", "--test", "split=test")
    assert [term["name"] for term in result["models"][0]["terms"]] == ["s", "t", "arm = b", "crp"]
    notes = " ".join(result["notes"])
    for said in (
        'leaves out "twice"',
        'leaves out "same"',
        '2 rows where "t" is missing',
        '1 row where "arm" is "new"',
    ):
        assert said in notes
    assert '"crp" beyond a limit as the nearest measured one' in notes


def test_the_values_trained_on_are_named(command):
    options = "--score", "s", "--test", "split=valid"
    everything = analysed(command, markers(), *options)
    assert everything["trained_on"] == ["test", "train", ""]
    assert '"split" is "test", "train" or blank' in " ".join(everything["notes"])
    curve = analysed(command, markers(), *options, "--train", "split=train")["curves"][0]
    assert curve["n_positive"] + curve["n_negative"] == 64


def test_a_second_file_is_described_as_such(command):
    rows, second, methods = markers(), command.folder / "second.csv", command.folder / "m.txt"
    rows[rows.arm == "b"].to_csv(second, index=False)
    apart = analysed(
        command, rows[rows.arm == "a"], "--model", "m", "s", "t", "--test-file", second, "--methods", methods
    )
    together = analysed(command, rows, "--model", "m", "s", "t", "--test", "arm=b")
    assert (apart["curves"], apart["models"]) == (together["curves"], together["models"])
    assert "a second file" in methods.read_text("utf-8")


def test_folds_against_scikit_learn(command):
    rows = markers()
    result = analysed(command, rows, "--score", "s", "--score", "t", "--fold", "fold")
    s, t = (np.array([roc_auc_score(own.y, own[name]) for _, own in rows.groupby("fold")]) for name in "st")
    folds = result["curves"][0]["folds"]
    assert [*folds["aucs"], folds["auc"]["estimate"], folds["sd"]] == pytest.approx([*s, s.mean(), s.std(ddof=1)])
    assert [test["difference"]["estimate"] for test in result["fold_comparisons"]] == pytest.approx([(s - t).mean()])


def test_each_curve_has_its_own_class(command):
    rows = markers()
    result = analysed(command, rows, *CLASSES, "--report", command.folder / "r.html")
    for curve, name in zip(result["curves"], ("cat", "dog", "eel"), strict=True):
        assert curve["class"] == name
        assert curve["auc"]["estimate"] == pytest.approx(roc_auc_score(rows.kind == name, rows[f"p_{name}"]))
    called = rows[["p_cat", "p_dog", "p_eel"]].idxmax(axis=1).str[2:]
    assert result["multiclass"]["confusion_matrix"] == confusion_matrix(rows.kind, called).tolist()
    assert "paired test" not in (command.folder / "r.html").read_text("utf-8")
    assert "Predicts kind = eel when p_eel" in command.text(rows.to_csv(index=False), *CLASSES, "--score", "p_cat")


def test_gaps_between_groups_are_newcombes(command):
    # His example of 56/70 against 48/80.
    text = "y,s,g,n\n1,1,a,56\n1,0,a,14\n1,1,b,48\n1,0,b,32\n0,0,a,9\n0,1,a,1\n0,0,b,3\n0,1,b,7\n"
    (gap,) = command(text, "--group", "g", "--count", "n", "--cutoff", 1)["group_gaps"]
    assert (gap["first"], gap["second"], gap["flagged"]["estimate"]) == (1, 2, pytest.approx(57 / 80 - 55 / 90))
    assert gap["sensitivity"]["interval"] == pytest.approx([0.0524, 0.3339], abs=1e-4)
    assert gap["specificity"]["interval"] == pytest.approx([0.1705, 0.8090], abs=1e-4)


MODEL, TIME = ("--model", "m", "s"), ("--time", "days", "--horizon", 10)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((*MODEL, *TIME), "cannot be fitted to follow-up"),
        ((*MODEL, "--count", "days"), "table of counts"),
        ((*MODEL, "--fold", "fold"), "has its own"),
        ((*MODEL, "y"), "outcome cannot be one of"),
        ((*MODEL, "ward"), "a model takes up to 20"),
        ((*MODEL, "--lower", "m"), "direction is fixed"),
        ((*MODEL, "--where", "ward=Ward1", "--where", "ward=Ward2"), "smaller class has only"),
        (("--model", "m", "arm", "--where", "arm=a"), "nothing to fit"),
        (("--model", "s", "t"), "a name that no column has"),
        ([word for name in "abcd" for word in ("--model", name, "s")], "Up to 3 models"),
        ((*CLASSES, *TIME), "cannot be combined with follow-up"),
        ((*CLASSES, "--fold", "fold"), "cannot be combined with folds"),
        ((*CLASSES, *MODEL), "other scores or models"),
        (CLASSES[:-1], "three classes or more"),
        (("--score", "s", "--fold", "fold", *TIME), "Folds cannot be combined with follow-up"),
        (("--score", "s", "--fold", "fold", "--group", "arm"), "Folds cannot be combined with groups"),
        (("--score", "s", "--train", "split=train"), "validation set's column"),
        (("--score", "s", "--train", "split=test", "--test", "split=test"), "both the training set and"),
    ],
)
def test_refusals_name_their_cause(command, options, said):
    status, message = run(command, markers(), *options)
    assert status == 2
    assert said in message


def test_a_class_with_no_complete_row_leaves_only_the_averages_undefined(command):
    rows = "y,a,b,c,set\nx,3,1,1,0\ny,1,3,1,0\nz,1,1,3,0\nx,3,2,1,1\ny,2,3,1,1\nz,1,,3,1\nz,1,2,,1\nz,,2,3,1\n"
    classes = [f"--class-score={pair}" for pair in ("x=a", "y=b", "z=c")]
    found = command(rows, *classes, "--score=a", "--test=set=1")
    assert (found["multiclass"]["macro"]["estimate"], found["test"]["multiclass"]) == (1, None)
    assert 'The average AUCs are undefined in the validation set: no row of class "z"' in " ".join(found["notes"])
