"""What the written views say, where saying it wrongly would mislead."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu

import roc_core
from roc_core.report.differences import p_words
from roc_core.report.writers.notes import cautions


@pytest.fixture
def rows():
    rng = np.random.default_rng(1)
    y = np.arange(120) % 2
    frame = pd.DataFrame({"y": y, **{name: (rng.normal(size=120) + y).round(2) for name in ("s", "b", "c", "d", "e")}})
    frame["site"], frame["part"] = np.repeat(["north", "south"], 60), np.tile(["old", "old", "new"], 40)
    return frame.assign(shape=(1 / (1 + np.exp(-frame.s))).round(3))


@pytest.fixture
def written(command, tmp_path):
    """The methods file, the terminal, and the report's text."""

    def write(frame, *options, report=False):
        files = ["--methods", tmp_path / "m.txt", *(["--report", tmp_path / "r.html"] if report else [])]
        terminal = command.text(frame.to_csv(index=False), *options, *files)
        page = (tmp_path / "r.html").read_text("utf-8") if report else ""
        text = re.sub(r"<svg.*?</svg>|<style.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL)
        return (tmp_path / "m.txt").read_text("utf-8"), terminal, text.replace("&#34;", '"').replace("&#39;", "'")

    return write


def scores(*names):
    return [f"--score={name}" for name in names]


def auc(frame, name):
    positive, negative = frame[name][frame.y == 1], frame[name][frame.y == 0]
    return mannwhitneyu(positive, negative).statistic / len(positive) / len(negative)


def test_a_gap_is_told_by_score_and_a_pair_on_its_own_rows(written, rows):
    rows.loc[:29, "b"] = np.nan
    rows.loc[119, "y"] = np.nan
    text, terminal, _ = written(rows.astype({"y": "Int64"}), *scores("s", "b", "c"))
    assert 'The table had 120 rows; we left out 1 where "y" is missing.' in text
    assert 'For b, we left out 30 where "b" is missing, which leaves 89. For s and c, all 119 rows were used.' in text
    first, second = (auc(rows.dropna(), name) for name in ("s", "b"))
    assert f"{first:.3f}" != f"{auc(rows, 's'):.3f}"
    areas = f"{first:.3f} for s and {second:.3f} for b"
    assert f"On the 89 subjects with both scores, the AUC was {areas}, a difference of {first - second:.3f}" in text
    assert re.search(rf"s − b +89 +{first:.3f} − {second:.3f} +{first - second:.3f}", terminal)


def test_only_a_probability_is_written_up_as_one(written, command, rows):
    text, terminal, report = written(rows, "--score", "shape", report=True)
    assert not re.search("Brier|calibration|net benefit", text + report, re.IGNORECASE)
    assert "say so with --probability" in terminal
    brier = ((rows["shape"] - rows.y) ** 2).mean()
    assert command.curve(rows.to_csv(index=False), "--score", "shape")["calibration"]["brier"] == pytest.approx(brier)
    text, terminal, _ = written(rows, "--score", "shape", "--probability", "shape")
    assert f"the Brier score was {brier:.4f}" in text
    assert "--probability" not in terminal


def test_models_are_also_judged_on_their_common_rows(written, rows):
    rows = rows.assign(risk_a=rows["shape"], risk_b=rows["shape"].where(rows.index >= 40))
    *_, report = written(rows, *scores("s", "risk_a", "risk_b"), report=True)
    brier = ((rows["shape"] - rows.y)[40:] ** 2).mean()
    assert re.search(rf"Brier score, on the 80 subjects with every score\s+{brier:.4f}", report)
    assert "The decision curves were drawn on the subjects who had all of these scores." in report
    assert "Net benefit by threshold probability." in report


def test_caveats_of_calibration_are_in_every_view(written, rows):
    views = written(rows.assign(risk=(rows.s > 0.5).astype(int)), "--score", "risk", "--prevalence", 0.1, report=True)
    wrong = ((rows.s > 0.5) != rows.y).sum()
    for view in views:
        assert f"120 subjects with a probability of exactly 0 or 1, of whom {wrong} had the other outcome" in view
        assert "undefined, since every probability is exactly 0 or 1" in view
        assert "own prevalence, not at the one set" in view
        assert "overlap" not in view
    assert "at an assumed prevalence of 10%" in views[0]


def test_prespecified_goes_with_one_cutoff(written, rows):
    cutoffs = ["--cutoff=s=0.5", "--cutoff=b=0.7", "--fixed-before=s=0.50", "--fixed-before=b=0.6"]
    text, *_ = written(rows, *scores("s", "b"), *cutoffs)
    assert "For s, the cutoff was specified before the data" in text
    assert "For b, the cutoff was set by the analyst" in text


def test_a_reversed_marker_is_flagged_beside_its_comparisons(written, rows):
    text, terminal, _ = written(rows.assign(b=-rows.b), *scores("s", "b"))
    assert all("The AUC is below 0.5 for b, so these differences" in view for view in (text, terminal))
    text, terminal, _ = written(rows.assign(b=-rows.b), *scores("s", "b"), "--lower", "b")
    assert "below 0.5" not in text + terminal


def test_a_reversed_marker_is_flagged_while_another_is_shown(rows):
    analysis = roc_core.analyze(rows.assign(b=-rows.b), outcome="y", score=["s", "b"])._findings.analysis
    (note,) = cautions(analysis, analysis.active)
    assert (analysis.active.score, note.kind, note.edit) == ("s", "direction", ("active", "b"))


def test_an_auc_comes_with_the_test_that_the_methods_announce(written, command, rows):
    p = command.curve(rows[:30].to_csv(index=False))["auc"]["p"]
    assert re.search(rf"the AUC was \S+ \(95% CI \S+; {p_words(p)}\)", written(rows[:30])[0])


def test_groups_get_their_areas_and_test(written, rows):
    text, *_ = written(rows, "--group", "site")
    north, south = auc(rows[:60], "s"), auc(rows[60:], "s")
    assert re.search(rf"By site, the AUC of s was {north:.3f} \S+ for north .* and {south:.3f} \S+ for south", text)
    assert f"north − south was {north - south:.3f}" in text


def test_every_table_that_the_results_name_is_in_the_report(written, rows):
    text, _, report = written(rows, *scores(*"sbcde"), "--group", "site", report=True)
    assert "The 10 differences in AUC between scores are in the report's table" in text
    titles = re.findall(r'"([^"]+)"', " ".join(re.findall(r'tables? ("[^"]+"(?: and "[^"]+")?)', text)))
    assert len(titles) == 4
    assert [title for title in titles if not re.search(f'(?<!"){re.escape(title)}', report)] == []


@pytest.mark.parametrize(("cutoff", "whom"), [("inf", "nobody"), ("-inf", "everybody")])
def test_an_infinite_cutoff_is_put_in_words(written, rows, cutoff, whom):
    text, terminal, _ = written(rows, f"--cutoff={cutoff}")
    assert f"At a cutoff that called {whom} positive" in text
    assert "predictive value undefined" in text
    assert not re.search(r"\binf\b", text + terminal)


def test_tied_and_resampled_cutoffs_are_never_inf(written, rows):
    text, terminal, _ = written(rows.assign(s=-rows.y), "--validate", "--resamples", 100)
    assert "above all values" in terminal
    assert not re.search(r"\binf\b", text + terminal)


def test_names_replace_columns_everywhere_and_in_full(written, rows):
    long = "Serum marker " * 12 + "end"
    rows = rows.rename(columns={"s": "raw_s", "b": "raw_b", "site": "raw_site", "y": "raw_y", "part": "raw_part"})
    rows.loc[:4, "raw_b"] = np.nan
    labels = {"raw_s": long, "raw_b": "Urea", "raw_site": "Centre", "raw_y": "Death", "raw_part": "Era"}
    labels |= {"raw_m": "Panel", "north": "Leeds", "validation": "Oslo cohort", "nothing": "x"}
    options = ["--outcome=raw_y", *scores("raw_s", "raw_b"), "--model", "raw_m", "raw_s", "raw_b", "--group=raw_site"]
    options += ["--test=raw_part=new", "--unit=raw_b=mmol/L", *(f"--label={a}={b}" for a, b in labels.items())]
    text, terminal, _ = written(rows, *options)
    without_formula = re.sub(r"1 / \(1 \+ exp.*", "", terminal)
    for view in (text, without_formula):
        assert not re.search("raw_|north|…|held.out|choosing|validation set", view)
        assert all(name in view for name in (long, "Leeds", "In the Oslo cohort", " mmol/L"))
    assert "Urea, per mmol/L" in terminal
    assert re.findall(r'The label for "(\w+)" has no effect', terminal) == ["nothing"]


@pytest.mark.parametrize("method", ["wald", "bootstrap"])
def test_the_ranking_has_the_interval_chosen(command, rows, method):
    found = command(rows.to_csv(index=False), "--rank", "--auc-interval", method, "--resamples", 200)
    ranked = next(own for own in found["ranking"] if own["score"] == "s")
    assert ranked["auc"]["interval"] == pytest.approx(found["curves"][0]["auc"]["interval"])


def test_limits_are_a_minimum_or_a_maximum(written, rows):
    text, *_ = written(rows, "--criterion", "cost", "--min-sensitivity", 0.6, "--max-flagged", 0.9)
    assert "for the minimum cost per subject" in text
    assert "a minimum sensitivity of 60% and a maximum flagged share of 90%" in text


def test_zones_say_which_figures_are_reweighted(rows, written):
    options = ["--outcome", "y", "--score", "s", "--grey-zone", 0.9, 0.9, "--prevalence", 0.05]
    methods, _, report = written(rows, *options, report=True)
    assert "At an assumed prevalence of 5%, subjects would fall into these zones" in methods
    assert "are raw counts. Share and Risk are reweighted to a prevalence of 5%." in report
