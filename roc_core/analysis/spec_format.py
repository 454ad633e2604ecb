"""A Spec as plain data, as links and browsers keep it: the format's number, and every option by its flat name.

Every option is written, so a later change of a default cannot alter what was stored.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from roc_core.analysis.spec import OPTIONS, PARTS, PLACES, Spec
from roc_core.common.formatting import quoted, shortened
from roc_core.problem import Problem

Stored = dict[str, Any]

FORMAT = 2
LONGEST_TEXT = 10_000


def _from_format_1(stored: Stored) -> Stored:
    reading = stored.pop("reading", None)
    # Format 1 knew only these methods and independent rows, and must show the numbers that it showed.
    then = {"auc_interval": "logit", "band_interval": "bootstrap", "independent": True}
    then["probability"] = stored.get("score", ())  # It took every score from 0 to 1 for one.
    return then | stored | (reading if isinstance(reading, dict) else {})


# Each takes the options of its format to those of the next.
MIGRATIONS: dict[int, Callable[[Stored], Stored]] = {1: _from_format_1}


def dumped(spec: Spec) -> Stored:
    return {"format": FORMAT, **{name: spec.value_of(name) for name in OPTIONS}}


def loaded(stored: Mapping[str, Any]) -> Spec:
    options = dict(stored)
    written = options.pop("format", 1)
    if written not in range(1, FORMAT + 1):
        raise Problem("This view was stored by a newer version of ROC Explorer. The server needs an upgrade.")
    for number in range(int(written), FORMAT):
        options = MIGRATIONS[number](options)
    return changed(Spec(), **options)


def changed(spec: Spec, /, **values: Any) -> Spec:
    """The spec with new values, which are checked and converted to their options' types."""
    return spec.with_options(**{name: _checked(name, value) for name, value in values.items()})


def _checked(name: str, value: Any) -> Any:
    if name not in OPTIONS:
        raise Problem(f"There is no option {quoted(name)}.")
    try:
        return _adapter(name).validate_python(value)
    except ValidationError as error:
        why = error.errors()[0]["msg"].replace("Input", "It")
        raise Problem(f"The option {quoted(name)} cannot be {shortened(repr(value), 60)}. {why}.", name) from None


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    part, attribute = PLACES[name]
    return TypeAdapter(get_type_hints(PARTS[part])[attribute], config=ConfigDict(str_max_length=LONGEST_TEXT))
