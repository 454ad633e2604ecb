import json
import re

import pytest

from roc_core.ui.panels.lesson_code import BY_LOOP, BY_SCIKIT_LEARN
from roc_core.ui.panels.lesson_steps import AREA, NEGATIVES, PAIRS, POSITIVES, STEPS, SUBJECTS, sentence


@pytest.mark.parametrize("program", [BY_LOOP, BY_SCIKIT_LEARN], ids=["loop", "scikit-learn"])
def test_each_program_gives_the_lessons_points_and_area(program, capsys):
    names = {}
    exec(program, names)
    assert list(zip(names["fpr"], names["tpr"], strict=True)) == [pytest.approx(step.point) for step in STEPS]
    assert names["area"] == pytest.approx(AREA)
    assert capsys.readouterr().out == "0.786\n"


def test_each_step_counts_the_subjects_and_pairs_that_the_cutoff_has_passed():
    called = []
    for step in STEPS:
        called += step.passed
        false_alarms = [subject for subject in called if subject in NEGATIVES]
        assert (step.table.tp, step.table.fp) == (len(called) - len(false_alarms), len(false_alarms))
        wins = [(p.score > n.score) + (p.score == n.score) / 2 for p in POSITIVES for n in false_alarms]
        assert step.pairs == sum(wins)
    assert called == list(SUBJECTS) == sorted(SUBJECTS, key=lambda subject: -subject.score)
    assert STEPS[-1].pairs / PAIRS == AREA


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0, "Nobody is called positive"),
        (1, "steps up by 1/5"),
        (3, "steps right by 1/7, over 2 cells, because the positives A and B outrank C"),
        (5, r"E \(positive\) and F \(negative\) tie at 66.*diagonally, over 3 whole cells and half"),
        (11, "27½ of the 35 cells.*the AUC is 0.786"),
    ],
)
def test_a_sentence_says_what_happened(number, words):
    assert re.search(words, sentence(STEPS[number]))


def test_the_lesson_is_sent_only_when_asked_for_and_needs_no_view(client):
    assert "made-up subjects" in json.dumps(client.ask("lesson"))
    first_visit = client.session.get(client.url + "_dash-layout").text + json.dumps(client.view())
    assert "lesson-open" in first_visit
    assert "made-up subjects" not in first_visit
