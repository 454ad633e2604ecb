import math

import pytest

from roc_core.analysis import columns
from roc_core.problem import Problem
from tests.tables.delimited.test_reader import table_of


def read(*cells, delimiter="\t", other="x"):
    lines = (f'"{other}"{delimiter}"{cell}"' for cell in cells)
    return columns.numbers(table_of("\n".join([f"other{delimiter}s", *lines])), "s")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "-,25", "1.234", "1.234.567,8"], [1.5, -0.25, 1234, 1234567.8]),
        (["1.5", "1,234", "12,34,567.8"], [1.5, 1234, 1234567.8]),
        (["1 234,5", "1\u00a0000", "2\u202f000"], [1234.5, 1000, 2000]),
        (["1'234.5", "'7"], [1234.5, 7]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["0.123", "1.234", "1,234"], [0.123, 1.234, 1234]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["−1.5", "–2", "+3", " 4 "], [-1.5, -2, 3, 4]),
        (["1,5E-3", "2e+2"], [0.0015, 200]),
        (["-Inf", "Infinity", "∞", "0,5"], [-math.inf, math.inf, math.inf, 0.5]),
        (["-$5", "$-6", "($1,200.50)", "7"], [-5, -6, -1200.5, 7]),
        (["5,5 €", "1.200 €"], [5.5, 1200]),
        (["12.5 %", "0", "100%"], [12.5, 0, 100]),
        (["１２．５", "3"], [12.5, 3]),
    ],
)
def test_spellings(cells, values):
    assert read(*cells).values.tolist() == values


@pytest.mark.parametrize(
    "word", ["1-2", "1.2.3", "12,34,5", "10²", "5 mg daily", "1/2", "0x10", "1 2", "--1", "None", "2024-01-02"]
)
def test_what_only_looks_like_a_number_is_a_word(word):
    found = read("1.5", "2.5", word, " N/a ")
    assert (found.words, found.is_word.tolist()) == ((word,), [False, False, True, False])


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["1.234", "987"], '"1.234" could have a decimal mark'),
        (["1,234", "987"], '"1,234" could have a decimal mark'),
        (["1,5", "2.5", "1.234"], 'unclear what "1.234" means'),
        (["50%", "0.4"], "different scales"),
        (["$5", "€5"], "different scales"),
    ],
)
def test_what_goes_either_way_is_asked(cells, said):
    with pytest.raises(Problem, match=said):
        read(*cells)


def test_the_rest_of_the_file_settles_it(command):
    assert read("1.234", "987", other="2,5").values[0] == 1234
    assert read("1.234", "987", other="2.5").values[0] == 1.234
    assert read("1,234", "987", other="2.5", delimiter=",").values[0] == 1234
    assert "read with a decimal point" in read("1.234", "987", other="2.5", delimiter=";").notes[0]
    for slight in (
        lambda: read("1.234", "987", other="1,2", delimiter=","),
        lambda: read("<0.01", "1,100", delimiter=";"),
    ):
        with pytest.raises(Problem, match="decimal mark"):
            slight()
    assert read("1.234", "987", delimiter=",").values[0] == 1.234
    assert read("1,234", "987", delimiter=";").values[0] == 1.234
    for mark, value in [(".", 1.234), (",", 1234)]:
        assert command.curve("y\ts\n0\t1\n1\t1.234\n", "--decimal", mark)["cutoff"]["value"] == value


def test_a_column_is_judged_whole():
    assert read(*["1.234"] * 400_000, "1.234,5").values[[0, -1]].tolist() == [1234, 1234.5]


LIMITS = "y,s\n0,<0.01\n0,< 0.05\n0,0.03\n0,50\n1,0.2\n1,>50\n1,>50\n"


