"""Named objects in a folder. A reader sees an object whole or not at all."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    modified: float


class Objects:
    def __init__(self, address: str) -> None:
        self._files, self._root = fs.LocalFileSystem(), Path(address).expanduser().resolve().as_posix()
        Path(self._root).mkdir(0o700, parents=True, exist_ok=True)

    def write(self, name: str, blocks: Iterable[bytes]) -> None:
        path = Path(self._root, name)
        path.parent.mkdir(0o700, exist_ok=True)
        partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
        try:
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(blocks)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def open(self, name: str) -> pa.NativeFile:
        return self._files.open_input_file(f"{self._root}/{name}")

    def read(self, name: str) -> bytes | None:
        try:
            with self._files.open_input_stream(f"{self._root}/{name}", compression=None) as stream:
                return bytes(stream.read())
        except FileNotFoundError:
            return None

    def delete(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self._files.delete_file(f"{self._root}/{name}")
