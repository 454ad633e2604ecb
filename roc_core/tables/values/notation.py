"""The ways in which people write one number."""

import re
from dataclasses import dataclass
from functools import lru_cache

CURRENCIES = "$€£¥₹₩₽"
MINUSES = "−–‒"
# Full-width forms only: NFKC would also turn 10² into 102.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, MINUSES), ord("-"))
LONGEST_NUMBER = 400
LIMIT_NAMES = "[lu]?lo[dq]|m?dl|blo?[dq]|bdl"  # As in <LOD, >ULOQ and BLQ.

_DRESSED = re.compile(
    rf"""'?(?P<limit>[<>≤≥]=?)?\s*(?P<open>\()?(?P<sign>[-+])?\s*(?P<before>[{CURRENCIES}])?\s*(?P<late>[-+])?
    (?P<digits>[0-9.,][0-9.,'’\s]*?(?:e[-+]?[0-9]+)?|inf|infinity|∞)
    \s*(?P<after>[%{CURRENCIES}])?(?(open)\))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    plain = rf"(\d+([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d+)?|inf|infinity|∞"
    groups = rf"[1-9]\d{{0,2}}([{thousands}'’ ]\d{{3}})+|[1-9]\d?([{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(rf"{plain}|(?P<grouped>{groups})([{decimal}]\d*)?", re.IGNORECASE)


_DIGITS = {".": _digits(".", ","), ",": _digits(",", ".")}


@dataclass(frozen=True)
class Form:
    """`decimals` are the decimal marks under which the text is a number; `marks` are those that it holds."""

    decimals: str
    marks: str
    grouped_under: str
    limit: str
    unit: str
    has_digits: bool = True

    @property
    def ambiguous(self) -> bool:
        """Like 1.234, which is a little over one or a little over a thousand."""
        return len(self.decimals) == 2 and bool(self.marks)


@lru_cache(maxsize=4096)
def form_of(text: str) -> Form | None:
    """None if the text is no number."""
    if named := re.fullmatch(rf"\s*([<>]|(?=b))\s*({LIMIT_NAMES})\s*", text, re.IGNORECASE):
        return Form(".,", "", "", named[1] or "<", "", has_digits=False)
    if len(text) > LONGEST_NUMBER or not (parts := _DRESSED.fullmatch(" ".join(text.translate(NARROW).split()))):
        return None
    if sum(map(bool, parts.group("open", "sign", "late"))) > 1 or (parts["before"] and parts["after"]):
        return None
    matches = {mark: match for mark, pattern in _DIGITS.items() if (match := pattern.fullmatch(parts["digits"]))}
    if not matches:
        return None
    return Form(
        decimals="".join(matches),
        marks="".join(mark for mark in ".," if mark in parts["digits"]),
        grouped_under="".join(mark for mark, match in matches.items() if match["grouped"]),
        limit={"≤": "<", "≥": ">"}.get(limit := (parts["limit"] or "")[:1], limit),
        unit=parts["before"] or parts["after"] or "",
    )


def plain_spelling(character: str, decimals: str) -> str:
    """What a character of a number becomes in the plain form that Arrow reads."""
    character = character.translate(NARROW)
    if character in decimals:
        return "."
    if character.isalnum() or character in "+-":
        return character
    return {"(": "-", "∞": "inf"}.get(character, "")


def typed_value(text: str) -> float | None:
    """A number typed into a box. None for anything else, and for 1,234 and 10%: those go both ways."""
    form = form_of(text)
    if form is None or form.limit or form.unit or (form.ambiguous and form.marks == ","):
        return None
    return float("".join(plain_spelling(character, form.decimals[0]) for character in text))
