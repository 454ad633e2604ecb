"""Columns of numbers in dress, such as "$1,200", "0,5" or "<0.01".

With its digits masked, a column of millions of cells has only a few shapes. Each shape is judged once.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roc_core.common.arrays import Array
from roc_core.common.labels import MISSING
from roc_core.tables.values.notation import LIMIT_NAMES, Form, form_of, plain_spelling

DASHES = {"-", "--", "–", "—"}  # Among numbers, these do mean missing.
_MAY_BE_NUMBER = rf"(?i)^\PL*(e|inf|infinity|{LIMIT_NAMES})?\PL*$"


@dataclass(frozen=True)
class Shaped:
    """A piece of a column. `codes` index its shapes; `forms` holds those that are numbers."""

    text: pa.Array
    codes: Array
    is_missing: Array
    forms: dict[int, tuple[str, Form]]
    shapes: pa.Array

    def rows_of(self, forms: set[Form]) -> Array:
        wanted = np.zeros(len(self.is_missing), bool)
        wanted[[code for code, (_, form) in self.forms.items() if form in forms]] = True
        return wanted.take(self.codes)

    def values(self, readable: set[Form], decimals: str) -> Array:
        """NaN where the cell has none of the `readable` forms."""
        readable = {form for form in readable if form.has_digits}
        text = pc.if_else(self.rows_of(readable), self.text, None)
        characters = {c for shape, form in self.forms.values() if form in readable for c in shape}
        # Deletions go first, or a decimal comma turned into a point would go with the thousands points.
        for plain, character in sorted((plain_spelling(c, decimals), c) for c in characters):
            if plain != character:
                text = pc.replace_substring(text, character, plain)
        return np.asarray(pc.cast(text, pa.float64()).to_numpy(zero_copy_only=False))


def shaped(text: pa.Array) -> Shaped:
    text = pc.fill_null(text, "")
    _, offsets, data = text.buffers()
    ends = np.frombuffer(offsets, np.int32)[text.offset : text.offset + len(text) + 1]
    raw = np.frombuffer(data or b"", np.uint8)[ends[0] : ends[-1]]
    masked = raw - np.uint8(ord("0")) < 10
    # A zero before a mark stays: 0.123 is no thousand, though 9.999 may be.
    masked[:-1] &= (raw[:-1] != ord("0")) | ((raw[1:] != ord(".")) & (raw[1:] != ord(",")))
    digitless = raw + (ord("9") - raw) * masked
    shapes = pa.StringArray.from_buffers(len(text), pa.py_buffer(ends - ends[0]), pa.py_buffer(digitless))
    encoded = shapes.dictionary_encode()
    distinct = encoded.dictionary
    is_missing = pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(distinct)), pa.array(MISSING | DASHES))
    likely = np.flatnonzero(pc.match_substring_regex(distinct, _MAY_BE_NUMBER))
    candidates = zip(likely.tolist(), distinct.take(likely).to_pylist(), strict=True)
    forms = {code: (shape, form) for code, shape in candidates if (form := form_of(shape))}
    return Shaped(text, np.asarray(encoded.indices), np.asarray(is_missing), forms, distinct)
