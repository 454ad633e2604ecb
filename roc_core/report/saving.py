"""Write files so that each is whole, or else still what it was."""

import secrets
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path


def save_all(contents: Mapping[Path, Iterable[bytes]], *, before_replacing: Callable[[], None] = lambda: None) -> None:
    """Each is written beside its place, and none takes that place until all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        for given, content in contents.items():
            path = given.resolve()  # A symbolic link stays one.
            if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
                _write(path, content, given)
                continue
            drafts[path] = path.with_name(f".{secrets.token_hex(4)}.partial")
            _write(drafts[path], content, given)
            if path.exists():
                shutil.copymode(path, drafts[path])
        before_replacing()
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _write(path: Path, content: Iterable[bytes], known_as: Path) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(known_as)) from None
