"""Takes one random study through the command and the page, and compares what they say."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout

import pytest

from roc_core.cli.main import main
from roc_core.report.readout import CELLS
from roc_core.ui.registry import DIALOGS
from tests.random_studies import figures
from tests.random_studies.options import as_arguments, as_on_page, random_export, random_options
from tests.random_studies.page import Page, check_wording
from tests.random_studies.rows import check_rows
from tests.random_studies.tables import random_table


def check_study(seed, folder, client):
    """Returns "result", "question" or "refusal"."""
    table = random_table(seed)
    options = random_options(seed, table)
    source, rows, report = folder / "study.csv", folder / "rows.csv", folder / "report.html"
    source.write_bytes(table.as_csv())
    command = ["analyze", str(source), *as_arguments(options)]
    print("roc-explorer", shlex.join(command))  # pytest shows it if the seed fails.
    status, printed, refusal = _run(*command, "--json", f"--rows={rows}", f"--report={report}")
    page = Page.of_upload(client, table.as_csv(), as_on_page(options))
    if status != 0:
        assert (status, printed, len(refusal.splitlines())) == (2, "", 1)
        check_wording(refusal, "The refusal")
        assert not page.answer.get("drawn"), f"The page has a result, but the command says: {refusal}"
        assert page.answer["problem"]
        return "refusal"

    found = json.loads(printed, parse_constant=pytest.fail)
    check_wording(found, "JSON")
    active = figures.active_in_json(found, options)
    check_rows(figures.records(rows.read_bytes()), active, table, options)
    summary = _check_report(report.read_text("utf-8"), found)
    if not page.answer.get("drawn"):
        assert page.answer.get("isQuestion"), f"The command has a result, but the page says: {page.answer['problem']}"
        return "question"

    condition = summary["Called positive when"][figures.curves_in_json(found).index(active)]
    _check_readout(page, active, condition, "page")
    _check_tabs_and_dialogs(page, summary)
    _check_cells(page, active)
    assert page.post("export/rows.csv").data == rows.read_bytes()
    _check_export(page, command, folder, *random_export(seed))
    _check_link(page.shared(), active, condition, summary)
    return "result"


def _run(*arguments):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as refusal:
        return main(arguments), printed.getvalue(), refusal.getvalue()


def _check_report(report, found):
    check_wording(figures.text_of(report), "The report")
    summary = figures.summary_in_report(report)
    expected = list(map(figures.of_json, figures.curves_in_json(found)))
    assert figures.of_summary(summary) == expected, "The report and JSON differ"
    return summary


def _check_readout(page, active, condition, name):
    assert figures.of_page(page) == figures.of_json(active), f"The {name} and JSON differ"
    assert page.at_cutoff("condition") == condition, f"The {name} and the report differ"
    assert page.at_cutoff("cutoff") in active["cutoff"]["shown"], f"The {name} and JSON differ"
    if held := active["test"]:
        expected = figures.of_json(held)
        shown = [page.answer["props"]["held-auc"]["children"], *(page.at_cutoff(f"held-{cell}") for cell in CELLS)]
        assert shown == [expected["AUC"].split()[0], *(expected[cell] for cell in CELLS)], f"The {name} and JSON differ"


def _check_tabs_and_dialogs(page, summary):
    for tab in page.answer["tabs"]:
        page.props("tab", ("tab", tab))
    for channel in ("extras", *(["rested"] if page.answer["rests"] else [])):
        page.props(channel)
    dialogs = {name: page.props(name) for name in DIALOGS}
    exported = {name: cells for name, *cells in dialogs["export"]["export-summary"]["rows"]}
    assert exported == summary, "The Export dialog and the report differ"


def _check_cells(page, active):
    for prefix, curve in (("", active), ("held-", active["test"])):
        for cell in CELLS if curve else ():
            props = page.props("tab", ("tab", "rows"), **{"rows-cell": prefix + cell})
            assert props["rows-title"]["children"].split()[0] == figures.of_json(curve)[cell]
            listed = figures.records(page.post("export/cell.csv", local={"rows-cell": prefix + cell}).data)
            assert [row["row"] for row in listed[:15]] == [row[0] for row in props["rows"]["rows"]]
            assert all(row["cell"] == CELLS[cell].name for row in listed)
            if not curve["cutoff"]["is_weighted"] and not page.view["spec"]["count"]:
                assert len(listed) == curve["cutoff"][cell]


def _check_export(page, command, folder, what, ending):
    """A chart that does not apply is refused by both. The command prints for the terminal this time."""
    path = folder / f"export.{ending}"
    status, printed, refusal = _run(*command, f"--{what}={path}")
    check_wording([printed, refusal], "The terminal")
    response = page.post(f"export/{what}.{ending}")
    assert (status, response.status_code) in ((0, 200), (2, 400)), refusal or response.text
    if ending in ("csv", "txt") and status == 0:
        check_wording(response.text, what)
        assert response.data == path.read_bytes(), f"The page and the command differ in {what}.{ending}"


def _check_link(link, active, condition, summary):
    assert link.answer.get("drawn"), f"The link says: {link.answer['problem']}"
    _check_readout(link, active, condition, "link")
    exported = figures.records(link.post("export/summary.csv").data)
    rows = {name: cells for name, *cells in (row.values() for row in exported)}
    assert figures.of_summary(rows) == figures.of_summary(summary), "The link and the report differ"
