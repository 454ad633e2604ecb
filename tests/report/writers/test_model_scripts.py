import runpy
import shlex
import zipfile

import numpy as np
import pytest

from tests.cli.cohort import CLUSTERS, WEIGHTS
from tests.cli.markers import CLASSES, analysed, markers
from tests.report.writers.test_design_scripts import figures_of, printed, printed_figures
from tests.report.writers.test_scripts import run_r

MODELS = ("--score", "s", "--model", "small", "s", "--model", "large", "s", 'a `b` "c"', "crp")
STUDIES = {
    "models": (*MODELS, "--derive", "sure=y * 10 + t / 9", "--model", "separated", "sure"),
    "models in a design": (*MODELS, *CLUSTERS, *WEIGHTS),
    "validated models": (*MODELS, "--test", "split=valid", "--train", "split=train"),
    "folds": ("--score", "s", "--score", "t", "--lower", "t", "--fold", "fold", *WEIGHTS),
    "classes": (*CLASSES, "--group", "arm", "--test", "split=test"),
}


def check(output, result):
    assert printed_figures(output) == pytest.approx(figures_of(result))
    models = result["models"]
    coefficients = [c for own in models for c in (own["intercept"], *(term["coefficient"] for term in own["terms"]))]
    assert printed(r"coefficient (\S+)", output) == pytest.approx(sorted(coefficients), rel=1e-5)
    assert printed(r"apparent area (\S+)", output) == pytest.approx(sorted(own["apparent_auc"] for own in models))
    assert printed(r"saved ones by (\S+)", output) == pytest.approx([0] * len(models), abs=1e-6)
    folds = [[own["folds"]["auc"]["estimate"], own["folds"]["sd"]] for own in result["curves"] if own["folds"]]
    assert printed(r"folds (\S+), SD (\S+)", output) == pytest.approx(np.array(sorted(folds)))
    sets = [own["multiclass"] for own in (result, result["test"]) if result["multiclass"]]
    averages = sorted([own[name]["estimate"] for name in ("macro", "weighted", "hand_till")] for own in sets)
    assert printed(r"macro (\S+) weighted (\S+) Hand-Till (\S+)", output) == pytest.approx(np.array(averages))


@pytest.mark.parametrize("study", STUDIES)
def test_the_command_python_and_r_give_the_same_numbers(command, capsys, study):
    result = analysed(command, markers(), *STUDIES[study], "--reproduce", command.folder / "r.zip")
    with zipfile.ZipFile(command.folder / "r.zip") as archive:
        archive.extractall(folder := command.folder / "r")
    again = analysed(command, folder / "rows.csv", *shlex.split((folder / "command.sh").read_text())[3:-1])
    assert figures_of(again) == pytest.approx(figures_of(result))
    intervals = [np.array([curve["auc"]["interval"] for curve in own["curves"]]) for own in (again, result)]
    assert intervals[0] == pytest.approx(intervals[1])
    runpy.run_path(str(folder / "reproduce.py"))["plt"].close("all")
    check(capsys.readouterr().out, result)
    output = run_r(folder, "survey" if "--weight" in STUDIES[study] else "pROC")
    check(output, result)
    ratios = [test["chi_square"] for test in result["model_tests"] if not test["is_wald"]]
    assert printed(r"chi-square (\S+)", output) == pytest.approx(ratios)
