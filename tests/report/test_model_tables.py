from tests.cli.cohort import COHORT


def test_the_table_of_aucs_names_the_set_as_the_user_does(command):
    text = command.text(COHORT, "--model", "m", "s", "t", "--test", "arm=b", "--label", "validation=Leeds cohort")
    assert "AUC in the Leeds cohort (95% CI)" in text
    assert "validation" not in text.lower()
