"""Random options on random tables: a result or a clear refusal, and the same one in every view.

`TEST_SEEDS=100-500 pytest tests/random_studies` runs that range in place of the usual seeds.
"""

import os

import pytest

from roc_core.analysis.spec_format import dumped
from roc_core.report.row_tables import VERDICTS
from roc_core.ui.app import create_app
from tests.random_studies.checks import check_study

# Quick ones that have every design between them. Choose again after a change to the tables or options.
USUAL_SEEDS = {
    "result": [7, 9, 24, 49, 51, 63, 64, 68, 89, 529],
    "question": [76],
    "refusal": [15, 17, 23, 44, 78],
}
QUICKEST_SEED = 62


def cases():
    if asked := os.environ.get("TEST_SEEDS"):
        first, _, last = asked.partition("-")
        return [(seed, None) for seed in range(int(first), int(last or first) + 1)]
    return [(seed, answer) for answer, seeds in USUAL_SEEDS.items() for seed in seeds]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROC_STORE", str(tmp_path_factory.mktemp("store")))
        return create_app().server


@pytest.mark.parametrize(("seed", "expected"), cases())
def test_every_view_gives_the_same_answer(seed, expected, tmp_path, server):
    answer = check_study(seed, tmp_path, server.test_client())
    assert expected in (answer, None)


@pytest.mark.parametrize(
    ("target", "fault", "complaint"),
    [
        ("report.row_tables.VERDICTS", [*VERDICTS[3::-1], *VERDICTS[4:]], "The rows and JSON differ"),
        ("report.sections.auc.with_interval", lambda _: "0.123 (0.100–0.200)", "The report and JSON differ"),
        ("ui.panels.curve.fixed", lambda _: "0.123", "The page and JSON differ"),
        ("ui.panels.readout.rows_used", lambda *_: "nan rows", "shows 'nan rows'"),
        ("analysis.snapshot.dumped", lambda spec: dumped(spec) | {"confidence": 0.7}, "The link and JSON differ"),
    ],
    ids=["rows", "report", "page", "wording", "link"],
)
def test_a_fault_in_one_view_is_noticed(target, fault, complaint, tmp_path, server, monkeypatch):
    monkeypatch.setattr(f"roc_core.{target}", fault)
    with pytest.raises(AssertionError, match=complaint):
        check_study(QUICKEST_SEED, tmp_path, server.test_client())
