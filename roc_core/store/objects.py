"""Named objects in a folder or an S3 bucket."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from roc_core.problem import Problem
from roc_core.streams import blocks, spooled

FULL = "This server's store is full, so it cannot keep anything new. Delete an upload or a link, or ask its operator."


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    modified: float

    @property
    def age(self) -> float:
        return time.time() - self.modified


class Objects:
    """What a folder and a bucket do alike."""

    def __init__(self, files: fs.FileSystem, root: str) -> None:
        self._files, self._root = files, root

    def write(self, name: str, content: Iterable[bytes]) -> None:
        raise NotImplementedError

    def open(self, name: str) -> pa.NativeFile:
        return self._files.open_input_file(f"{self._root}/{name}")

    def read(self, name: str) -> bytes | None:
        try:
            with self._files.open_input_stream(f"{self._root}/{name}", compression=None) as stream:
                return bytes(stream.read())
        except FileNotFoundError:
            return None

    def entry(self, name: str) -> Entry | None:
        return next(iter(self._entries([self._files.get_file_info(f"{self._root}/{name}")])), None)

    def entries(self, folder: str = "") -> list[Entry]:
        selector = fs.FileSelector(f"{self._root}/{folder}", allow_not_found=True, recursive=True)
        return self._entries(self._files.get_file_info(selector))

    def delete(self, name: str) -> None:
        # Windows cannot delete a file that is open. With its record gone, a later sweep removes it.
        with suppress(PermissionError if sys.platform == "win32" else FileNotFoundError, FileNotFoundError):
            self._files.delete_file(f"{self._root}/{name}")

    def tidy(self, older_than: float) -> None:
        """Remove folders that have been empty for this many seconds."""

    def _entries(self, found: list[fs.FileInfo]) -> list[Entry]:
        return [Entry(f.path[len(self._root) :].lstrip("/"), f.size, f.mtime_ns / 1e9) for f in found if f.is_file]


class Folder(Objects):
    def __init__(self, path: str) -> None:
        self._folder = Path(path).expanduser().resolve()
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        super().__init__(fs.LocalFileSystem(), self._folder.as_posix())

    def write(self, name: str, content: Iterable[bytes]) -> None:
        """Written aside and renamed, so that a reader sees it whole or not at all."""
        path = self._folder / name
        partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
        try:
            for folder in reversed(Path(name).parents):
                (self._folder / folder).mkdir(0o700, exist_ok=True)
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(content)
            partial.replace(path)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise Problem(FULL) from None
            raise
        finally:
            partial.unlink(missing_ok=True)

    def tidy(self, older_than: float) -> None:
        for folder in (*self._folder.glob("uploads/*/"), *self._folder.glob("makers/*/")):
            with suppress(OSError):  # It is not empty, or another worker was first.
                if time.time() - folder.stat().st_mtime > older_than:
                    folder.rmdir()


class Bucket(Objects):
    def __init__(self, address: str, endpoint: str | None) -> None:
        files = fs.S3FileSystem(
            endpoint_override=endpoint,
            region=os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1",
            access_key=os.environ.get("AWS_ACCESS_KEY_ID"),
            secret_key=os.environ.get("AWS_SECRET_ACCESS_KEY"),
            session_token=os.environ.get("AWS_SESSION_TOKEN"),
            allow_delayed_open=True,
            request_timeout=60,
        )
        super().__init__(files, address.removeprefix("s3://").strip("/"))

    def write(self, name: str, content: Iterable[bytes]) -> None:
        """Arrow completes an upload even when it is abandoned, so the content is first gathered whole."""
        with spooled(content) as whole, self._files.open_output_stream(f"{self._root}/{name}", None) as stream:
            whole.seek(0)
            for block in blocks(whole.read):
                stream.write(block)

    def open(self, name: str) -> pa.NativeFile:
        """A local copy, since a table is read once for each set of columns."""
        with super().open(name) as remote:
            return spooled(blocks(lambda size: remote.read(16 * size)))


def objects_at(address: str, endpoint: str | None) -> Objects:
    if address.startswith("s3://"):
        return Bucket(address, endpoint)
    if "://" in address:
        raise Problem("ROC_STORE must be a folder or an s3:// address.")
    return Folder(address)
