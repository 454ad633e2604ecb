"""One number with something around it: a unit, a laboratory's flag, a footnote mark or a program's brackets."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.formatting import quoted
from roc_core.common.labels import label_key
from roc_core.problem import Problem
from roc_core.tables.values.shapes import Shaped, shaped

# These patterns are Arrow's (RE2), which takes linear time.
_MARKS = r"[\s\p{Zs}*†‡§#!↑↓▲▼]*"
_FLAG = r"(?:HH?|LL?|[ANC]|(?i:high|low|normal|abnormal|critical)|[(\[]\pL+[)\]])"
_UNIT = r"(?:[x×*] ?10[\^*eE]?[\d⁰¹²³⁴-⁹]+|10[\^*]\d+|[\pL°‰/])[\pL\pN°%/^.·*]*"
_NUMBER = r"(?:[<>≤≥]=?\s*)?[-+−]?[.,]?\d(?:[\d.,'’\p{Zs}]*\d)??(?:[eE][-+]?\d+)?(?:\s*%)?"
_AFFIXED = (
    rf"^{_MARKS}(?P<number>{_NUMBER})(?P<gap>{_MARKS})"
    rf"(?:(?P<flag>{_FLAG})|(?P<unit>{_UNIT})(?:[\s\p{{Zs}}*]+{_FLAG})?)?{_MARKS}$"
)
# A program writes a decimal point, so a comma here parts two items.
_WRAPPED = (
    r"""^\s*(?:[A-Za-z_][\w.]*[(\[]|[\[{])[(\[\s'"]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)['"\s\]]*"""
    r"(?:,\s*[a-z_]+=[^,]*)*[)\]}]+\s*$"
)
# These change the number, or make it a rank, a date or a time.
_NOT_A_UNIT = re.compile(
    r"[kKMB]|e|(?i:bn|mn|mio|thousand|million|billion|st|nd|rd|th|am|pm|x[\da-f]+|h\d+|[a-z]{3}\d{2,4}"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|/[\d./]*"
)


@dataclass(frozen=True)
class Unwrapped:
    """The pieces with bare numbers, and an example of what was around them."""

    pieces: list[Shaped]
    example: str = ""
    unit: str = ""


def unwrapped(pieces: list[Shaped], name: str) -> Unwrapped:
    found = [_parts(piece) for piece in pieces]
    if not (tables := [parts for parts in found if parts is not None and len(parts)]):
        return Unwrapped(pieces)
    whole = pa.concat_tables(tables)
    units: dict[str, str] = {}
    for unit in filter(None, whole["unit"].unique()[:1000].to_pylist()):
        units.setdefault(label_key(unit).replace("μ", "u").rstrip(".*"), unit)
    has_unit = pc.not_equal(whole["unit"], "")
    is_litres = pc.equal(whole["flag"], "L")
    if units.keys() & {"ml", "dl", "cl", "ul"} and pc.any(is_litres).as_py():  # Beside millilitres, L is no flag.
        units["l"], has_unit = "L", pc.or_(has_unit, is_litres)
    if len(units) > 1:
        is_graded = len(pc.unique(whole["text"].filter(has_unit))) <= len(units)
        if is_graded and not any("/" in unit for unit in units):  # As in "1 mild" and "2 severe".
            return Unwrapped(pieces)
        first, second, *_ = map(quoted, units.values())
        raise Problem(f"Column {quoted(name)} has values in {first} and in {second}. Convert them to one unit.")
    bare = [piece if parts is None else _with_bare(piece, parts) for piece, parts in zip(pieces, found, strict=True)]
    return Unwrapped(bare, whole["text"][0].as_py().strip(), next(iter(units.values()), ""))


def _parts(piece: Shaped) -> pa.Table | None:
    """A row for each cell that holds one number with something around it."""
    is_candidate = ~piece.is_missing
    is_candidate[list(piece.forms)] = False
    if not is_candidate.any():
        return None
    may_hold = pc.or_(*(pc.match_substring_regex(piece.shapes, p) for p in (_WRAPPED, rf"^{_MARKS}{_NUMBER}")))
    rows = np.flatnonzero((is_candidate & np.asarray(may_hold)).take(piece.codes))
    if not len(rows):
        return None
    text = piece.text.take(rows)
    encoded = text.dictionary_encode()
    parts = pc.extract_regex(pc.replace_substring_regex(encoded.dictionary, _WRAPPED, r"\1"), _AFFIXED)
    number, gap, flag, unit = (pc.fill_null(pc.struct_field(parts, at), "") for at in range(4))
    numbers = shaped(number)
    is_number = numbers.rows_of({form for _, form in numbers.forms.values()})
    refused = [one for one in unit.unique().to_pylist() if _NOT_A_UNIT.fullmatch(one)]
    # A letter that touches a whole number makes a grade, such as 2a or 4C.
    suffix = pc.binary_join_element_wise(number, gap, flag, unit, "")
    is_grade = pc.match_substring_regex(suffix, r"^\d[a-fA-F]$")
    is_number &= ~np.asarray(pc.or_(is_grade, pc.is_in(unit, pa.array(refused, pa.string()))))
    own = pa.table({"number": number, "flag": flag, "unit": unit}).take(encoded.indices)
    own = own.append_column("text", text).append_column("row", pa.array(rows))
    return own.filter(is_number.take(np.asarray(encoded.indices)))


def _with_bare(piece: Shaped, parts: pa.Table) -> Shaped:
    if not len(parts):
        return piece
    is_replaced = np.zeros(len(piece.codes), bool)
    is_replaced[parts["row"].to_numpy()] = True
    return shaped(pc.replace_with_mask(piece.text, pa.array(is_replaced), parts["number"].combine_chunks()))
