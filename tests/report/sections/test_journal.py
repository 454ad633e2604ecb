"""The journal table, one-sided tests, the binormal fit and gains, on figures small enough to check by hand."""

import pandas as pd
import pytest

import roc_core
from tests.servers import ROOT

FRAME = pd.DataFrame({"y": [0, 0, 0, 0, 1, 1, 1, 1], "a": [1, 2, 3, 5, 4, 6, 7, 8], "b": [1, 4, 6, 7, 2, 3, 5, 8]})
EXTRAS = ["lr", "youden", "accuracy", "f1", "mcc", "odds_ratio", "gini", "ks", "median"]


def analysed(frame=FRAME, **options):
    return roc_core.analyze(frame, **{"outcome": "y", "score": "a", **options})


def text_of(analysis, tmp_path):
    return analysis.save(tmp_path / "methods.txt").read_text("utf-8")


def test_a_row_with_every_column():
    table = analysed(cutoff=5).journal_table(extra=EXTRAS, label={"a": "Lactate"}, unit={"a": "mmol/L"})
    row = {heading: text.partition(" (")[0] for heading, text in table.iloc[0].items() if heading != "p"}
    assert row == {
        "Score": "Lactate",
        "AUC (95% CI)": "0.938",
        "Positive when": "≥ 5 mmol/L",
        **dict.fromkeys(["Sensitivity", "Specificity", "PPV", "NPV", "Accuracy"], "75.0%"),
        **{"LR+": "3.00", "LR−": "0.33", "Youden index": "0.500", "F1": "0.750", "MCC": "0.500", "Odds ratio": "9.00"},
        **{"Gini": "0.875", "KS": "0.750", "Median (IQR), 1": "6.5", "Median (IQR), 0": "2.5"},
    }
    sizes, cutoff, prevalence, *_ = table.attrs["footnotes"]
    assert "4 positive and 4 negative" in sizes and "set by the analyst" in cutoff and "50.0%" in prevalence


def test_json_adds_to_the_auc_and_the_cutoff():
    (curve,) = analysed(cutoff=5).to_dict()["curves"]
    assert (curve["auc"]["estimate"], curve["gini"], curve["ks"]) == (15 / 16, 7 / 8, 0.75)
    assert (curve["auc"]["p"] < 0.05) == (curve["auc"]["interval"][0] > 0.5)
    assert (curve["cutoff"]["tp"], curve["cutoff"]["mcc"], curve["cutoff"]["odds_ratio"]["estimate"]) == (3, 0.5, 9)
    assert curve["median"] == {"positive": 6.5, "negative": 2.5}


def test_sets_and_groups_have_rows_even_without_subjects():
    frame = pd.concat([FRAME.assign(part="x", site=list("ABABABAC")), FRAME.assign(part="z", site="A")])
    table = analysed(frame, group="site", test={"part": "z"}).journal_table(extra=EXTRAS)
    assert table["site"].tolist() == ["All", "All", "A", "A", "B", "B", "C", "C"]
    assert table["Set"].tolist() == ["Training", "Validation"] * 4
    assert table["Positive when"].nunique() == 1 and table["Sensitivity"].iloc[-1] == "–"
    assert "applied unchanged to the validation set" in table.attrs["footnotes"][1]


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({"margin": 0}, "a was better than b"),
        ({"margin": 0, "confidence": 0.96}, "a was not shown to be better than b"),
        ({"margin": 0.1}, "a was non-inferior to b within 0.1"),
        ({"margin": 0.1, "score": ["b", "a"]}, "b was not shown to be non-inferior to a"),
    ],
)
def test_the_one_sided_verdict(options, verdict, tmp_path):
    assert verdict in text_of(analysed(**{"score": ["a", "b"], **options}), tmp_path)


def test_compare_takes_a_margin():
    assert roc_core.compare(FRAME["y"], FRAME[["a", "b"]], margin=0).pairs[0].p_margin == pytest.approx(0.0246, 1e-3)
    assert analysed(score=["a", "b"], margin=0).comparisons()["p_margin"][0] == pytest.approx(0.0246, 1e-3)
    with pytest.raises(roc_core.Problem, match="margin"):
        roc_core.compare(FRAME["y"], FRAME[["a", "b"]], margin=-0.1)


def test_the_binormal_fit_or_why_there_is_none(titanic_frame, tmp_path):
    fitted = roc_core.analyze(titanic_frame, outcome="Survived", score="Fare", smooth=True)
    auc = roc_core.roc(titanic_frame["Survived"], titanic_frame["Fare"]).binormal().auc.estimate
    assert fitted.to_dict()["curves"][0]["binormal"]["auc"]["estimate"] == auc
    assert f"The binormal AUC was {auc:.3f}" in text_of(fitted, tmp_path)
    apart = analysed(FRAME.assign(a=range(8)), smooth=True)
    assert apart.to_dict()["curves"][0]["binormal"] is None
    assert "No binormal curve could be fitted" in text_of(apart, tmp_path)


@pytest.fixture
def titanic_frame():
    return pd.read_csv(ROOT / "roc_core/examples/titanic.csv")


def test_deciles_are_printed_when_gains_are_asked_for():
    frame = pd.DataFrame({"y": [1, 1, 1, 0, 0, 1] + [0] * 14, "a": range(20, 0, -1)})
    assert "Decile" not in repr(analysed(frame))
    lines = [line.split() for line in repr(analysed(frame, chart="gains")).splitlines()]
    assert ["1", "19", "100.0%", "5.00", "50.0%", "5.00"] in lines
    assert ["3", "15", "50.0%", "2.50", "100.0%", "3.33"] in lines
