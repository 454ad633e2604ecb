import math

import pyarrow as pa
import pytest

from roc_core.analysis import columns
from roc_core.analysis.analysis import analyze
from roc_core.analysis.derived import prepared_table
from roc_core.analysis.probabilities import calibration_of
from roc_core.analysis.snapshot import restored, snapshot
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import loaded
from roc_core.problem import Problem
from roc_core.report.writers.bundled_command import command_for_rows
from roc_core.report.writers.methods import paragraphs
from tests.tables.delimited.test_reader import table_of

TABLE = "y,a,b c,sex,low\n0,1,2,F,<0.5\n0,2,0,m,1\n1,,4,f,2\n1,8,2,,>10\n"


def derived(formula):
    spec = Spec().with_options(derive=(("twice", "a * 2"), ("new", formula)))
    return [row[-1] for row in prepared_table(table_of(TABLE), spec).head]


@pytest.mark.parametrize(
    ("formula", "cells"),
    [
        ("a / `b c`", [0.5, "", "", 4]),
        ("-twice ^ 2 + 1", [-3, -15, "", -255]),
        ("log(`b c`)", [math.log(2), "", math.log(4), math.log(2)]),
        ("a ^ 0", [1, 1, "", 1]),
        ("sex = 'f' or a > 1", ["true", "true", "", ""]),
        ("(1 < a <= 2) + (not y)", [1, 2, "", 0]),
        ("low >= 0.5", ["false", "true", "true", "true"]),
        ("low > 20", ["false", "false", "false", ""]),
        ("2 / low", [">limit", 2, 1, "<limit"]),
        ("a * low", ["", 2, "", ""]),
    ],
)
def test_formulas(formula, cells):
    assert derived(formula) == cells


@pytest.mark.parametrize(
    "formula",
    ["a.real", "open('x')", "a[0]", "a # b", "-" * 900 + "a", "a+" * 600 + "a", "(" * 400, "1", "sex + 1", "a and y"],
    ids=lambda formula: formula[:10],
)
def test_what_is_no_formula_is_refused(formula):
    with pytest.raises(Problem, match="formula"):
        derived(formula)


def linked(analysis):
    about, data = snapshot(analysis)
    return about, analyze(restored(about, pa.BufferReader(data)), loaded(about["spec"]))


def test_a_link_holds_the_values_and_the_methods_the_formula():
    analysis = analyze(table_of(TABLE), Spec().with_options(outcome="y", score=("r",), derive=(("r", "low * 3"),)))
    about, again = linked(analysis)
    assert again.table.names == ["y", "r"]
    assert "low * 3" not in str(about) + command_for_rows(analysis)
    assert columns.numbers(again.table, "r").values.tolist() == [-1e300, 3, 6, 1e300]
    assert "low * 3" in paragraphs(analysis).methods


def test_a_link_keeps_percent_and_asks_nothing():
    spec = Spec().with_options(outcome="y", score=("s",))
    analysis = analyze(table_of("y,s\n0,0.1%\n1,0.9%\n"), spec)
    assert calibration_of(linked(analysis)[1].active).brier == pytest.approx((0.001**2 + 0.991**2) / 2)
    assert "--percent s" in command_for_rows(analysis)
    analysis = analyze(table_of("y,s\n0,1\n1,2\n1,999\n"), spec.with_options(measured=(("", "999"),)))
    assert linked(analysis)[1].active.summary.n_positive == 2
    assert "--measured s=999" in command_for_rows(analysis)
