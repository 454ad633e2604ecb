import io
import json

import pandas as pd
import pytest

import roc_core

TABLE = "y,s,t,set\n0,1,2,a\n1,2,1,a\n0,1,1,a\n1,3,3,a\n0,2,1,b\n1,1,2,b\n1,3,2,b\n"


def test_an_auc_that_reaches_the_least_passes(command):
    assert command.curve(TABLE, "--where", "set=a", "--fail-below", 1)["auc"]["estimate"] == 1


def test_a_lower_auc_fails_after_everything_is_written(command, tmp_path):
    rows = tmp_path / "rows.csv"
    status, out, err = command.run(
        TABLE, "--score", "t", "--score", "s", "--test", "set=b", "--fail-below", 0.6, "--json", "--rows", rows
    )
    assert (status, err) == (1, 'The AUC of "s" in the validation set is 0.5, below 0.6.\n')
    assert json.loads(out)["curves"] and rows.exists()


@pytest.mark.parametrize("least", [80, -0.1, "nan"])
def test_a_least_that_is_no_auc_is_refused(command, least):
    assert "from 0 to 1" in command.refusal(TABLE, "--fail-below", least)


def test_python_raises():
    frame = pd.read_csv(io.StringIO(TABLE))
    assert roc_core.analyze(frame, outcome="y", score="s", fail_below=0.7).summary()["auc"][0] > 0.7
    with pytest.raises(roc_core.AucTooLow, match=r"below 0\.9"):
        roc_core.analyze(frame, outcome="y", score="s", fail_below=0.9)
