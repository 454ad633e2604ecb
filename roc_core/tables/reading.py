"""The guesses about a file that the user can overrule."""

from dataclasses import dataclass

from roc_core.common.formatting import quoted
from roc_core.common.options import option
from roc_core.problem import Problem

DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", " ": "spaces"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1254": "Windows-1254",
    "gbk": "GBK",
    "cp932": "Shift-JIS",
    "cp949": "Korean",
}
_SPELLED_OUT = {name.removesuffix("s"): sign for sign, name in DELIMITERS.items()}
_SPELLED_OUT |= {"\\t": "\t", "point": ".", "dot": "."}


@dataclass(frozen=True)
class Reading:
    """None leaves it to be guessed."""

    sheet: str | None = option(None, "Sheet", "The workbook's sheet, by name or number.", metavar="NAME")
    delimiter: str | None = option(None, "Delimiter", "One character, or tab or space.", metavar="CHARACTER")
    decimal: str | None = option(None, "Decimal mark", "A point or a comma.", metavar="MARK")
    encoding: str | None = option(None, "Encoding", "Such as utf-8, utf-16 or cp1252.", metavar="NAME")
    header_row: int | None = option(
        None, "Header row", "The row of column names, counted from 1; 0 for none.", "whole", "ROW"
    )
    footer_rows: int | None = option(
        None, "Summary rows", "How many of the last rows are totals or the like; 0 for none.", "whole", "N"
    )
    all_tables: bool = option(False, "Read all tables", "Tables under the first hold more of its rows.", "flag")
    transpose: bool = option(
        False, "Subjects in columns", "Subjects are in columns, and names in the first column.", "flag"
    )
    class_columns: tuple[str, str] | None = option(
        None,
        "A column for each class",
        "Each of two columns holds one class's scores. Needs no --outcome or --score.",
        "several",
        ("POSITIVE", "NEGATIVE"),
    )
    # A path or an address for the command, and a dataset's key on the page. Whoever opens files resolves it.
    test_file: str | None = option(None, "Validation file", "A validation set in another file.", metavar="SOURCE")

    @property
    def layout(self) -> "Reading":
        """What also holds for a validation file. The rest describes one file alone."""
        return Reading(transpose=self.transpose, class_columns=self.class_columns)

    def __post_init__(self) -> None:
        for name in ("delimiter", "decimal"):
            object.__setattr__(self, name, _SPELLED_OUT.get(getattr(self, name), getattr(self, name)))
        delimiter = self.delimiter
        if delimiter is not None and (len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0'):
            raise Problem(f"{quoted(delimiter)} cannot be the delimiter. Give one plain character.", "delimiter")
        if self.decimal not in (None, ".", ","):
            raise Problem(f"The decimal mark is a point or a comma, not {quoted(str(self.decimal))}.", "decimal")
        if self.header_row is not None and self.header_row < 0:
            raise Problem("The header row is counted from 1; 0 means that there is none.", "header_row")
        if self.footer_rows is not None and self.footer_rows < 0:
            raise Problem("The number of summary rows cannot be negative.", "footer_rows")
