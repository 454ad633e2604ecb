import json
import re
import shlex

import pytest

import roc_core
from roc_core.cli.main import main
from roc_core.common.options import flag
from roc_core.stats.planning.assumptions import OPTIONS
from tests.servers import ROOT

MANUAL = (ROOT / "docs/planning.md").read_text("utf-8")


def test_json_has_procs_size_rounded_up_and_equals_the_api(capsys):
    assert main(["plan", "--auc", "0.75", "--ratio", "4", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["n_positive"], found["n_negative"]) == (13, 49)
    assert found == roc_core.plan(auc=0.75, ratio=4).to_dict()


def test_a_shortfall_is_said(capsys):
    assert main(["plan", "--auc", "0.7"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("You need 64 subjects (32 positive and 32 negative).")
    assert "gives 31 positive and 31 negative" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Expected AUC is needed to show an AUC above a null. (--auc)"),
        ("--auc 0.5", "must be higher than the null. (--auc)"),
        ("--auc 0.3", "give 1 minus the AUC. (--auc)"),
        ("--auc 1", "from 0.5 to 0.999"),
        ("--auc nan", "from 0.5 to 0.999"),
        ("--auc 0.8 --power 80", "from 50% to 99%. (--power)"),
        ("--auc 0.8 --ratio 0", "(--ratio)"),
        ("--auc 0.8 --against 0.8", "two equal AUCs"),
        ("--auc 0.8 --margin 0.1", "Comparator's AUC is needed"),
        ("--auc 0.75 --against 0.8 --margin 0.05", "must be above 0.05. (--margin)"),
        ("--auc 0.8 --width 0.1 --power 0.9", "Power has no part"),
        ("--sensitivity 0.9", "Interval width is needed"),
        ("--auc 0.500001", "over 100,000,000 subjects"),
    ],
)
def test_impossible_plans(arguments, message, capsys):
    assert main(["plan", *arguments.split()]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("options", "message"), [({"auc": "0.8"}, r"a number.*\(auc=\)"), ({"area": 1}, "no option")])
def test_wrong_keywords(options, message):
    with pytest.raises(roc_core.Problem, match=message):
        roc_core.plan(**options)


def test_every_option_is_described():
    assert [
        name for name in OPTIONS if f"`{flag(name)}" not in MANUAL or f"`{name}`" not in roc_core.plan.__doc__
    ] == []


def test_the_manuals_commands_run():
    commands = re.findall(r"^roc-explorer (plan .*)", MANUAL, re.MULTILINE)
    assert {main(shlex.split(command, comments=True)) for command in commands} == {0}
