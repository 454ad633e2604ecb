"""Formats that are not read. Each is named, with the way out."""

import re
from collections.abc import Collection

from roc_core.problem import Problem

_WORD = "This is a Word or other text document. Copy its table into a spreadsheet, or paste it here."
_PRISM = "This is a GraphPad Prism file. In Prism, export the data table as CSV."
_STARTS = {
    rb"%PDF": "This is a PDF document, not a table. Copy its cells into a spreadsheet first.",
    rb"version https://git-lfs": "This is a Git LFS pointer, not the data. Run git lfs pull, or download the file.",
    rb"(?i)(?:\s|%[^\n]*\n)*+@relation\s": "This is an ARFF file. In Weka, save it as CSV.",
    rb"(?s)PCFFGRA|<.{0,500}GraphPadPrismFile": _PRISM,
    rb"\{\\rtf": _WORD,
    rb"(?s).{0,200}ASCII SPSS PORT FILE": "This is an SPSS portable file. In SPSS, save it as .sav or CSV.",
    rb"RD[XA][23]\n|X\n\0\0\0[\2\3]": "This is an R data file. In R, save the table with write.csv.",
}


def refuse_by_start(start: bytes) -> None:
    for signature, message in _STARTS.items():
        if re.match(signature, start.removeprefix(b"\xef\xbb\xbf")):
            raise Problem(message)


def refuse_by_members(names: Collection[str]) -> None:
    """`names` are those of a zip file's members."""
    if "word/document.xml" in names:
        raise Problem(_WORD)
    if "document.json" in names and any(name.startswith("data/") for name in names):
        raise Problem(_PRISM)


def refuse_old_word(content: bytes) -> None:
    """It has the same container as xls, which may itself embed a document."""
    if "WordDocument".encode("utf-16-le") in content and "Workbook".encode("utf-16-le") not in content:
        raise Problem(_WORD)
