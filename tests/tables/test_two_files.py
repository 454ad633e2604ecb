import pytest

TRAINING = "y,s,extra\n0,1.1,1\n0,2.0,1\n0,2.4,1\n0,3.1,1\n0,4.4,1\n1,2.2,1\n1,3.6,1\n1,4.8,1\n1,5.5,1\n1,6.1,2\n"


@pytest.fixture
def second(tmp_path):
    def write(text):
        (tmp_path / "second.csv").write_text(text)
        return "--test-file", tmp_path / "second.csv"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "y,s\n0,1.5\n0,3.7\n1,3.5\n1,1200\n1,4\n",
        "Cohort B;;\nid;S ;Y\na;1,5;0\nb;3,7;0\nc;3,5;1\nd;1.200;1\ne;4;1\nTotal;1.212,7;3\n",
    ],
)
def test_the_cutoff_carries_over_however_the_second_file_is_saved(command, second, text):
    curve = command.curve(TRAINING, *second(text))
    assert (curve["cutoff"]["value"], curve["auc"]["estimate"]) == (3.6, 0.84)
    assert [curve["test"]["cutoff"][cell] for cell in ("tp", "fp", "tn", "fn")] == [2, 1, 1, 1]


def test_refusals(command, second):
    assert "none of the table's columns" in command.refusal(TRAINING, *second("a,b\n0,1\n1,2\n"))
    given = second("y,s\n0,1\n1,2\n")
    assert 'validation file has no column "extra"' in command.refusal(TRAINING, "--score", "extra", *given)
    assert "not both" in command.refusal(TRAINING, "--test", "extra=2", *given)
    assert "name of its own" in command.refusal(TRAINING, *given, "--table", given[1])


def test_a_reason_that_both_files_have_is_given_once(command, second):
    text = "y,s\n,mg/dL\n" + "".join(f"{row % 2},{row}\n" for row in range(12))
    assert "Left out 2 rows where the row under the names holds units." in command.notes(text, *second(text))
