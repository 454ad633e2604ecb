import re
import runpy
import shlex
import zipfile

import numpy as np
import pandas as pd
import pytest

from tests.cli.cohort import CLUSTERS, COHORT, COMPETING, WEIGHTS, cohort
from tests.cli.test_analyze import CELLS
from tests.report.writers.test_scripts import run_r

SCORES = ("--score", "s", "--score", "t")
DESIGNS = {
    "clusters": (*CLUSTERS, *SCORES, "--group", "arm"),
    "follow-up": (*COMPETING, *SCORES),
    "all": (*COMPETING, *CLUSTERS, *WEIGHTS, *SCORES, "--lower", "t", "--test", "arm=b"),
}


def unpacked(command, text, *options):
    result = command(text, *options, "--reproduce", command.folder / "r.zip")
    with zipfile.ZipFile(command.folder / "r.zip") as archive:
        archive.extractall(command.folder / "r")
    return result, command.folder / "r"


def parts_of(result):
    return [part for curve in result["curves"] for part in (curve, curve["test"]) if part]


def figures_of(result):
    return np.array(sorted([p["auc"]["estimate"], *(p["cutoff"][cell] for cell in CELLS)] for p in parts_of(result)))


def printed(pattern, output):
    return np.array(sorted(np.array(re.findall(pattern, output), float).tolist()))


def printed_figures(output):
    return printed(r"AUC (\S+); \S+ \S+: tp (\S+) fp (\S+) tn (\S+) fn (\S+)", output)


@pytest.mark.parametrize("design", DESIGNS)
def test_python_and_the_command_give_the_same_numbers(command, capsys, design):
    result, folder = unpacked(command, COHORT, *DESIGNS[design])
    runpy.run_path(str(folder / "reproduce.py"))["plt"].close("all")
    assert printed_figures(capsys.readouterr().out) == pytest.approx(figures_of(result))
    again = command(folder / "rows.csv", *shlex.split((folder / "command.sh").read_text())[3:-1])
    assert figures_of(again) == pytest.approx(figures_of(result))
    variances = [[part["auc"]["variance"] for part in parts_of(own)] for own in (again, result)]
    assert variances[0] == pytest.approx(variances[1])


@pytest.mark.parametrize("design", DESIGNS)
def test_r_gives_the_same_numbers(command, design):
    result, folder = unpacked(command, COHORT, *DESIGNS[design])
    output = run_r(folder, "survey", *(["riskRegression"] if design == "follow-up" else []))
    assert printed_figures(output) == pytest.approx(figures_of(result))
    errors = sorted([part["auc"]["variance"] ** 0.5, *part["auc"]["interval"]] for part in parts_of(result))
    assert printed(r"error (\S+); Wilson interval (\S+) to (\S+)", output) == pytest.approx(np.array(errors), abs=1e-6)
    tests = [*result["comparisons"], *(result["test"] or {}).get("comparisons", [])]
    assert not any(test["is_widened"] for test in tests if test["paired"])
    assert printed(r": p (\S+)", output) == pytest.approx(sorted(test["p"] for test in tests if test["paired"]))
    if design == "follow-up":
        assert printed(r"riskRegression: (\S+)", output) == pytest.approx(figures_of(result)[:, 0])


@pytest.mark.parametrize(("design", "package"), [((), "pROC"), (WEIGHTS, "survey")])
def test_r_has_an_interval_at_an_auc_of_one(command, design, package):
    result, folder = unpacked(command, "y,s,w\n0,1,1\n0,2,2\n0,3,3\n1,5,1\n1,6,2\n1,7,5\n", *design)
    output = run_r(folder, package)
    assert "Wilson interval {:.6f} to {:.6f}".format(*result["curves"][0]["auc"]["interval"]) in output
    assert "NaN" not in output


def test_clusters_are_anonymous_codes(command):
    _, folder = unpacked(command, COHORT, *CLUSTERS)
    assert not any("Ward" in path.read_text("utf-8") for path in folder.iterdir())
    codes = pd.read_csv(folder / "rows.csv")["cluster"].unique()
    assert codes.tolist() == list(range(1, len(codes) + 1))


def test_a_second_file_gives_the_same_numbers_in_the_command_python_and_r(command, capsys):
    frame, second = cohort(), command.folder / "second.csv"
    frame[100:][["t", "y", "s"]].to_csv(second, index=False)
    result, folder = unpacked(command, frame[:100].to_csv(index=False), *SCORES, "--test-file", second)
    assert len(parts_of(result)) == 4
    second.unlink()  # The bundle must stand alone.
    again = command(folder / "rows.csv", *shlex.split((folder / "command.sh").read_text())[3:-1])
    assert figures_of(again) == pytest.approx(figures_of(result))
    runpy.run_path(str(folder / "reproduce.py"))["plt"].close("all")
    assert printed_figures(capsys.readouterr().out) == pytest.approx(figures_of(result))
    assert printed_figures(run_r(folder, "pROC")) == pytest.approx(figures_of(result))
