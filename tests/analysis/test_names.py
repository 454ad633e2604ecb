import pytest

from roc_core.analysis.analysis import analyze
from roc_core.analysis.horizon_words import horizon_words
from roc_core.analysis.prespecification import prespecification_of
from roc_core.analysis.probabilities import is_named_like_one, is_probability
from roc_core.analysis.spec import Spec
from tests.analysis.test_derived import linked
from tests.tables.delimited.test_reader import table_of

TABLE = "y,s,sex,secret\n0,0.1,1,0\n0,0.2,0,0\n1,0.3,1,0\n1,0.4,0,0\n"
LABELS = (("s", "S100B"), ("y:1", "Poor"), ("sex:1", "Men"), ("secret", "HIV status"))


def named(**options):
    return analyze(table_of(TABLE), Spec().with_options(outcome="y", score=("s",), group="sex", **options))


def test_names_and_units_reach_the_rule_the_classes_and_the_groups():
    analysis = named(label=LABELS, unit=(("s", "µg/L"),))
    assert analysis.active.condition == "S100B ≥ 0.3 µg/L"
    assert (analysis.positive, analysis.negative) == ("Poor", "y = 0")
    assert [group.name for group in analysis.groups(analysis.active)] == ["0", "Men"]


def test_a_link_keeps_only_the_names_of_what_it_shows():
    assert linked(named(label=LABELS))[1].spec.names.labels == LABELS[:3]


def test_the_answer_on_prespecification_belongs_to_one_cutoff():
    said = {"fixed_before": (("s", "0.3"),)}
    assert [prespecification_of(named(cutoff=(("s", at),), **said).active) for at in ("0.3", "0.2")] == [
        "yes",
        "unsaid",
    ]


def test_a_score_from_0_to_1_is_a_probability_only_if_it_is_said_to_be():
    assert not is_probability(named().active)
    assert is_probability(named(probability=("s",)).active)


@pytest.mark.parametrize("name", ["p", "p1", "p_cat", "P(died)", "predProb", "y_pred", "10-year risk", "phat"])
def test_names_of_probabilities(name):
    assert is_named_like_one(name)


@pytest.mark.parametrize("name", ["worst_concave_points", "p53", "p_value", "probnp", "prednisolone", "psa", "score"])
def test_other_names(name):
    assert not is_named_like_one(name)


@pytest.mark.parametrize(("unit", "words"), [("", "time 1"), ("Years", "1 year"), ("d", "1 d")])
def test_a_horizon_takes_the_unit_of_time(unit, words):
    assert horizon_words(Spec().with_options(time="t", unit=(("t", unit),)), 1) == words
