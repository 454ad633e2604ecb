"""Delimited text: its dialect and layout are worked out from the first rows."""

import re
from collections import Counter
from dataclasses import replace

import pyarrow as pa

from roc_core.common.formatting import quoted
from roc_core.common.streams import blocks, spooled
from roc_core.problem import Answer, Problem, Question
from roc_core.tables.delimited import dialect, ends, gaps
from roc_core.tables.delimited.body import Body
from roc_core.tables.encoding import NOT_A_TABLE, undecodable
from roc_core.tables.layout import JUDGED_ROWS, Layout, locate
from roc_core.tables.names import column_names
from roc_core.tables.reading import DELIMITERS, ENCODINGS, Reading
from roc_core.tables.rows import extent, is_number, kept_cells
from roc_core.tables.stacked import second_table, second_table_note
from roc_core.tables.summaries import summary_rows
from roc_core.tables.table import Row, Table, check_width, head_length


def read_delimited(file: pa.NativeFile, reading: Reading) -> Table:
    """`file` is UTF-8, and `reading.encoding` says what it was."""
    has_escapes = dialect.check_lines(file)
    lines = ends.first_lines(file)
    if sum(len(re.findall(r"[\0-\x08\x0e-\x1a]", line[:1000])) for line in lines[:20]) > 8:
        # UTF-16 without a byte-order mark has a zero in every other byte.
        raise undecodable(str(reading.encoding)) if re.match(r"\0?([^\0]\0){3}", lines[0]) else Problem(NOT_A_TABLE)
    declared = re.fullmatch(r'"?sep=([ -~\t])"?\s*', lines[0].lstrip(ends.BOM), re.IGNORECASE)
    delimiter = reading.delimiter or (declared[1] if declared else dialect.guess_delimiter(lines))
    if has_escapes and dialect.escapes_quotes(file, delimiter):
        file = spooled(dialect.with_doubled_quotes(file))
        lines = ends.first_lines(file)
    if dialect.is_padded(lines, delimiter):
        file = spooled(dialect.unpadded(file, delimiter))
        lines = ends.first_lines(file)
    notes = _notes(reading, delimiter)
    rows, starts = ends.first_rows(lines, delimiter, skip_first=bool(declared))
    layout = locate(rows, reading, notes)
    start, shown = layout.start, rows
    reads_all = reading.all_tables or reading.transpose
    if not reads_all and (second := _second_table(file, lines, rows, starts, layout, delimiter)):
        second_offset, second_row = second
        notes.append(second_table_note(second_row))
        file = spooled(blocks(file.get_stream(0, second_offset).read))
        lines = ends.first_lines(file)
        rows, starts = ends.first_rows(lines, delimiter, skip_first=bool(declared))
    head = [row for row in rows[start:] if extent(row)]
    if not head:
        raise Problem("The table is empty: it has column names, but no rows under them.", "header_row")
    fields = Counter(map(len, head)).most_common(1)[0][0]
    header: Row = layout.header if layout.name_rows else [""] * fields
    if re.search("[\udc80-\udcff]", "".join(map(str, header))):
        raise undecodable("utf-8")
    offset = ends.size_of(lines[: starts[start]])
    if not offset and lines[0].startswith(ends.BOM):
        offset = ends.size_of([ends.BOM])
    if _has_row_names(header, head, delimiter, in_quotes=lines[starts[start]].startswith('"')):
        header = ["", *header]
        shown = [["", *row] if r in layout.name_rows else row for r, row in enumerate(shown)]
        notes.append("The rows have one field more than the header. It was read as row names, called column_1.")

    used = max(extent(header), *(extent(row[: len(header)]) for row in head))
    check_width(used)
    if delimiter == "," and reading.delimiter is None and layout.name_rows:
        _check_split_numbers(header, rows[start:], starts[start:], used)
    names = column_names(header, used, notes)
    is_whole = starts[-1] == len(lines) and ends.size_of(lines) == file.size()
    kept = [c for c in range(used) if not is_whole or extent([row[c] for row in (header, *head) if c < len(row)])]
    body = Body(
        file,
        end=file.size(),
        start=offset,
        first_line=starts[start] + 1,
        delimiter=delimiter,
        fields=fields,
        used=used,
        # A surplus empty field is a stray separator, unless it could be the last value pushed along.
        most_fields=max(fields, len(header)) if any(extent(row) < used for row in head) else None,
    )
    tail = _tail_without_footer(body, head)
    end = len(rows)
    if body.end < file.size():
        notes.append("Skipped the last line, as a footer.")
        if is_whole:
            head, end = head[:-1], max(r for r, row in enumerate(rows) if extent(row))
    body.check(head)
    summaries = summary_rows(head, tail, reading)
    return Table(
        kind="Delimited text",
        names=[names[c] for c in kept],
        head=[kept_cells(row, kept) for row in head[: head_length(used)]],
        read=lambda positions: body.read([kept[position] for position in positions]),
        size=file.size(),
        reading=replace(reading, delimiter=delimiter, header_row=layout.header_row),
        notes=notes,
        summary_rows=summaries,
        withheld=layout.withheld,
        sheet_rows=layout.sheet_rows(shown, kept, end, summaries if is_whole else 0),
        take_cells=lambda positions, rows: body.take([kept[position] for position in positions], rows),
        row_numbers=lambda rows: start + 1 + body.index.record_numbers(rows),
        usual_decimal={",": ".", ";": ","}.get(delimiter),
    )


