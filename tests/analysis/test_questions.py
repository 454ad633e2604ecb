import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.ranking import ranked
from roc_core.analysis.spec import Spec
from roc_core.problem import Problem
from tests.tables.delimited.test_reader import table_of

SPEC = Spec().with_options(outcome="y", score=("s",))


def asked(cells, spec=SPEC):
    table = table_of("y,s\n" + "".join(f"{at % 2},{cell}\n" for at, cell in enumerate(cells.split())))
    try:
        analyze(table, spec)
    except Problem as problem:
        assert problem.questions
        return [question.answers[0].options[0][1][0][1] for question in problem.questions]
    return []


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1 2 3 999 9999 -9", ["-9", "999", "9999"]),
        ("45 60 88 99 999", ["999"]),
        ("-120 -99 4 5", []),
        ("<1 2 3 999.9", ["999.9"]),
        ("1 2 3 lost", []),
        ("1 2 3 4 lost Lost lost", ["lost"]),
        ("1 2 3 ND ND ND ND ND", ["ND"]),
    ],
)
def test_what_is_asked(cells, values):
    assert asked(cells) == values


def test_a_formula_asks_about_its_sources():
    assert asked("1 2 3 999", SPEC.with_options(score=("r",), derive=(("r", "log(s)"),))) == ["999"]


def test_all_are_asked_at_once_and_the_answers_settle_them():
    table = table_of("y,s\n1,1\n1,ND\n1,2\n2,3\n2,999\n2,4\n")
    with pytest.raises(Problem) as raised:
        analyze(table, SPEC)
    spec = SPEC
    assert len(raised.value.questions) == 3
    for question in raised.value.questions:
        spec = spec.with_options(**dict(question.answers[0].options))
    assert analyze(table, spec).active.summary.auc == 0


def test_missing_serves_an_outcome(command):
    assert command.curve("y,s\n0,1\n1,2\n9,3\n", "--missing", "y=9")["n_dropped"] == 1


def test_a_ranking_names_what_is_open():
    found = ranked(table_of("y,a,b\n0,1,1\n0,2,\n1,3,2\n1,999,3\n"), Spec().with_options(outcome="y"))
    assert (found.names, found.unclear) == (["b"], ["a"])
    assert found.column_notes == {"b": ['Left out 1 row where "b" is missing.']}
