"""The variable that an SPSS file's cases are weighted by. pyreadstat does not report it."""

import re
import struct
from collections.abc import Sequence

_HEADER_BYTES = 176


def weight_variable(content: bytes, names: Sequence[str]) -> str | None:
    """The layout is that of "System File Format" in the PSPP developers' guide."""
    order = "<" if content[64] else ">"
    (index,) = struct.unpack_from(f"{order}i", content, 76)
    offset = _HEADER_BYTES
    for position in range(1, index + 1):
        record, _, has_label, missing, short = struct.unpack_from(f"{order}4i8x8s", content, offset)
        if record != 2:
            break
        if position == index:
            long = re.search(rb"[\0\t]" + re.escape(short.rstrip()) + rb"=([^\t\0-\x1f]+)", content)
            name = (long[1] if long else short.rstrip()).decode(errors="replace").casefold()
            return next((own for own in names if own.casefold() == name), None)
        offset += 32
        if has_label:
            offset += 4 + (struct.unpack_from(f"{order}i", content, offset)[0] + 3) // 4 * 4
        offset += 8 * abs(missing)
    return None
