"""Objects in a local folder."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pyarrow import fs

from roc_core.common.streams import NO_SPACE
from roc_core.problem import Problem
from roc_core.store.names import is_owner, partial_name
from roc_core.store.objects import FULL, Objects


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


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
