"""The manual's examples run, and it names every option and setting."""

import re
import shlex

import duckdb
import numpy as np
import pandas as pd
import pytest

import roc_core
from roc_core.analysis.spec import OPTIONS
from roc_core.cli.main import main
from roc_core.common.options import flag
from roc_core.report.exports import EXPORTS
from tests.servers import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "roc_core").symlink_to(ROOT / "roc_core")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples(page):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert names["curve"].auc == pytest.approx(0.692, abs=0.002)


@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md"])
def test_commands(page):
    (command,) = (block for block in blocks(page, "sh") if block.startswith("roc-explorer analyze"))
    assert main(shlex.split(command.replace("\\\n", ""))[1:]) == 0


def test_the_sql_equals_count_table():
    rng = np.random.default_rng(0)
    predictions = pd.DataFrame({"outcome": rng.integers(2, size=5000), "score": rng.random(5000)})
    found = duckdb.sql(*blocks("docs/python.md", "sql")).df().sort_values(["score", "outcome"], ignore_index=True)
    pd.testing.assert_frame_equal(found, roc_core.count_table(predictions, "outcome", "score", bin_width=0.001))


def test_the_sql_keeps_nan_out_of_the_bins_where_floor_is_as_in_spark():
    engine = duckdb.connect()
    engine.sql("CREATE MACRO spark_floor(x) AS CASE WHEN isnan(x) THEN 0 ELSE floor(x) END")
    rows = "(0, 0.0005::DOUBLE), (1, 0.7), (1, 'NaN'::DOUBLE), (0, NULL)"
    engine.sql(f"CREATE TABLE predictions AS FROM (VALUES {rows}) AS t(outcome, score)")
    (sql,) = blocks("docs/python.md", "sql")
    table = engine.sql(sql.replace("FLOOR(", "spark_floor(")).df()
    curve = roc_core.roc(table["outcome"], table["score"], counts=table["count"])
    assert (curve.auc, curve.n_dropped) == (1, 2)


def test_every_option_and_setting_is_described():
    flags = [*(flag(name) for name, option in OPTIONS.items() if option.help), *map(flag, EXPORTS)]
    assert [f for f in flags if f"`{f}" not in (ROOT / "docs/command-line.md").read_text("utf-8")] == []
    settings = re.findall(r'"([A-Z][A-Z_3]{3,})"', (ROOT / "roc_core/settings.py").read_text("utf-8"))
    assert len(settings) > 5
    assert [s for s in settings if f"| `{s}`" not in (ROOT / "docs/hosting.md").read_text("utf-8")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_every_picture_is_shown():
    linked = set()
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = (page.parent / path).resolve() if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {path}#{anchor}"
            linked.add(target)
    assert {picture.resolve() for picture in ROOT.glob("docs/pictures/*")} <= linked


def test_the_changelog_starts_with_this_version():
    assert re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[0] == roc_core.__version__
