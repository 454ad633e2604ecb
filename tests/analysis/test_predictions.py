import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roc_core
from roc_core.analysis.predictions import CellRows, Predictions
from roc_core.report.readout import CELLS
from tests.cli.cohort import COHORT, COMPETING, FOLLOW_UP


@given(st.lists(st.integers(0, 5), min_size=1, max_size=30), st.integers(0, 30), st.sampled_from([1.0, -1.0]))
def test_a_page_is_a_part_of_the_whole_order(scores, start, sign):
    everybody = np.ones(len(scores), bool)
    rows = CellRows(Predictions(np.array(scores, float), sign, everybody, everybody, everybody, ~everybody), "fn")
    order = sorted(range(len(scores)), key=lambda row: -sign * scores[row])
    assert rows.positions(slice(start, start + 4)).tolist() == order[start : start + 4]


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(3)
    y = random.integers(0, 2, 200)
    scores = np.where(random.random(200) < 0.1, np.nan, np.round(y + random.normal(size=200), 1))
    others = {"t": random.normal(size=200), "site": random.integers(1, 4, 200), "id": 2**60 + np.arange(200)}
    return pd.DataFrame({"y": y, "s": scores, **others, "cell": "mine"})


@pytest.mark.parametrize(
    "options",
    [{}, {"strict": True}, {"lower": "s", "cutoff": 0.3}, {"where": {"site": [1, 2]}}, {"test": {"site": 3}}],
    ids=str,
)
def test_cells_hold_what_the_table_counts(frame, options):
    analysis = roc_core.analyze(frame, outcome="y", score="s", **options)
    for counted, sets in zip(analysis.summary().to_dict("records"), ("training", "validation"), strict=False):
        for cell in CELLS:
            rows = analysis.rows(cell, sets=sets)
            assert len(rows) == counted[cell] and set(rows["cell_2"]) == {CELLS[cell].name}
            assert (rows["s"] - counted["cutoff"]).abs().is_monotonic_decreasing
            pd.testing.assert_frame_equal(rows[frame.columns], frame.iloc[rows["row"] - 1].reset_index(drop=True))
    every = analysis.rows()
    assert every["row"].tolist() == list(range(1, 201))
    assert [(every["cell_2"] == term.name).sum() for term in CELLS.values()] == analysis.summary()[
        [*CELLS]
    ].sum().tolist()
    assert (every["prediction"].isna() == (every["cell_2"] == "left out")).all()


def test_a_model_gives_its_own_score(frame):
    analysis = roc_core.analyze(frame, outcome="y", score="t", model={"both": ["s", "t"]})
    rows, counted = analysis.rows(), analysis.summary().iloc[1]
    assert roc_core.roc(rows["y"], rows["both"]).auc == pytest.approx(counted["auc"])
    assert (rows["cell (both)"] == "false positive").sum() == counted["fp"]


@pytest.mark.parametrize("design", [FOLLOW_UP, COMPETING])
def test_the_censored_are_in_no_cell(command, tmp_path, design):
    curves = command(COHORT, *design, "--rows", tmp_path / "rows.csv")["curves"]
    cells = pd.read_csv(tmp_path / "rows.csv").filter(like="cell (")
    for curve, (_, own) in zip(curves, cells.items(), strict=True):
        assert (own == "censored").sum() == curve["n_censored"] > 0
        assert own.isin(["true positive", "false negative"]).sum() == curve["n_positive"]
