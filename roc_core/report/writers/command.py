"""The `roc-explorer analyze` command that gives a Spec."""

import csv
import io
import shlex
from collections.abc import Iterator

from roc_core.analysis.options import values_for
from roc_core.analysis.spec import OPTIONS, Spec
from roc_core.common.formatting import number
from roc_core.common.options import flag


def command_of(spec: Spec, source: str) -> str:
    """Quoted for a POSIX shell."""
    return shlex.join(["roc-explorer", "analyze", f"./{source}" if source.startswith("-") else source, *_words(spec)])


def _words(spec: Spec) -> Iterator[str]:
    default = Spec()
    implied = ("test",) if spec.reading.test_file else ()  # The second file is the validation set.
    for name, option in OPTIONS.items():
        value = spec.value_of(name)
        if (
            not option.help
            or name in implied
            or value == default.value_of(name)
            or (name == "active" and spec.scores.columns[:1] == (spec.active_score,))
        ):
            continue
        if option.takes == "flag":
            yield flag(name)
        elif option.takes == "lists":
            yield from (word for key in dict(value) for word in (flag(name), key, *values_for(value, key)))
        elif option.takes == "several":
            yield from [flag(name), *map(_text, value)]
        else:
            for text in _texts(name, value):
                yield from [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]


def _texts(name: str, value: object) -> list[str]:
    if not isinstance(value, tuple):
        text = _text(value)
        return [{"\t": "tab", " ": "space"}.get(text, text)]
    if OPTIONS[name].takes in ("texts", "numbers"):
        return list(map(_text, value))
    pairs = [(column, _joined(values_for(value, column))) for column in dict(value)] if name == "levels" else value
    return [f"{column}={text}" if column else text for column, text in pairs]


def _text(value: object) -> str:
    return number(value) if isinstance(value, float) else str(value)


def _joined(levels: tuple[str, ...]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(levels)
    return line.getvalue()
