import numpy as np
import pandas as pd
import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.comparisons import Comparisons
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import changed
from roc_core.report.verdict import verdict
from tests.tables.delimited.test_reader import table_of

ROWS = np.arange(120)
Y = ROWS % 2
NOISE = np.random.default_rng(1).normal(size=(3, len(ROWS)))
GOOD = 2 * Y + NOISE[0]
IS_EARLY = ROWS < 40
COLUMNS = {
    "y": Y,
    "good": GOOD,
    "twin": 2 * GOOD,
    "near": GOOD + 0.3 * NOISE[1],
    "weaker": GOOD + NOISE[1],
    "noise": NOISE[2],
    # `gappy` has only the early rows, where `uneven` is perfect.
    "gappy": np.where(IS_EARLY, Y + NOISE[0], np.nan),
    "uneven": np.where(IS_EARLY, 9 * Y - 4, NOISE[2] - Y),
    "part": np.where(IS_EARLY, "early", "late"),
}


def compared(*scores, **options):
    spec = changed(Spec(), outcome="y", score=scores, **options)
    return Comparisons.shown(analyze(table_of(pd.DataFrame(COLUMNS).to_csv(index=False)), spec))


def said(*scores, **options):
    return str(verdict(compared(*scores, **options)))


@pytest.mark.parametrize(
    ("scores", "options", "parts"),
    [
        (["good"], {}, ["good has an AUC of 0.9", "95% CI"]),
        (["noise", "good"], {}, ["good has the highest AUC", "It beats noise by 0."]),
        (["good", "near", "noise"], {}, ["beats noise", "its lead over near", "could be chance (Holm-adjusted)."]),
        (["good", "twin"], {}, ["good and twin have the same AUC"]),
        (["noise", "good", "twin"], {}, ["good and twin share the highest", "As for good, it beats noise"]),
        (["gappy", "uneven"], {}, ["gappy has the highest", "each pair shares, it loses to uneven"]),
        (["uneven"], {"group": "part"}, ["group early has the highest AUC, 1.000", "beats late"]),
        (["good", "noise"], {"fold": "part"}, ["With the folds pooled, good has"]),
        (["uneven", "good"], {"test": [("part", "early")]}, ["the validation set, uneven has"]),
        (["uneven", "good"], {"test": [("part", "early")], "judge_on": "choosing"}, ["the training set, good has"]),
        (
            ["noise"],
            {"model": [("both", "good"), ("both", "noise")], "test": [("part", "early")], "judge_on": "choosing"},
            ["both has the highest", "not tested against noise, since these rows flatter"],
        ),
    ],
)
def test_the_verdict(scores, options, parts):
    text = said(*scores, **options)
    assert [part for part in parts if part not in text] == [], text


def test_a_lead_that_only_holm_rejects_could_be_chance():
    (test,) = compared("good", "weaker").between_scores
    level = 1 - 1.5 * test.p  # `twin` repeats the test, so Holm doubles its p.
    assert "beats" in said("good", "weaker", confidence=level)
    assert "could be chance" in said("good", "weaker", "twin", confidence=level)
