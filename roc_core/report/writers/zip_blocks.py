"""A zip file a block at a time, so that it needs no disk and stops when its reader does."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any


class _Pipe(io.RawIOBase):
    """It cannot seek, so zipfile puts each member's size after its data."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, content: Any) -> int:
        self._written.append(bytes(content))
        return len(content)

    def drained(self) -> bytes:
        content, self._written = b"".join(self._written), []
        return content


def zip_blocks(members: Mapping[str, Iterable[bytes]], *, may_pass_2_gb: bool = False) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, blocks in members.items():
            with archive.open(name, "w", force_zip64=may_pass_2_gb) as member:
                for block in blocks:
                    member.write(block)
                    yield pipe.drained()
    yield pipe.drained()
