"""The one error that users are shown, and the questions that it can carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Answer:
    """A button's text, and the options that it sets by name. A repeatable option gains the items given."""

    label: str
    options: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Question:
    """Something that could go either way and would change the result, as the page asks it."""

    text: str
    answers: tuple[Answer, ...]


class Problem(ValueError):
    """Input that cannot be analysed. The message names the cause and the way out.

    `option` names the option that settles it, so that each view can point to its own control or flag.
    `questions` say the same as the message, in a form that the page can answer with buttons.
    """

    def __init__(self, message: str, option: str | None = None, questions: Sequence[Question] = ()) -> None:
        super().__init__(message, option, tuple(questions))
        self.option, self.questions = option, tuple(questions)

    def __str__(self) -> str:
        return str(self.args[0])


class AucTooLow(Problem):
    """A score's AUC is below `fail_below`. The analysis itself succeeded, and its files were written."""