def test_results_beyond_a_limit(command):
    notes = command.notes(LIMITS)
    assert "2 results below a limit (<0.01 and <0.05)" in notes
    assert "1 measured value below 0.05" in notes
    assert command.curve(LIMITS)["auc"]["estimate"] == pytest.approx(11 / 12)
    for cutoff, tp, fp in [(">50", 2, 0), ("50", 2, 1), ("0.01", 3, 2), ("0.001", 3, 2), ("60", 2, 0), ("<0.05", 3, 4)]:
        found = command.curve(LIMITS, "--cutoff", cutoff)["cutoff"]
        assert (found["shown"], found["tp"], found["fp"]) == (cutoff, tp, fp)
    assert "when s is reported as >50" in command.text(LIMITS, "--cutoff", ">50")
    assert "when s is not reported as <0.05" in command.text(LIMITS, "--cutoff", "<0.05", "--strict")


GRADES = "y,s\n0,low\n0,Low\n0,mid\n1,mid\n1,high\n1,high\n1,unsure\n"


def test_scores_in_words(command):
    result = command(GRADES, "--levels", "low,mid,high")
    assert result["curves"][0]["cutoff"]["shown"] == "mid or above"
    assert 'Left out 1 row where "s" is not in the order given ("unsure").' in result["notes"]
    for cutoff in ("HIGH", "high or above"):
        assert command.curve(GRADES, "--levels", "s=low,mid,high", "--cutoff", cutoff)["cutoff"]["tp"] == 2
    assert "when s is below mid" in command.text(
        GRADES, "--levels", "low,mid,high", "--lower", "s", "--strict", "--cutoff", "mid"
    )
    assert '"hihg"' in command.refusal(GRADES, "--levels", "low,mid,hihg")
    assert "not a grade" in command.refusal(GRADES, "--levels", "low,mid,high", "--cutoff", "2")
    assert "in order" in command.refusal("y,s\n" + "0,0\n" * 9 + "1,1+\n1,2+\n")


def test_two_values_may_be_predicted_classes(command):
    assert "predicted classes" in command.notes("y,s\n0,0\n0,1\n1,1\n")
    assert command.curve("y,s\n0,no\n0,yes\n1,yes\n")["auc"]["estimate"] == 0.75


def test_labels_that_differ_only_in_spelling(command):
    result = command("y;s\n0;1\n0.0;2\n 1 ;3\n1,0;4\n1.00;5\n")
    assert (result["curves"][0]["n_negative"], result["curves"][0]["n_positive"]) == (2, 3)
    assert (
        command("y,s\nde\u0301ce\u0300s,2\nDÉCÈS,3\nvivant,1\n", "--positive", "décès")["curves"][0]["n_positive"] == 2
    )
    assert command("y;s\n1,00;1,5\n,00;0,5\n")["negative"] == ["0"]


def test_a_dash_is_a_grade_but_not_a_number(command):
    dipstick = "y,s\n-,-\n-,-\n-,-\n-,+\n+,+\n+,++\n+,+++\n+,-\n"
    assert command.curve(dipstick, "--levels=-,+,++,+++", "--positive", "+")["auc"]["estimate"] == 0.8125
    found = read("1.5", "-", "—")
    assert (found.n_words, str(found.values.tolist())) == (0, "[1.5, nan, nan]")


def test_limits_without_a_number(command):
    curve = command.curve("y,s\n0,<LOD\n0,BLQ\n1,3.1\n0,3.7\n1,> ULOQ\n1,<lod\n1,2\n")
    assert (curve["auc"]["estimate"], curve["n_dropped"]) == (pytest.approx(8 / 12), 0)
    assert "may bias" in command.notes("y,s\n0,1\n1,2\n1,14-15\n")


def test_a_typed_cutoff_that_goes_two_ways_is_asked_again(command):
    assert "plain number" in command.refusal("y,s\n0,0.05\n1,0.12\n", "--cutoff", "10%")
    assert "thousands" in command.refusal("y;s\n0;950,5\n1;1.200,0\n", "--cutoff", "1.000")
