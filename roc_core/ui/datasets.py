"""From the key that the browser holds to a table, if that browser may open it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from roc_core import memory
from roc_core.analysis.snapshot import restored
from roc_core.analysis.spec import Spec
from roc_core.examples import EXAMPLE_TITLES, EXAMPLES, path_of
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.shelf import Shelf
from roc_core.store.uploads import Uploads
from roc_core.streams import opened
from roc_core.tables.layout import column_names
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading
from roc_core.tables.table import HEAVY_BYTES, Table
from roc_core.ui.view import spec_from

# The page resamples unasked, since it need not wait for that.
FRESH = Spec(band=True, validate=True, marks=True)


@dataclass(frozen=True)
class Dataset:
    """`spec` is the view that it opens with."""

    key: str
    name: str
    open: Callable[[], pa.NativeFile]
    spec: Spec = FRESH
    about: str = ""
    read: Callable[[pa.NativeFile, Reading], Table] = open_table

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def table(self, reading: Reading) -> Table:
        key = "table", self.key, reading
        if (table := memory.recall(key)) is None:
            file = self.open()
            table = memory.remember(key, lambda: self.read(file, reading), heavy=file.size() > HEAVY_BYTES)
        assert isinstance(table, Table)
        return table


@dataclass(frozen=True)
class Datasets:
    """What one browser, the `owner`, can open. `file` is the one named on the command line."""

    shelf: Shelf
    owner: str
    file: Path | None = None

    @property
    def uploads(self) -> Uploads:
        return Uploads(self.shelf, self.owner)

    @property
    def links(self) -> Links:
        return Links(self.shelf)

    @property
    def first(self) -> str:
        return f"file:{self.file.name}" if self.file else "example:titanic"

    def find(self, key: str) -> Dataset:
        """The store is asked each time, so that a deletion or a stranger is noticed whatever is cached."""
        kind, _, name = key.partition(":")
        if kind == "example" and name in EXAMPLES:
            example = EXAMPLES[name]
            about = f"{example.question} Data: {example.credit}"
            return Dataset(key, f"{name}.csv", lambda: opened(path_of(name)), replace(FRESH, **example.options), about)
        if kind == "upload":
            return Dataset(key, self.uploads.use(name), lambda: self.uploads.open(name))
        if kind == "link":
            view = self.links.get(name).view
            about = "A shared link holds only the columns and rows that its analysis uses."
            spec = spec_from(view["spec"])
            return Dataset(
                key, "Shared data", lambda: self.links.open(name), spec, about, lambda file, _: restored(view, file)
            )
        if (file := self.file) and key == self.first:
            return Dataset(key, file.name, lambda: opened(file))
        raise Problem("That data is not on this server. Choose a file or an example.")

    def offered(self) -> dict[str, str]:
        """Titles by key."""
        uploads = self.uploads.newest(20)
        own = dict(
            zip(
                (f"upload:{key}" for key in uploads),
                column_names(list(uploads.values()), len(uploads), []),
                strict=True,
            )
        )
        return ({self.first: self.file.name} if self.file else {}) | EXAMPLE_TITLES | own
