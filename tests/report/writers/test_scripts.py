import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tests.cli.test_analyze import CELLS, FARE
from tests.servers import TITANIC


def printed_curves(output):
    found = re.findall(r"AUC ([\d.]+); \S+ \S+: tp (\d+) fp (\d+) tn (\d+) fn (\d+)", output)
    return sorted((round(float(auc), 9), *map(int, cells)) for auc, *cells in found)


@pytest.fixture(params=["plain", "awkward"])
def unpacked(request, command, tmp_path, awkward):
    result = command(*(awkward if request.param == "awkward" else (TITANIC, *FARE)), "--reproduce", tmp_path / "r.zip")
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(*words):
        done = subprocess.run(
            words, cwd=tmp_path / "r", env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, list(tmp_path.rglob("made"))) == (0, []), done.stderr
        return done.stdout

    return result, run


def curves_of(result):
    parts = [part for curve in result["curves"] for part in (curve, curve["test"]) if part]
    return sorted((round(p["auc"]["estimate"], 9), *(p["cutoff"][cell] for cell in CELLS)) for p in parts)


def test_the_python_script_and_the_command_give_the_same_numbers(unpacked, tmp_path):
    result, run = unpacked
    assert printed_curves(run(sys.executable, "reproduce.py")) == curves_of(result)
    assert (tmp_path / "r/roc-python.png").stat().st_size > 10_000
    again = json.loads(run("sh", "command.sh", "--json"))
    assert curves_of(again) == curves_of(result)
    assert sorted(c["p"] for c in again["comparisons"]) == pytest.approx(sorted(c["p"] for c in result["comparisons"]))


@functools.cache
def has_r_package(name):
    ask = ["Rscript", "-e", f'find.package("{name}")']
    return shutil.which("Rscript") and not subprocess.run(ask, capture_output=True).returncode


def run_r(folder, *packages):
    if not all(map(has_r_package, packages)):
        pytest.skip(f"needs Rscript with {' and '.join(packages)}")
    done = subprocess.run(["Rscript", "reproduce.R"], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_r_script_gives_the_same_numbers(unpacked):
    if not has_r_package("pROC"):
        pytest.skip("needs Rscript with pROC")
    result, run = unpacked
    output = run("Rscript", "reproduce.R")
    assert printed_curves(output) == curves_of(result)
    tests = [*result["comparisons"], *(result["test"] or {}).get("comparisons", [])]
    printed = sorted(tuple(map(float, pair)) for pair in re.findall(r": p (\S+) Holm (\S+)", output))
    assert np.ravel(printed) == pytest.approx(np.ravel(sorted((t["p"], t["p_adjusted"]) for t in tests)))
    assert "Wilson interval {:.6f} to {:.6f}".format(*result["curves"][0]["auc"]["interval"]) in output


def test_the_r_script_follows_the_interval_chosen(command, tmp_path):
    curve = command.curve(TITANIC, *FARE, "--auc-interval", "logit", "--reproduce", tmp_path / "r.zip")
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    assert "logit interval {:.6f} to {:.6f}".format(*curve["auc"]["interval"]) in run_r(tmp_path / "r", "pROC")


@pytest.mark.parametrize("method", ["wald", "logit"])
def test_the_r_script_has_numbers_at_an_auc_of_one(command, tmp_path, method):
    rows = "y,s,t\n" + "".join(f"{int(i > 5)},{i},{-i}\n" for i in range(14))
    options = ["--score=s", "--score=t", "--auc-interval", method, "--reproduce", tmp_path / "r.zip"]
    curves = command(rows, *options)["curves"]
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    output = run_r(tmp_path / "r", "pROC")
    assert not re.search(r"\bNaN?\b", output, re.IGNORECASE)
    assert all("interval {:.6f} to {:.6f}".format(*curve["auc"]["interval"]) in output for curve in curves)


@pytest.mark.parametrize("design", [(), ("--cluster", "who")])
def test_the_r_script_resamples_for_a_bootstrap_interval(command, tmp_path, design):
    rows = "y,s,who\n" + "".join(f"{i % 2},{i * 37 % 41 + 12 * (i % 2)},{i // 3}\n" for i in range(90))
    options = ["--auc-interval", "bootstrap", "--resamples", 500, *design, "--reproduce", tmp_path / "r.zip"]
    curve = command.curve(rows, *options)
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    ends = re.findall(r"bootstrap interval (\S+) to (\S+)", run_r(tmp_path / "r", "survey" if design else "pROC"))
    assert list(map(float, ends[0])) == pytest.approx(curve["auc"]["interval"], abs=0.03)


def test_the_bundled_command_keeps_names_and_what_was_prespecified(command, tmp_path):
    rows = "y,s\n" + "".join(f"{'ill' if i % 3 else 'well'},{['low', 'mid', 'high'][i % 7 // 3]}\n" for i in range(30))
    options = ["--positive=ill", "--levels=low,mid,high", "--cutoff=mid", "--fixed-before=s=mid", "--label=ill=Sepsis"]
    command.text(rows, *options, "--reproduce", tmp_path / "r.zip")
    zipfile.ZipFile(tmp_path / "r.zip").extractall(tmp_path / "r")
    words = shlex.split((tmp_path / "r/command.sh").read_text("utf-8"))[3:-1]
    assert "no effect" not in command.text(tmp_path / "r/rows.csv", *words, "--methods", tmp_path / "m.txt")
    text = (tmp_path / "m.txt").read_text("utf-8")
    assert "Sepsis (positive)" in text
    assert "specified before the data" in text
