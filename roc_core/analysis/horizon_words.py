"""A horizon in words."""

import re

from roc_core.analysis.spec import Spec
from roc_core.common.formatting import number

_UNIT = re.compile(r"(?<![a-z])(minute|hour|day|week|month|year)s?(?![a-z])")


def horizon_words(spec: Spec, horizon: float) -> str:
    """Such as "365 days" if the time column has a unit, or its name gives one; otherwise "time 365"."""
    column = str(spec.study.time)
    given = spec.names.unit(column)
    if len(units := set(_UNIT.findall((given or column).lower()))) == 1:
        return f"{number(horizon)} {units.pop()}{'' if horizon == 1 else 's'}"
    return f"{number(horizon)} {given}" if given else f"time {number(horizon)}"
