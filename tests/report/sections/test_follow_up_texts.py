import pandas as pd
import pytest

from roc_core.analysis.horizon_words import horizon_words
from roc_core.analysis.spec import Spec
from tests.cli.cohort import COHORT, COMPETING, FOLLOW_UP


@pytest.mark.parametrize(
    ("column", "horizon", "words"),
    [("Follow-up (years)", 1, "1 year"), ("os_months", 2.5, "2.5 months"), ("holiday", 3, "time 3")],
)
def test_a_horizon_takes_its_unit_from_the_column(column, horizon, words):
    assert horizon_words(Spec().with_options(time=column), horizon) == words


def test_the_classes_name_the_horizon_shown(command):
    assert "Predicts status = 2 by 30 days when" in command.text(COHORT, *FOLLOW_UP, "--active-horizon", 30)


def test_the_report_has_every_horizon_and_both_charts(command, tmp_path):
    command.text(COHORT, *COMPETING, "--report", tmp_path / "r.html")
    report = (tmp_path / "r.html").read_text("utf-8")
    wanted = ("For s at 10 days", "For s at 30 days", "Blanche P", "Cumulative incidence", "At risk", "against time")
    assert [words for words in wanted if words not in report] == []


def test_the_table_of_cutoffs_has_each_horizon_and_its_rows(command, tmp_path):
    curves = command(COHORT, *FOLLOW_UP, "--table", tmp_path / "t.csv")["curves"]
    table = pd.read_csv(tmp_path / "t.csv").set_index(["horizon", "cutoff"])
    for curve in curves:
        row = table.loc[curve["horizon"], curve["cutoff"]["value"]]
        assert row["tp"] == pytest.approx(curve["cutoff"]["tp"])
        assert (row.tp_rows + row.fn_rows, row.fp_rows + row.tn_rows) == (curve["n_positive"], curve["n_negative"])
