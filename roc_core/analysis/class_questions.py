"""The questions that settle an outcome's classes."""

from collections.abc import Sequence

from roc_core.common.formatting import counted, shortened
from roc_core.common.labels import Label
from roc_core.problem import Answer, Question

MOST_BUTTONS = 12


def class_questions(column: str, labels: Sequence[Label], ones: Sequence[int], others: Sequence[int]) -> list[Question]:
    """For the side that has no value yet. There is none if the values are too many for a button each."""
    free = [label for position, label in enumerate(labels) if label.rows and position not in (*ones, *others)]
    if not 0 < len(free) <= MOST_BUTTONS:
        return []
    option, state = ("negative", "absent") if ones else ("positive", "present")
    answers = [Answer(f"{shortened(one.name)} ({counted(one.rows, 'row')})", ((option, (one.name,)),)) for one in free]
    if (ones or others) and len(free) > 1:
        answers.append(Answer("All of these", ((option, tuple(label.name for label in free)),)))
    return [Question(f"Which value of {shortened(column)} means that the condition is {state}?", tuple(answers))]
