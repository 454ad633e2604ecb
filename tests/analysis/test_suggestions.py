import pytest

from roc_core.analysis.count_columns import likely_count_columns
from roc_core.analysis.spec import Spec
from roc_core.analysis.suggestions import suggested
from tests.tables.delimited.test_reader import table_of


@pytest.mark.parametrize(
    ("top", "row", "score"),
    [
        ("Survived,Pclass,Age,Fare", "{y},3,{x}.5,{x}.25", ("Fare",)),
        ("Patient,futime,died", "{x},{x},{y}", ()),
        ("code,Follow-up (days),Sepsis,PCT\nID,days,0/1,ng/mL", "{at},{x},{y},{x} H", ("PCT",)),
    ],
)
def test_the_score(top, row, score):
    rows = [row.format(at=1001 + at, y=at % 2, x=at * 7 % 31) for at in range(30)]
    spec = suggested(Spec(), table_of("\n".join([top, *rows])))
    assert spec.study.outcome in ("Survived", "died", "Sepsis")
    assert spec.scores.columns == score


def test_a_weight_is_offered_only_in_a_table_of_counts():
    assert likely_count_columns(table_of("y,s,weight\n0,1,40\n0,2,9\n1,1,5\n1,2,30\n")) == ["weight"]
    assert likely_count_columns(table_of("y,s,weight\n0,1,40\n0,2,90\n1,3,55\n1,4,70\n")) == []
