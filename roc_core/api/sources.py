"""From a frame, a path or an address to a table and its analysis, for the command and for Python alike."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from roc_core.analysis.analysis import Analysis, analyze
from roc_core.analysis.options import Scores
from roc_core.analysis.ranking import Ranked, ranked
from roc_core.analysis.spec import Spec
from roc_core.common.streams import blocks, capped, opened, spooled
from roc_core.problem import Problem
from roc_core.report.exports import Writer, writer_of
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading
from roc_core.tables.table import Table
from roc_core.tables.two_files import with_validation_file

FRAME_NAME = "frame.parquet"  # The command in a report then works on the frame, saved under this name.
OWN_NAME = "Each file to write needs a name of its own, other than the table's."


@dataclass(frozen=True)
class Source:
    name: str
    read: Callable[[Reading], Table]
    paths: tuple[Path, ...] = ()
    has_changed: Callable[[], bool] = lambda: False

    def check_unchanged(self) -> None:
        """Columns are read at different times, and must all come from one version."""
        if self.has_changed():
            raise Problem(f"{self.name} changed while it was being read. Try again.")

    def check_spared(self, written: Path) -> None:
        if written.exists() and any(path.exists() and written.samefile(path) for path in self.paths):
            raise Problem(OWN_NAME)


@dataclass(frozen=True)
class Findings:
    """A ranking needs no score, and there is then no analysis."""

    analysis: Analysis | None
    ranking: Ranked | None


def open_source(data: Any, *, copy: bool) -> Source:
    """With `copy`, a file can be saved again while its results are still in use."""
    if not isinstance(data, str | os.PathLike):
        from roc_core.tables.formats.frames import frame_of, read_frame

        return Source(FRAME_NAME, partial(read_frame, frame_of(data)))
    if isinstance(data, str) and re.match(r"\w\w+://", data):
        from roc_core.store.download import fetch

        file, name = fetch(data, allow_private=True)
        return Source(name, partial(open_table, file))
    path = Path(os.path.expanduser(data))  # noqa: PTH111 (Path's own raises on a name such as "~$book.xlsx".)
    file = opened(path)
    version = _version(file)
    source = Source(path.name, partial(open_table, file), (path.absolute(),), lambda: _version(file) != version)
    if not copy:
        return source
    with file:
        file.seek(0)
        private = spooled(capped(blocks(file.read)))
        source.check_unchanged()
    return Source(source.name, partial(open_table, private), source.paths)


def with_second_source(source: Source, data: Any, *, copy: bool) -> Source:
    """With `data` as its validation set. The options that say how to read a file are for the first alone."""
    if data is None:
        return source
    second = open_source(data, copy=copy)

    def read(reading: Reading) -> Table:
        layout = Reading(transpose=reading.transpose, class_columns=reading.class_columns)
        return with_validation_file(source.read(reading), second.read(layout))

    return Source(
        source.name, read, (*source.paths, *second.paths), lambda: source.has_changed() or second.has_changed()
    )


def source_and_options(data: Any, options: Mapping[str, Any]) -> tuple[Source, dict[str, Any]]:
    """For Python, where `test_file` can be a frame. It is then named as the command would find it, once saved."""
    second = options.get("test_file")
    name = second if second is None or isinstance(second, str | os.PathLike) else f"validation-{FRAME_NAME}"
    return with_second_source(open_source(data, copy=True), second, copy=True), {**options, "test_file": name}


def findings_of(
    source: Source, reading: Reading, spec_for: Callable[[Table], Spec], *, rank: bool, needs_score: bool
) -> Findings:
    """The spec comes second, since the table says where a name ends in COLUMN=VALUE."""
    table = source.read(reading)
    spec = spec_for(table)
    analysis = analyze(table, spec) if spec.scores != Scores() or needs_score or not rank else None
    return Findings(analysis, ranked(table, spec) if rank else None)


def writers_for(paths: Mapping[str, Path], source: Source) -> dict[Path, Writer]:
    """`paths` are by the name of the export."""
    writers = {path: writer_of(what, path.suffix[1:]) for what, path in paths.items()}
    if len(writers) < len(paths):
        raise Problem(OWN_NAME)
    for path in writers:
        source.check_spared(path)
    return writers


def _version(file: pa.NativeFile) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns
