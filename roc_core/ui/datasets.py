"""From the key that the browser holds to a table, if that browser may open it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pyarrow as pa

from roc_core.analysis.snapshot import restored
from roc_core.analysis.spec import Spec
from roc_core.analysis.spec_format import loaded
from roc_core.common import cache
from roc_core.common.formatting import listed, shortened
from roc_core.common.streams import opened
from roc_core.examples import EXAMPLE_TITLES, EXAMPLES, path_of
from roc_core.problem import Problem
from roc_core.store.links import Links
from roc_core.store.objects import Damaged
from roc_core.store.records import Record, RecordStore
from roc_core.store.uploads import KEPT_DAYS, Uploads
from roc_core.tables.opening import open_table
from roc_core.tables.reading import Reading
from roc_core.tables.table import HEAVY_BYTES, Table
from roc_core.tables.two_files import with_validation_file
from roc_core.ui.origins import LocalFile, Origin, Stored, TableKey

# The page resamples unasked, since it need not wait for that.
FRESH = Spec().with_options(band=True, validate=True, marks=True)
VALIDATION_FILE_GONE = (
    f"The validation file is no longer here: it was deleted, or not used for {KEPT_DAYS} days. "
    "Drop it again, or go on without it."
)


@dataclass(frozen=True)
class Dataset:
    """`spec` is the view that it opens with. `suffix` follows the name on the page, to tell uploads apart."""

    key: str
    name: str
    origin: Origin
    open: Callable[[], pa.NativeFile]
    spec: Spec = FRESH
    about: str = ""
    read: Callable[[pa.NativeFile, Reading], Table] = open_table
    suffix: str = ""

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def table(self, reading: Reading) -> Table:
        reading = replace(reading, test_file=None)
        key = TableKey(self.origin, reading)
        if (table := cache.get((key, cache.ITSELF))) is None:
            file = self.open()
            is_heavy = file.size() > HEAVY_BYTES
            table = cache.get_or_compute(
                (key, cache.ITSELF), lambda: replace(self.read(file, reading), cache_key=key), heavy=is_heavy
            )
        assert isinstance(table, Table)
        return table

    def table_with(self, second: "Dataset", reading: Reading) -> Table:
        """With `second` as its validation set."""
        above = self.table(reading)
        try:
            below = second.table(reading.layout)
        except Problem as problem:
            if problem.option == "busy":
                raise
            raise Problem(f"The validation file cannot be read. {problem}", "test_file") from None
        key = (above.cache_key, below.cache_key)
        return cache.get_or_compute((key, cache.ITSELF), lambda: with_validation_file(above, below))


@dataclass(frozen=True)
class Datasets:
    """What one browser, the `owner`, can open. `file` is named on the command line, and `given` in Python.

    `visited` are the keys of links that the browser has opened. An embedded view can open `only` its link.
    """

    store: RecordStore
    owner: str
    file: Path | None = None
    given: Dataset | None = None
    visited: tuple[str, ...] = ()
    only: str | None = None

    @property
    def uploads(self) -> Uploads:
        return Uploads(self.store, self.owner)

    @property
    def links(self) -> Links:
        return Links(self.store)

    @property
    def first(self) -> str:
        if self.only:
            return self.only
        if self.given:
            return self.given.key
        return f"file:{self.file.name}" if self.file else "example:titanic"

    def find(self, key: str) -> Dataset:
        """The store is asked each time, so that a deletion or a stranger is noticed whatever is cached."""
        if self.only and key != self.only:
            raise Problem("This frame shows one shared view. Open it in ROC Explorer to use other data.")
        kind, _, name = key.partition(":")
        if kind == "example" and name in EXAMPLES:
            example = EXAMPLES[name]
            about = f"{example.question} Data: {example.credit}"
            path, spec = path_of(name), FRESH.with_options(**example.options)
            return Dataset(key, f"{name}.csv", LocalFile.now(path), lambda: opened(path), spec, about)
        if kind == "upload":
            upload, place = self.uploads.get(name), self.uploads.place(name)
            stored = Stored(self.store, place, self.store.size(place) if upload.is_readable else None)
            return Dataset(key, upload.name, stored, lambda: self.uploads.open(name), suffix=upload.suffix)
        if kind == "link":
            view, stored = self.links.get(name).view, Stored.now(self.store, self.links.place(name))
            spec, read = loaded(view["spec"]), partial(_read_link, view)
            about = "A shared link holds only the columns and rows that its analysis uses."
            if len(view["columns"]) > len(spec.columns):
                about = "This link holds only the rows that its analysis uses, and the columns that its maker chose."
            return Dataset(key, "Shared data", stored, lambda: self.links.open(name), spec, about, read)
        if self.given and key == self.given.key:
            return self.given
        if self.file and key == self.first:
            file = LocalFile.now(self.file)
            return Dataset(key, self.file.name, file, file.open)
        raise Problem("That data is not on this server. Choose a file or an example.")

    def validation_file(self, key: str) -> Dataset:
        """Only one of the owner's uploads. To the command the same option is a path, which a browser must not give."""
        if not key.startswith("upload:"):
            raise Problem("A validation file must be one of your uploads. Drop it on the page.", "test_file")
        try:
            return self.find(key)
        except Problem as problem:
            if problem.option == "busy":
                raise
            raise Problem(VALIDATION_FILE_GONE, "test_file") from None

    def offered(self) -> dict[str, str]:
        """Titles by key."""
        own = {f"upload:{upload.key}": upload.title for upload in self.uploads.listed()}
        opening = self.given or self.file
        return self._visited_links() | ({self.first: opening.name} if opening else {}) | EXAMPLE_TITLES | own

    def _visited_links(self) -> dict[str, str]:
        """Those that still open. A link's own title is for its maker alone: it can name a filter's IDs."""
        titles = {}
        for key in (key.removeprefix("link:") for key in dict.fromkeys(self.visited) if key.startswith("link:")):
            with suppress(Problem):
                spec = loaded(self.links.get(key).view["spec"])
                titles[key] = shortened(f"Shared: {spec.study.outcome} by {listed(spec.scores.columns)}", 60)
        uses = Counter(titles.values())
        return {f"link:{key}": f"{title} (s/{key[:6]}…)" if uses[title] > 1 else title for key, title in titles.items()}


def _read_link(view: Record, file: pa.NativeFile, _: Reading) -> Table:
    try:
        return restored(view, file)
    except (pa.ArrowInvalid, OSError):  # Arrow raises either for a broken Parquet file.
        raise Damaged from None
