import json
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import oracles
from tests.servers import TITANIC, serving_files

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
FARE = ("--outcome", "Survived", "--score", "Fare")
CELLS = ("tp", "fp", "tn", "fn")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_small_cases(command, case):
    content = case["text"].encode(case.get("encoding", "utf-8"))
    if "refuse" in case:
        said = command.refusal(content, *case["args"]).lower()
        assert [word for word in case["refuse"] if word not in said] == []
        return
    result = command(content, *case["args"])
    for path, want in case["expect"].items():
        got = reduce(lambda part, step: part[int(step) if step.isdigit() else step], path.split("."), result)
        if isinstance(want, dict) and "mentions" in want:
            assert want["mentions"] in " ".join(got)
        elif isinstance(want, dict):
            assert got == pytest.approx(want["near"], abs=want["within"])
        else:
            assert got == pytest.approx(want, abs=1e-9)


def test_the_summary_from_a_real_process():
    arguments = [sys.executable, "-m", "roc_core", "analyze", TITANIC, *FARE]
    printed = subprocess.check_output(arguments, env={"LC_ALL": "C", "PYTHONUTF8": "0"}).decode()
    assert "Fare: AUC 0.692 (95% CI 0.656–0.726)" in printed
    assert "Predicts Survived = 1 when Fare ≥ 11.1333" in printed
    assert "true positive 266, false positive 261, false negative 76, true negative 288" in printed


@given(oracles.samples(), oracles.directions, st.booleans())
def test_a_printed_cutoff_typed_back_gives_the_same_table(command, rows, direction, strict):
    text = "y,s,n\n" + "".join(f"{y},{s!r},{n}\n" for y, s, n in rows)
    options = ["--count", "n", *["--strict"] * strict, *["--lower", "s"] * (direction == "lower")]
    chosen = command.curve(text, *options)["cutoff"]
    typed = command.curve(text, *options, "--cutoff", chosen["shown"])["cutoff"]
    expected = oracles.table_at(oracles.expanded(rows), float(chosen["shown"]), chosen["rule"])
    assert tuple(chosen[cell] for cell in CELLS) == tuple(typed[cell] for cell in CELLS) == expected


def test_long_cutoffs_are_rounded_only_where_no_row_is_passed(command):
    assert command.curve("y,s\n0,0.1\n1,0.12345678912\n")["cutoff"]["shown"] == "0.123456"
    assert command.curve("y,s\n0,0.12345678901\n1,0.12345678912\n")["cutoff"]["shown"] == "0.1234567891"


def test_every_row_is_used_or_counted(command):
    result = command(TITANIC, "--outcome", "Survived", "--score", "Age", "--where", "Sex=male")
    curve = result["curves"][0]
    assert (result["n_filtered"], result["n_rows"]) == (314, 577)
    assert (curve["n_positive"], curve["n_negative"], curve["n_dropped"]) == (93, 360, 124)
    assert 'Left out 124 rows where "Age" is missing.' in result["notes"]
    assert any("switch the direction" in note for note in result["notes"])


def test_filters_on_one_column_add_up_and_on_two_narrow(command):
    assert command(TITANIC, *FARE, "--where", "Pclass=1", "--where", "Pclass=2")["n_rows"] == 400
    assert command(TITANIC, *FARE, "--where", "Pclass=1", "--where", "Sex=FEMALE")["n_rows"] == 94
    assert command("y,s,a=b\n0,1,c=d\n1,2,c=d\n1,0,e\n", "--where", "a=b=c=d")["n_rows"] == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--cutoff", "abc"], '"abc"'),
        (["--cutoff", "nan"], '"nan"'),
        (["--cutoff", "1,234"], '"1,234"'),
        (["--where", "Sex"], "COLUMN=VALUE"),
        (["--where", "Sex=other"], "female (314 rows)"),
        (["--where", "Sex=male", "--where", "Name=Bonnell, Miss. Elizabeth"], "No row"),
        (["--lower", "Age"], "not one of the scores"),
        (["--positive", "1", "--negative", "1"], "both"),
        (["--count", "Fare"], "7.25"),
        (["--count", "Sex"], '"male"'),
        (["--score", "Name"], "not numbers"),
        (["--score", "Survived"], "both the outcome"),
        (["--frobnicate"], "--frobnicate"),
    ],
)
def test_bad_options_name_the_cause(command, arguments, said):
    assert said in command.refusal(TITANIC, *FARE, *arguments)


def test_paths_that_are_no_file(command, tmp_path):
    assert "No such file" in command.refusal(tmp_path / "absent.csv")
    assert "directory" in command.refusal(tmp_path)


def test_the_command_may_fetch_from_loopback(command):
    with serving_files({"/t.csv": TITANIC.read_bytes()}) as (address, _):
        assert command.curve(f"{address}/t.csv", *FARE)["cutoff"]["tp"] == 266


def test_a_plain_file_does_not_wait_for_pandas_and_leaves_it_importable():
    arguments = ["analyze", str(TITANIC), "--outcome", "Survived", "--score", "Age"]
    code = f"""import atexit, sys
atexit.register(lambda: print("pandas" in sys.modules, __import__("pandas").__name__))
sys.argv[1:] = {arguments!r}
from roc_core.__main__ import run
run()"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False pandas\n")
