"""Objects in an S3 bucket."""

import os
from collections.abc import Iterable
from contextlib import suppress

import pyarrow as pa
from pyarrow import fs

from roc_core.common.streams import blocks, spooled
from roc_core.problem import Problem
from roc_core.store.objects import Objects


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

    def tidy(self, older_than: float) -> None:
        """A bucket has no folders."""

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


def existing_bucket(address: str, endpoint: str | None) -> Bucket:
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
