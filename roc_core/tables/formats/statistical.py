"""SPSS, Stata and SAS files. Their declared missing codes come as missing."""

import io
from dataclasses import replace
from datetime import date, time
from typing import Any

import numpy as np

from roc_core.problem import Answer, Problem, Question
from roc_core.tables.formats.in_memory import InMemoryTable, as_written, cell_of, check_shape, from_columns
from roc_core.tables.formats.spss_weight import weight_variable
from roc_core.tables.reading import Reading
from roc_core.tables.rows import text_of
from roc_core.tables.values.buffers import from_numbers

# The start of the file, and pyreadstat's function for it.
SIGNATURES = {
    rb"\$FL[23]": ("SPSS file", "read_sav"),
    rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01": ("Stata file", "read_dta"),
    rb"\x00{12}\xc2\xea\x81\x60": ("SAS file", "read_sas7bdat"),
    rb"HEADER RECORD\*{7}LIB": ("SAS transport file", "read_xport"),
}


def read_statistical(kind: str, function: str, content: bytes, reading: Reading) -> InMemoryTable:
    import pyreadstat

    read = getattr(pyreadstat, function)

    def load(encoding: str | None) -> Any:
        options = {"output_format": "dict", "encoding": encoding}
        _, about = read(io.BytesIO(content), metadataonly=True, **options)
        check_shape(about.number_rows or 0, about.number_columns)
        try:
            return read(io.BytesIO(content), **options)
        except (OverflowError, ValueError) as error:
            if isinstance(error, UnicodeError):
                raise
            notes.append("A date is out of range, so dates were read as the numbers that the file stores.")
            return read(io.BytesIO(content), disable_datetime_conversion=True, **options)

    notes: list[str] = []
    try:
        values, about = load(reading.encoding)
    except (pyreadstat.ReadstatError, UnicodeError):
        load("latin1")  # Every byte is valid in it, so only a damaged file fails again.
        text = f"Some text in this {kind} is not valid in {reading.encoding or 'the encoding that it declares'}."
        answer = Answer("Read it as Latin-1", (("encoding", "latin1"),))
        raise Problem(f"{text} Choose another, such as latin1.", "encoding", [Question(text, (answer,))]) from None
    columns = [column.tolist() if hasattr(column, "tolist") else column for column in values.values()]
    for position, name in enumerate(values):
        is_single = about.readstat_variable_types.get(name) == "float"
        if is_single and not any(isinstance(value, date | time) for value in columns[position]):
            columns[position] = as_written(from_numbers(np.array(columns[position], np.float32))).to_pylist()
    loaded = from_columns(kind, list(values), columns, reading, notes)
    if function == "read_sav":
        loaded = replace(loaded, count_column=weight_variable(content, loaded.names))
    labels = (about.variable_value_labels.get(name, {}) for name in values)
    named = ({text_of(cell_of(code)): label for code, label in own.items()} for own in labels)
    return replace(loaded, columns=[replace(c, value_labels=own) for c, own in zip(loaded.columns, named, strict=True)])
