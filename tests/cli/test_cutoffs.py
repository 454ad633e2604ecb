import pytest

from tests.cli.test_analyze import FARE
from tests.servers import TITANIC

SPLIT = "y,s,part\n0,0.1,a\n1,0.12345678912,a\n1,0.9,\n0,0.1234565,b\n1,0.11,b\n1,0.8,b\n1,,b\n"


def test_held_out_rows_get_the_frozen_cutoff(command):
    curve = command.curve(SPLIT, "--test", "part=b", "--min-sensitivity", "0.9")
    chosen, held = curve["cutoff"], curve["test"]["cutoff"]
    assert (curve["n_positive"], curve["test"]["n_positive"], curve["test"]["n_dropped"]) == (2, 2, 1)
    assert (chosen["value"], held["value"], held["tp"], held["fp"]) == (0.12345678912, 0.12345678912, 1, 0)
    assert chosen["shown"] == "0.1234567"  # Six digits would pass a held-out row.
    assert [c["constraints"]["min_sensitivity"]["holds"] for c in (chosen, held)] == [True, False]
    assert "minimum sensitivity of 90% is broken" in command.text(SPLIT, "--test", "part=b", "--min-sensitivity", "0.9")
    assert "among the training set's rows" in command.refusal(SPLIT, "--test", "part=a", "--test", "part=b")


def test_only_a_chosen_cutoff_is_validated(command):
    validation = command.curve(TITANIC, *FARE, "--validate")["validation"]
    assert validation["cutoff_interval"][0] < 11.1333 < validation["cutoff_interval"][1]
    assert 0.69 < validation["sensitivity"]["estimate"] < 0.74
    result = command(TITANIC, *FARE, "--validate", "--cutoff", "10")
    assert (result["curves"][0]["validation"], "no out-of-bag" in " ".join(result["notes"])) == (None, True)


def test_the_summary_says_what_binds_and_what_it_costs(command):
    text = command.text(TITANIC, *FARE, "--min-specificity", "0.8", "--prevalence", "0.002", "--grey-zone", ".9", ".9")
    assert "binds. Without it, the cutoff would be 11.1333, and the Youden index 0.302 instead of 0.232." in text
    assert "Of 1,000 people, 2.0 are positive: 0.8 are found and 1.2 missed." in text
    assert "Ruled in   Fare ≥ 49.5 " in text
    assert "are raw counts. Share and Risk are reweighted to a prevalence of 0.2%." in text


def test_the_confidence_level_reaches_every_interval(command):
    options = ("--auc-interval", "bootstrap", "--partial", "specificity", "0.8", "1", "--validate")
    narrow, wide = (command.curve(TITANIC, *FARE, *options, "--confidence", level) for level in (0.8, 0.99))
    for part in (
        lambda c: c["auc"]["interval"],
        lambda c: c["partial_auc"]["standardized_interval"],
        lambda c: c["cutoff"]["lr_positive"]["interval"],
        lambda c: c["validation"]["sensitivity"]["interval"],
    ):
        assert part(wide)[0] < part(narrow)[0] < part(narrow)[1] < part(wide)[1]


def test_a_small_class_is_said(command):
    rows = "y,s,n\n0,1,100\n1,2,{}\n"
    options = ("--count", "n", "--auc-interval", "logit")
    assert ["too few" in command.notes(rows.format(n), *options) for n in (30, 31)] == [True, False]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--min-ppv", "90"],
        ["--max-flagged", "nan"],
        ["--prevalence", "0"],
        ["--cost-ratio", "-1"],
        ["--confidence", "95"],
        ["--resamples", "999999999"],
        ["--seed", "-1"],
        ["--criterion", "luck"],
        ["--partial", "specificity", "1", "0.8"],
        ["--partial", "0.1", "0.2", "sensitivity"],
        ["--partial", "ppv", "0.1", "0.2"],
        ["--grey-zone", "95", "95"],
    ],
)
def test_values_out_of_range_name_their_option(command, arguments):
    assert arguments[0] in command.refusal(TITANIC, *FARE, *arguments)


def test_a_grey_zone_beyond_an_infinite_score_is_undefined(command):
    found = command("y,s\n1,3\n1,2\n0,1\n0,inf\n", "--grey-zone", 1, 1)
    assert found["curves"][0]["grey_zone"] is None
    assert '"s" has no grey zone' in " ".join(found["notes"])
