"""From the key that the browser holds to a table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from roc_core import memory
from roc_core.analysis.spec import Spec
from roc_core.examples import EXAMPLES, path_of
from roc_core.problem import Problem
from roc_core.store.uploads import Uploads
from roc_core.streams import opened
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading
from roc_core.tables.table import HEAVY_BYTES, Table


@dataclass(frozen=True)
class Dataset:
    """`spec` is the view that it opens with."""

    key: str
    name: str
    open: Callable[[], pa.NativeFile]
    spec: Spec = field(default_factory=Spec)
    about: str = ""

    def table(self, reading: Reading) -> Table:
        key = "table", self.key, reading
        if (table := memory.recall(key)) is None:
            file = self.open()
            table = memory.remember(key, lambda: open_table(file, reading), heavy=file.size() > HEAVY_BYTES)
        assert isinstance(table, Table)
        return table


@dataclass(frozen=True)
class Datasets:
    """`file` is the one named on the command line."""

    uploads: Uploads
    file: Path | None = None

    @property
    def first(self) -> str:
        return f"file:{self.file.name}" if self.file else "example:titanic"

    def find(self, key: str) -> Dataset:
        kind, _, name = key.partition(":")
        if kind == "example" and name in EXAMPLES:
            example = EXAMPLES[name]
            about = f"{example.question} Data: {example.credit}"
            return Dataset(key, f"{name}.csv", lambda: opened(path_of(name)), example.spec, about)
        if kind == "upload":
            return Dataset(key, self.uploads.get(name).name, lambda: self.uploads.open(name))
        if (file := self.file) and key == self.first:
            return Dataset(key, file.name, lambda: opened(file))
        raise Problem("That data is not on this server. Choose a file or an example.")