def _second_table(
    file: pa.NativeFile, lines: list[str], rows: list[list[str]], starts: list[int], layout: Layout, delimiter: str
) -> tuple[int, int] | None:
    """The offset and the row number of a second table."""
    if (found := second_table(rows[layout.start :], layout.header)) is not None:
        return ends.size_of(lines[: starts[layout.start + found]]), layout.start + found + 1
    above = rows[layout.start : layout.start + JUDGED_ROWS]
    searched = ends.size_of(lines[: starts[max(layout.start, len(rows) - 20)]])
    is_whole = ends.size_of(lines[: starts[-1]]) == file.size()
    line_end = b"\r" if lines[0].endswith("\r") and lines[-1].endswith("\r") else b"\n"
    return None if is_whole else gaps.later_table(file, searched, delimiter, line_end, layout.header, above)


def _tail_without_footer(body: Body, head: list[list[str]]) -> list[list[str]]:
    """The last rows. A last line that fits no columns, and is mostly words, is cut off the body."""
    lines = ends.last_lines(body.file, body.start)
    tail = [row for row in dialect.records(lines, body.delimiter) if extent(row)]
    if not tail or len(head) < 3 or not body.fault(tail[-1]):
        return tail
    footer = lines[max(position for position, line in enumerate(lines) if line.strip()) :]
    numbers, usual = sum(map(is_number, tail[-1])), min(sum(map(is_number, row)) for row in head[:2])
    if numbers >= min(usual, len(tail[-1]) / 2) or '"' in footer[0] or body.delimiter * 2 in footer[0].strip():
        return tail
    body.end -= ends.size_of(footer)
    return tail[:-1]


def _check_split_numbers(header: Row, rows: list[list[str]], starts: list[int], used: int) -> None:
    """An unquoted 1,200 spills into the next column, unseen if that is unnamed or often left off."""
    spilled = [position for position, row in enumerate(rows) if extent(row) == used > 2]
    is_split = (re.fullmatch(r"\s*-?\d+,\d+", ",".join(rows[position][used - 2 : used])) for position in spilled)
    is_optional = extent(header) < used or any(extent(row) == len(row) == used - 1 for row in rows)
    if spilled and is_optional and all(is_split):
        example = ",".join(rows[spilled[0]][used - 2 : used]).strip()
        doubt = f"On line {starts[spilled[0]] + 1:,}, {quoted(example)} could be one number or two fields."
        raise Problem(
            f"{doubt} Put quotes round such numbers or, if they are two fields, choose commas as the delimiter.",
            "delimiter",
            [
                Question(
                    f"{doubt} If it is one, put quotes round such numbers and upload the file again.",
                    (Answer("Two fields", (("delimiter", ","),)),),
                )
            ],
        )


def _has_row_names(header: Row, head: list[list[str]], delimiter: str, *, in_quotes: bool) -> bool:
    """R leaves the row names out of the header. Unquoted decimal commas also add a field."""
    first = [row[0] for row in head]
    filled = [row for row in head if extent(row) == len(header) + 1]
    return (
        len(head) > 1
        and 2 * len(filled) > len(head)
        and all(len(row) > len(header) for row in head)
        and len(set(first)) == len(first)
        and (in_quotes or (delimiter != "," and (delimiter != " " or all(map(is_number, first)))))
    )


def _notes(reading: Reading, delimiter: str) -> list[str]:
    notes = []
    if reading.encoding not in (None, "utf-8"):
        notes.append(f"The text was read as {ENCODINGS.get(str(reading.encoding), reading.encoding)}.")
    if delimiter != ",":
        notes.append(f"Fields are separated by {DELIMITERS.get(delimiter, repr(delimiter))}.")
    return notes
