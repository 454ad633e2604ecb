import pytest

from roc_core.cli.main import main


def test_a_percent_sign_is_printed_as_it_is(capsys):
    with pytest.raises(SystemExit):
        main(["analyze", "--help"])
    assert "though it has no % signs." in " ".join(capsys.readouterr().out.split())
