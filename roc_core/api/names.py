"""Refusing a name that is not known, with the nearest one that is."""

from collections.abc import Collection

from roc_core.common.formatting import listed, quoted
from roc_core.problem import Problem


def check_name(name: str, known: Collection[str], kind: str) -> None:
    if name in known:
        return
    from difflib import get_close_matches

    nearest = get_close_matches(str(name).lower(), known, 1)
    hint = f"Did you mean {quoted(nearest[0])}?" if nearest else f"Choose {listed(known, most=len(known), last='or')}."
    raise Problem(f"There is no {kind} {quoted(str(name))}. {hint}")
