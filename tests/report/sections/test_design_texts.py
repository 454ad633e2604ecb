import re

import pandas as pd

from roc_core.analysis.analysis import analyze
from roc_core.analysis.spec import Spec
from roc_core.report.readout import cell_text
from roc_core.report.writers.notes import data_notes
from tests.cli.cohort import CLUSTERS, COHORT, WEIGHTS, cohort
from tests.tables.delimited.test_reader import table_of


def methods(command, text, *options):
    command.text(text, *options, "--resamples", 20, "--methods", command.folder / "m.txt")
    return (command.folder / "m.txt").read_text("utf-8")


def test_an_assumed_cluster_can_be_undone():
    analysis = analyze(table_of(COHORT.replace("ward", "patient")), Spec().with_options(outcome="y", score=("s",)))
    (note,) = [note for note in data_notes(analysis) if note.kind == "cluster-assumed"]
    assert (note.remedy, note.edit) == ("Rows are independent", ("independent", "true"))


def test_notes_on_clusters(command):
    assert "cluster" not in command.notes(COHORT, *CLUSTERS)
    assert "validation sets share" in command.notes(COHORT, *CLUSTERS, "--test", "arm=b")
    assert "only 2 clusters" in command.notes(COHORT, "--cluster", "arm")
    rows = cohort()
    rows.loc[:2, "ward"] = None
    assert '"ward" is missing in 3 rows' in command.notes(rows.to_csv(index=False), *CLUSTERS)


def test_no_text_names_delong_under_a_design(command):
    options = (*CLUSTERS, *WEIGHTS, "--score", "s", "--score", "t", "--score", "days", "--group", "arm", "--validate")
    written = methods(command, COHORT, *options, "--band")
    assert "DeLong" not in written + command.text(COHORT, *options, "--resamples", 20)
    wanted = ("linearised variance", "resamples of whole clusters", "Dirichlet draws", "Korn EL", 'weights in "w"')
    assert [words for words in wanted if words not in written] == []


def test_the_guard_is_told_of_only_where_it_applied(command):
    few = pd.DataFrame({"y": [1] * 5 + [0] * 30, "s": range(35, 0, -1), "t": [*range(30, 20, -2), *range(30)]})
    scores = ("--score", "s", "--score", "t")
    assert "Zou GY" in methods(command, few.to_csv(index=False), *scores)
    assert "Zou GY" not in methods(command, COHORT, *scores)


def test_small_classes_get_a_caution_only_with_the_other_intervals(command):
    text = cohort().head(30).to_csv(index=False)
    assert "too few" not in command.notes(text, "--band", "--resamples", 20)
    assert "too few" in command.notes(text, "--auc-interval", "logit")
    assert "too few" in command.notes(text, "--band", "--band-interval", "bootstrap", "--resamples", 20)


def test_weighted_cells_say_so_beside_the_rows(command, tmp_path):
    printed = command.text(COHORT, *WEIGHTS, "--grey-zone", 0.95, 0.95, "--summary", tmp_path / "s.csv")
    assert 'weighted by "w"; it rests on 82 positive and 78 negative rows' in printed
    assert "Positive and Negative are weighted counts, and Share and Risk follow from them." in printed
    assert not re.search(r"\.\d{4}", printed)
    summary = pd.read_csv(tmp_path / "s.csv", index_col=0).iloc[:, 0]
    assert (summary["Positive, n"], "True positives, weighted" in summary) == ("82", True)
    assert list(map(cell_text, [1234, 1234.56, 0.004, -1e-14])) == ["1,234", "1,234.6", "0.004", "0.0"]
