"""Named objects in a folder or an S3 bucket."""

import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from roc_core.common.streams import NO_SPACE, blocks, spooled
from roc_core.problem import Problem
from roc_core.store.names import is_own, is_owner, partial_name

READERS = 16  # At once, since each object in a bucket is a round trip.
FULL = "This server's store is full, so it cannot keep anything new. Delete an upload or a link, or ask its operator."


class Damaged(Problem):
    def __init__(self) -> None:
        super().__init__("The server's copy of this data is damaged. Delete it, then upload or share it again.")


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

    def write(self, name: str, content: Iterable[bytes]) -> int:
        """Gives the number of bytes written."""
        raise NotImplementedError

    def touch(self, name: str) -> None:
        """Set its time to now."""
        raise NotImplementedError

    def open(self, name: str) -> pa.NativeFile:
        with _noticing_damage():
            return self._files.open_input_file(f"{self._root}/{name}")

    def read(self, name: str) -> bytes | None:
        try:
            with _noticing_damage(), self._files.open_input_stream(f"{self._root}/{name}", compression=None) as stream:
                return bytes(stream.read())
        except FileNotFoundError:
            return None

    def entry(self, name: str) -> Entry | None:
        return next(iter(self._entries([self._files.get_file_info(f"{self._root}/{name}")])), None)

    def entries(self, folder: str = "") -> list[Entry]:
        """Only those that ROC Explorer wrote."""
        selector = fs.FileSelector(f"{self._root}/{folder}", allow_not_found=True, recursive=True)
        return [entry for entry in self._entries(self._files.get_file_info(selector)) if is_own(entry.name)]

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

    def write(self, name: str, content: Iterable[bytes]) -> int:
        """Written aside, synced and renamed, so that it is there whole or not at all, even after a power cut."""
        partial = self._folder / partial_name(name)
        folders = [self._folder / folder for folder in reversed(Path(name).parents)]
        try:
            for folder in folders:
                folder.mkdir(0o700, exist_ok=True)
            partial.touch(0o600)
            with partial.open("wb") as file:
                file.writelines(content)
                file.flush()
                os.fsync(file.fileno())
                size = file.tell()
            partial.replace(self._folder / name)
        except OSError as error:
            if error.errno in NO_SPACE:
                raise Problem(FULL) from None
            raise
        finally:
            partial.unlink(missing_ok=True)
        for folder in folders:
            _sync_folder(folder)
        return size

    def touch(self, name: str) -> None:
        """This needs no free space, and creates nothing."""
        os.utime(self._folder / name)

    def delete(self, name: str) -> None:
        super().delete(name)
        _sync_folder((self._folder / name).parent)

    def tidy(self, older_than: float) -> None:
        for folder in (*self._folder.glob("uploads/*/"), *self._folder.glob("makers/*/")):
            with suppress(OSError):  # It is not empty, or another worker was first.
                if is_owner(folder.name) and time.time() - folder.stat().st_mtime > older_than:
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
            connect_timeout=5,
            request_timeout=60,
        )
        super().__init__(files, address.removeprefix("s3://").strip("/"))

    def exists(self) -> bool:
        """Raises OSError if it cannot be reached or listed."""
        self.entries("probe")  # Arrow lists a bucket that does not exist as empty.
        try:
            return bool(self._files.get_file_info(self._root.partition("/")[0]).type != fs.FileType.NotFound)
        except OSError:  # Keys that are confined to a prefix may not ask about the bucket itself.
            return True

    def write(self, name: str, content: Iterable[bytes]) -> int:
        """Arrow completes an upload even when it is abandoned, so the content is first gathered whole."""
        with spooled(content) as whole, self._files.open_output_stream(f"{self._root}/{name}", None) as stream:
            whole.seek(0)
            for block in blocks(whole.read):
                stream.write(block)
            return int(whole.size())

    def touch(self, name: str) -> None:
        if (content := self.read(name)) is not None:
            self.write(name, [content])

    def open(self, name: str) -> pa.NativeFile:
        """A local copy, since a table is read once for each set of columns. With no room for one, the object itself."""
        # Python finds no temporary folder at all if the disk is full when it first looks.
        with super().open(name) as remote, suppress(Problem, FileNotFoundError):
            return spooled(blocks(lambda size: remote.read(16 * size)))
        return super().open(name)

    def delete(self, name: str) -> None:
        """After deleting, Arrow writes an empty object for the folder, which a full bucket refuses."""
        try:
            super().delete(name)
        except OSError:
            if self.entry(name):
                raise


def objects_at(address: str, endpoint: str | None) -> Objects:
    if address.startswith("s3://"):
        return _existing_bucket(address, endpoint)
    if "://" in address:
        raise Problem("ROC_STORE must be a folder or an s3:// address.")
    try:
        return Folder(address)
    except OSError as error:
        raise Problem(f"Cannot use {address} as the store: {error.strerror}. Set ROC_STORE to a folder.") from None


def _existing_bucket(address: str, endpoint: str | None) -> Bucket:
    if not address.removeprefix("s3://").strip("/"):
        raise Problem("ROC_STORE names no bucket. Set it to an address such as s3://my-bucket/roc.")
    try:
        bucket = Bucket(address, endpoint)
        exists = bucket.exists()
    except (OSError, ValueError) as error:
        raise Problem(
            f"Cannot reach the bucket of {address}. Check ROC_STORE, ROC_S3_ENDPOINT, AWS_REGION and the keys. {error}"
        ) from None
    if not exists:
        raise Problem(f"The bucket of {address} does not exist. Create it, or correct ROC_STORE.")
    return bucket


@contextmanager
def _noticing_damage() -> Iterator[None]:
    """These errors concern one file. Others, such as a lost connection, concern the whole store."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EIO, errno.EACCES):
            raise Damaged from None
        raise


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
