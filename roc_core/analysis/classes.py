"""Which of an outcome's values are positive and which negative."""

from collections.abc import Sequence
from dataclasses import replace

from roc_core.analysis.class_questions import class_questions
from roc_core.common.formatting import quoted
from roc_core.common.labels import Label, described, find, label_key
from roc_core.problem import Problem

# (negative, positive). Any other pair goes both ways in real files, so it is asked for.
CONVENTIONAL = [
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("no", "yes"),
    ("negative", "positive"),
    ("control", "case"),
]


def conventional_positive(labels: Sequence[Label]) -> Label | None:
    """The positive one of a conventional pair. Names outrank codes: 0 can stand for "yes"."""
    for spellings in ([label.name for label in labels], [label.code or "" for label in labels]):
        keys = [label_key(spelling) for spelling in spellings]
        for negative, positive in CONVENTIONAL:
            if sorted(keys) == sorted([negative, positive]):
                return labels[keys.index(positive)]
    return None


def sides(
    column: str,
    labels: Sequence[Label],
    positive: Sequence[str],
    negative: Sequence[str],
    competing: Sequence[str] = (),
    *,
    has_follow_up: bool = False,
) -> tuple[list[int], list[int], list[int]]:
    """The positions of the positive, the negative and the competing labels. With follow-up, negative is censored."""
    rivals = sorted({find(labels, text, column, "competing") for text in competing})
    named = {find(labels, text, column, "positive") for text in positive}
    if both := set(rivals) & {*named, *(find(labels, text, column, "negative") for text in negative)}:
        name = quoted(labels[min(both)].name)
        raise Problem(f"{name} cannot be a competing event and also something else.", "competing")
    rest = [replace(label, rows=0) if position in rivals else label for position, label in enumerate(labels)]
    present = {position for position, label in enumerate(rest) if label.rows}
    has_only_events = len(present) == 1 and label_key(labels[min(present)].name) in ("1", "true", "yes")
    if has_follow_up and has_only_events and not named:
        named = present
    if has_follow_up and present and present <= named:  # Nobody was censored.
        return sorted(named), [], rivals
    return *_two_sides(column, rest, positive, negative), rivals


def _two_sides(
    column: str, labels: Sequence[Label], positive: Sequence[str], negative: Sequence[str]
) -> tuple[list[int], list[int]]:
    present = [position for position, label in enumerate(labels) if label.rows]
    has = f"Outcome {quoted(column)} has the values {described(labels)}."
    if len(present) < 2:
        raise Problem(
            f"Outcome {quoted(column)} needs two classes, but among the usable rows it has "
            f"{'only ' if present else ''}{described(labels)}.",
            "outcome",
        )
    ones = sorted({find(labels, text, column, "positive") for text in positive})
    others = sorted({find(labels, text, column, "negative") for text in negative})
    if both := set(ones) & set(others):
        name = quoted(labels[both.pop()].name)
        raise Problem(f"{name} cannot be both positive and negative. Choose one side for it.", "negative")
    if not (ones and others):
        questions = class_questions(column, labels, ones, others)
        if len(present) > 2:
            side = "negative" if ones else "positive"
            lacking = f"{side} too" if ones or others else "positive and which are negative"
            raise Problem(f"{has} Choose which are {lacking}; the rest are left out.", side, questions)
        if not (ones or others):
            assumed = conventional_positive([labels[position] for position in present])
            if assumed is None:
                raise Problem(f"{has} Choose which one is positive.", "positive", questions)
            ones = [labels.index(assumed)]
        ones = ones or [position for position in present if position not in others]
        others = others or [position for position in present if position not in ones]
    for side, positions in (("positive", ones), ("negative", others)):
        if not set(positions) & set(present):
            raise Problem(f"{has} None of the usable rows is {side}.", side)
    return ones, others
